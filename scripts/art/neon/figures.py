"""Parts of the busts on cards and portraits. The origin is the middle of the face."""

from .pen import (
    GOLD,
    INK,
    WHITE,
    blend,
    circle,
    fill,
    line,
    mirrored,
    pane,
    symmetric,
    tube,
)

HEAD = symmetric("0,-44 22,-42 34,-26 34,14 24,35 9,46")
SLIM_HEAD = symmetric("0,-44 21,-42 32,-26 32,10 21,32 5,45")
SMILE = line("M-10,25 -5,30H5L10,25", WHITE, 3)
GRIN = fill(symmetric("13,23 7,33"), WHITE)
EYES = mirrored(line("M15,-3V5", WHITE, 6.5))
HAPPY_EYES = mirrored(line("M8,3 15,-3 23,3", WHITE, 3.5))
KEEN_EYES = mirrored(fill("M6,4 13,-4 28,-6 21,4Z", WHITE))


def shoulders(colour: str) -> str:
    coat = pane(symmetric("0,58 16,50 54,64 64,82 64,104"), colour, 0.22)
    return coat + mirrored(line("M22,54 24,70 0,94M46,76V102", colour, 2.5))


def face(colour: str, shape: str) -> str:
    return fill(shape, "#33308c") + tube(shape, colour)


def head(colour: str, shape: str = HEAD) -> str:
    neck = symmetric("13,30 13,56 0,68")
    return fill(neck, "#242068") + tube(neck, colour, 2) + face(colour, shape)


def visor(colour: str) -> str:
    glass = symmetric("37,-10 37,2 29,11 8,11 0,5")
    shine = line("M-24,5 -16,-5M-15,5 -7,-5", WHITE, 2.5)
    return pane(glass, colour, 0.8, 2.5) + shine


def spectacles(colour: str) -> str:
    lens = circle(16, 1, 12)
    return mirrored(
        fill(lens, INK)
        + tube(lens + "M0,-1H4", colour, 2.5)
        + line("M16,0V2", WHITE, 6)
    )


def lips(colour: str) -> str:
    return fill(symmetric("0,25 4,23 10,27 4,32"), blend(colour, WHITE, 0.3))


def moustache(colour: str) -> str:
    return fill(symmetric("0,17 9,15 19,22 29,18 21,29 8,26 0,22"), colour)


def bead(x: float, y: float, radius: float, colour: str = GOLD) -> str:
    return pane(circle(x, y, radius), colour, 0.9, 2)
