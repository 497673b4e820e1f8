"""Draw the night city behind the table and the title screen."""

import math
from random import Random

from .pen import (
    AMBER,
    CYAN,
    GOLD,
    NIGHT,
    PINK,
    VIOLET,
    WHITE,
    box,
    circle,
    faded,
    fill,
    glow,
    line,
    linear,
    place,
    polyline,
    radial,
    save,
    symmetric,
    tube,
)

WIDTH, HEIGHT = 1280, 720
MIDDLE = WIDTH // 2


def sky(horizon: int, *colours: str) -> str:
    random = Random(1)
    stars = "".join(
        circle(
            random.uniform(0, WIDTH),
            random.uniform(0, horizon * 0.7),
            random.uniform(0.5, 1.3),
        )
        for _ in range(horizon // 4)
    )
    return (
        linear("sky", (0, 0), (0, horizon), *colours)
        + fill(box(0, 0, WIDTH, HEIGHT), "url(#sky)")
        + fill(stars, WHITE, 0.55)
    )


def sun(x: int, y: int, radius: int) -> str:
    """A disc cut into slats that thin towards the horizon."""
    cuts = [(-1.0, -0.42)] + [
        (-0.39 + 0.15 * i + 0.008 * i, -0.27 + 0.15 * i) for i in range(8)
    ]
    slats = ""
    for top, bottom in cuts:
        (x0, y0), (x1, y1) = [
            (round(radius * math.sqrt(1 - h * h), 1), round(radius * h, 1))
            for h in (top, bottom)
        ]
        arc = f"A{radius},{radius} 0 0 1 "
        slats += f"M{-x0},{y0}H{x0}{arc}{x1},{y1}H{-x1}{arc}{-x0},{y0}Z"
    paints = linear(
        "sun", (0, -radius), (0, radius // 2), GOLD, "#ff8a5c", "#ff3d9a"
    ) + radial("haze", PINK + "90", PINK + "30", PINK + "00")
    return paints + place(
        fill(circle(0, 0, radius * 2.1), "url(#haze)") + fill(slats, "url(#sun)"), x, y
    )


def skyline(
    seed: int, horizon: int, tallest: int, valley: int, colour: str, light: float
) -> str:
    """A row of towers that sinks towards `valley`, where the sun shows."""
    random = Random(seed)
    size = 0.4 + tallest / 500
    towers = roofs = ""
    windows = dict.fromkeys((CYAN, PINK, AMBER), "")
    signs = ""
    x = -10
    while x < WIDTH:
        width = round(random.uniform(34, 66) * size)
        rise = min(1, 0.2 + (abs(x + width / 2 - valley) / 520) ** 1.6)
        top = horizon - round(tallest * rise * random.uniform(0.45, 1))
        left, right = (random.choice((0, 0, width // 4)) for _ in range(2))
        roof = [
            (x, top + left),
            (x + left, top),
            (x + width - right, top),
            (x + width, top + right),
        ]
        towers += polyline([(x, horizon), *roof, (x + width, horizon)]) + "Z"
        roofs += polyline(roof)
        if random.random() < 0.3:
            towers += box(x + width / 2, top - 26 * size, 2, 27 * size)
        lamp = random.choice(list(windows))
        for row in range(top + width // 4 + 4, horizon - 6, round(13 * size)):
            for column in range(x + 5, x + width - 8, round(10 * size)):
                if random.random() < 0.3:
                    windows[lamp] += f"M{column},{row}h{round(3 * size)}"
        if horizon - top > 90 and random.random() < 0.35:
            signs += tube(f"M{x + width - 4},{top + 24}v{round(44 * size)}", lamp, 2.5)
        x += width + random.randint(-2, 5)
    lights = "".join(
        line(path, lamp, 2.2 * size, 0.75) for lamp, path in windows.items()
    )
    return fill(towers, colour) + faded(
        lights + signs + line(roofs, VIOLET, 1.5), light
    )


def grid(horizon: int, ground: tuple[str, ...], lines: tuple[str, ...]) -> str:
    depth = HEIGHT - horizon
    rows = "".join(
        f"M0,{horizon + depth * (i / 11) ** 2.2:.1f}H{WIDTH}" for i in range(1, 12)
    )
    columns = "".join(
        f"M{MIDDLE + 30 * i},{horizon} {MIDDLE + 170 * i},{HEIGHT}"
        for i in range(-21, 22)
    )
    span = (0, horizon), (0, HEIGHT)
    paints = linear("ground", *span, *ground) + linear("grid", *span, *lines)
    shore = f"M0,{horizon}H{WIDTH}"
    floor = fill(box(0, horizon, WIDTH, depth), "url(#ground)") + line(
        rows + columns, "url(#grid)", 1.3
    )
    return paints + floor + glow(shore, PINK, 26, 6) + line(shore, PINK, 1.5, 0.8)


def table() -> None:
    horizon = 156
    top = symmetric("390,178 450,196 720,470 720,730")
    rim = "M-720,470 -450,196 -390,178H390L450,196 720,470"
    inlay = "M-720,504 -434,208 -380,192H380L434,208 720,504"
    paints = linear(
        "top", (0, 178), (0, HEIGHT), "#181447ee", "#0f0d30e0", "#090820d8"
    ) + radial("pool", "#3a46c038", "#3a46c000")
    rings = line(
        circle(0, 0, 230)
        + circle(0, 0, 214)
        + symmetric("0,-214 214,0 0,214")
        + symmetric("0,-90 90,0 0,90"),
        CYAN,
        2.5,
        0.08,
    )
    emblem = f'<g transform="translate(0 372) scale(1 .42)">{fill(circle(0, 0, 600), "url(#pool)")}{rings}</g>'
    edges = (
        glow(rim, CYAN, 18, 4) + line(rim, CYAN, 2, 0.7) + line(inlay, VIOLET, 1, 0.35)
    )
    save(
        "table",
        WIDTH,
        HEIGHT,
        sky(horizon, "#090722", "#1c0f45", "#4d1868"),
        faded(sun(MIDDLE, 152, 70), 0.8),
        skyline(2, horizon, 135, MIDDLE, "#22134f", 0.2),
        skyline(3, horizon, 100, MIDDLE, "#0e0a2c", 0.5),
        grid(
            horizon,
            ("#24104e", NIGHT, NIGHT),
            (PINK + "60", VIOLET + "70", CYAN + "60"),
        ),
        paints,
        place(fill(top, "url(#top)") + emblem + edges, MIDDLE, 0),
    )


def title() -> None:
    horizon, valley = 500, 590
    reflection = (
        radial("shine", PINK + "70", PINK + "00")
        + f'<g transform="translate({valley} {horizon}) scale(1 .45)">{fill(circle(0, 0, 300), "url(#shine)")}</g>'
    )
    shade = linear(
        "shade", (700, 0), (WIDTH, 0), NIGHT + "00", NIGHT + "78", NIGHT + "60"
    )
    save(
        "title",
        WIDTH,
        HEIGHT,
        sky(horizon, "#070620", "#170e44", "#431670", "#b02c82"),
        sun(valley, 372, 178),
        skyline(5, horizon, 390, valley, "#2d1560", 0.25),
        skyline(8, horizon, 270, valley, "#100a30", 0.8),
        grid(
            horizon,
            ("#220d4a", "#0d0a2c", "#08071e"),
            (PINK + "60", VIOLET + "58", CYAN + "80"),
        ),
        reflection,
        shade,
        fill(box(700, 0, WIDTH - 700, HEIGHT), "url(#shade)"),
    )


def build() -> None:
    table()
    title()
