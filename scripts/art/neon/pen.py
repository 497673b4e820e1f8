"""The palette, and the SVG elements that every picture is made of."""

import math
from collections.abc import Iterable
from pathlib import Path

Point = tuple[float, float]

OUT = Path(__file__).resolve().parents[3] / "assets" / "neon"

WHITE = "#ffffff"
NIGHT = "#0b0924"
INK = "#15113a"
CYAN = "#45e3ff"
MINT = "#5cffbe"
PINK = "#ff5fa8"
AMBER = "#ffab45"
GOLD = "#ffe066"
VIOLET = "#a983ff"
BLUE = "#6f9bff"


def blend(first: str, second: str, amount: float) -> str:
    pairs = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]))
    return "#" + bytes(round(a + (b - a) * amount) for a, b in pairs).hex()


def short(value: float, places: int = 1) -> str:
    return f"{round(value, places):g}"


def polar(radius: float, degrees: float) -> Point:
    """A point around the origin, clockwise from the top."""
    angle = math.radians(degrees)
    return radius * math.sin(angle), -radius * math.cos(angle)


def polyline(points: Iterable[Point]) -> str:
    return "M" + " ".join(f"{short(x)},{short(y)}" for x, y in points)


def symmetric(half: str) -> str:
    """Close the points "x,y x,y …" with their reflection in the y axis."""
    pairs = [point.split(",") for point in half.split()]
    right = [(float(x), float(y)) for x, y in pairs]
    return polyline(right + [(-x, y) for x, y in reversed(right) if x]) + "Z"


def regular(sides: int, radius: float, turn: float = 0) -> str:
    return polyline(polar(radius, turn + 360 * i / sides) for i in range(sides)) + "Z"


def star(points: int, outer: float, inner: float, turn: float = 0) -> str:
    radii = enumerate([outer, inner] * points)
    return polyline(polar(r, turn + 180 * i / points) for i, r in radii) + "Z"


def rays(count: int, inner: float, outer: float, turn: float = 0) -> str:
    angles = (turn + 360 * i / count for i in range(count))
    return "".join(polyline([polar(inner, a), polar(outer, a)]) for a in angles)


def circle(x: float, y: float, radius: float) -> str:
    arc = f"a{short(radius)},{short(radius)} 0 1 0 "
    across = short(2 * radius)
    return f"M{short(x - radius)},{short(y)}{arc}{across},0{arc}-{across},0Z"


def box(x: float, y: float, width: float, height: float) -> str:
    return f"M{short(x)},{short(y)}h{short(width)}v{short(height)}h{short(-width)}Z"


def cut_box(width: float, height: float, inset: float, cut: float, nick: float) -> str:
    """A box less `cut` at its top left and bottom right, and `nick` at the others."""
    near, right, bottom = inset, width - inset, height - inset
    top_half = [
        (near, near + cut),
        (near + cut, near),
        (right - nick, near),
        (right, near + nick),
    ]
    bottom_half = [
        (right, bottom - cut),
        (right - cut, bottom),
        (near + nick, bottom),
        (near, bottom - nick),
    ]
    return polyline(top_half + bottom_half) + "Z"


def _opacity(value: float) -> str:
    return "" if value >= 1 else f' opacity="{short(value, 3)}"'


def fill(path: str, paint: str, opacity: float = 1) -> str:
    return f'<path d="{path}" fill="{paint}"{_opacity(opacity)}/>'


def line(path: str, paint: str, width: float, opacity: float = 1) -> str:
    stroke = f'stroke="{paint}" stroke-width="{short(width)}"'
    return f'<path d="{path}" {stroke}{_opacity(opacity)}/>'


def glow(path: str, colour: str, width: float, steps: int = 2) -> str:
    """Stacked translucent strokes, which stand in for a blur."""
    widths = (width * (i + 1) / steps for i in range(steps))
    return "".join(line(path, colour, each, 0.26 / steps) for each in widths)


def tube(path: str, colour: str, width: float = 3) -> str:
    """A lit line: a halo, the glass and a hot core."""
    core = line(path, blend(colour, WHITE, 0.7), width * 0.36)
    return glow(path, colour, width * 3.6) + line(path, colour, width) + core


def pane(path: str, colour: str, tint: float = 0.25, width: float = 3) -> str:
    """An opaque shape of tinted glass with a lit outline."""
    # Darkened gold turns olive, so its glass is orange.
    glass = (
        blend(INK, "#ff9a2e", tint**0.6) if colour == GOLD else blend(INK, colour, tint)
    )
    return fill(path, glass) + tube(path, colour, width)


def place(body: str, x: float, y: float, scale: float = 1, turn: float = 0) -> str:
    transform = f"translate({short(x)} {short(y)})"
    if scale != 1:
        transform += f" scale({short(scale, 3)})"
    if turn:
        transform += f" rotate({short(turn)})"
    return f'<g transform="{transform}">{body}</g>'


def mirrored(body: str) -> str:
    return f'{body}<g transform="scale(-1 1)">{body}</g>'


def faded(body: str, opacity: float) -> str:
    return f"<g{_opacity(opacity)}>{body}</g>" if opacity > 0 else ""


def _stops(colours: tuple[str, ...]) -> str:
    """Evenly spaced stops, each "#rrggbb" or "#rrggbbaa"."""
    stops = ""
    for index, colour in enumerate(colours):
        offset = short(index / (len(colours) - 1), 2)
        alpha = short(int(colour[7:] or "ff", 16) / 255, 2)
        stops += f'<stop offset="{offset}" stop-color="{colour[:7]}" stop-opacity="{alpha}"/>'
    return stops


def linear(name: str, start: Point, end: Point, *colours: str) -> str:
    span = f'x1="{start[0]}" y1="{start[1]}" x2="{end[0]}" y2="{end[1]}"'
    opening = f'<linearGradient id="{name}" gradientUnits="userSpaceOnUse" {span}>'
    return f"{opening}{_stops(colours)}</linearGradient>"


def radial(name: str, *colours: str) -> str:
    return f'<radialGradient id="{name}">{_stops(colours)}</radialGradient>'


def save(name: str, width: int, height: int, *parts: str) -> None:
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    style = 'fill="none" stroke-linecap="round" stroke-linejoin="round"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} {style}>'
    path = OUT / f"{name}.svg"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join([opening, *parts, "</svg>\n"]), encoding="utf-8")
