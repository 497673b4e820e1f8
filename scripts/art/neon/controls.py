"""Draw the nine-slice buttons and panel. Ornament stays inside the corner slices."""

from .pen import CYAN, GOLD, PINK, VIOLET, cut_box, fill, line, linear, save


def button(name: str, top: str, bottom: str, edge: str, accent: str) -> None:
    shape = cut_box(96, 44, 2, 10, 3)
    body = linear("body", (0, 0), (0, 44), top, bottom) + fill(shape, "url(#body)")
    corners = line("M2,14V12L12,2H14M94,30V32L84,42H82", accent, 2.4)
    save(
        f"controls/{name}",
        96,
        44,
        body,
        line(shape, edge, 4, 0.25),
        line(shape, edge, 1.4),
        corners,
    )


def panel() -> None:
    shape = cut_box(96, 96, 2, 14, 4)
    corners = line("M2,22V16L16,2H22", CYAN, 3) + line("M94,74V80L80,94H74", PINK, 3)
    save(
        "controls/panel",
        96,
        96,
        fill(shape, "#151238"),
        line(shape, VIOLET, 4, 0.2),
        line(shape, "#7a63dc", 1.4),
        corners,
    )


def build() -> None:
    button("button", "#17407c", "#141f56", CYAN, "#d6f9ff")
    button("primary", "#ffe680", "#ffa05c", GOLD, "#ffffff")
    button("quiet", "#241d54", "#161238", "#6f5cc8", "#bba3ff")
    panel()
