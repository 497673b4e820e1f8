"""Draw the white icons and suit signs."""

from .pen import WHITE, fill, line, place, polar, polyline, regular, save, symmetric
from .suits import SUITS

SPEAKER = "M-28,-10H-17L-1,-24V24L-17,10H-28Z"
TEETH = [(21, -20), (28, -11), (28, 11), (21, 20)]
GEAR = (
    polyline(polar(radius, 60 * i + angle) for i in range(6) for radius, angle in TEETH)
    + "Z"
)
# Each icon's strokes and solids, in a square of 64 around the origin.
ICONS = {
    "menu": ("M-24,-18H24M-24,0H12M-24,18H24", ""),
    "play": ("", "M-18,-26H-11L25,-3V3L-11,26H-18Z"),
    "gear": (GEAR, regular(6, 9)),
    "cards": (
        "M-2,-27H25V11L17,19H-10V-19ZM-24,-12V28H6",
        "M7.5,-15 15,-4 7.5,7 0,-4Z",
    ),
    "sound": ("M9,-10 13,-5V5L9,10M18,-21 26,-10V10L18,21", SPEAKER),
    "mute": ("M10,-9 27,9M27,-9 10,9", SPEAKER),
    "back": ("M-4,-21 -25,0 -4,21M-23,0H10M21,0H26", ""),
    "close": ("M-20,-20 20,20M20,-20 8,-8M-8,8 -20,20", ""),
    "undo": ("M-11,-25 -25,-11 -11,3M-23,-11H14L25,0V13L14,24H-10", ""),
    "eye": (symmetric("11,-17 28,0 11,17"), regular(6, 9)),
    "list": (
        "M-8,-18H26M-8,0H26M-8,18H26",
        "".join(f"M-22,{y}l7,7 -7,7 -7,-7Z" for y in (-25, -7, 11)),
    ),
    "robot": (
        symmetric("17,-14 25,-6 25,17 17,25") + "M0,-14V-27",
        symmetric("15,-2 15,5 11,9"),
    ),
}


def build() -> None:
    for name, (strokes, solids) in ICONS.items():
        body = line(strokes, WHITE, 6) if strokes else ""
        body += fill(solids, WHITE) if solids else ""
        angular = f'<g stroke-linecap="square" stroke-linejoin="miter">{body}</g>'
        save(f"icons/{name}", 64, 64, place(angular, 32, 32))
    for name, shape in SUITS.items():
        save(f"suits/{name}", 108, 108, place(fill(shape, WHITE), 54, 54))
