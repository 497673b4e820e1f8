"""Bend 斗地主 out of tubes and hang it on a sign."""

from .pen import (
    CYAN,
    GOLD,
    NIGHT,
    PINK,
    VIOLET,
    WHITE,
    blend,
    cut_box,
    fill,
    glow,
    line,
    place,
    save,
    tube,
)

# Strokes in a square of 140.
CHARACTERS = [
    "M30,12 56,29M18,48 44,65M4,103 134,84M96,2V138",
    "M0,46H42M21,6V106M0,116 44,98M50,66 126,40V86L118,94M96,2V100M66,20V122L78,134H128L138,124V114",
    "M60,0 76,14M14,38H126M24,85H116M4,134H136M70,38V134",
]


def build() -> None:
    board = cut_box(540, 216, 10, 30, 10)
    parts = [
        fill(board, NIGHT, 0.9),
        tube(board, CYAN, 3.5),
        line(cut_box(540, 216, 20, 25, 6), VIOLET, 1.2, 0.6),
    ]
    for index, (strokes, colour) in enumerate(zip(CHARACTERS, (PINK, GOLD, PINK))):
        glass = (
            line(strokes, colour, 14)
            + line(strokes, blend(colour, WHITE, 0.5), 9)
            + line(strokes, WHITE, 4)
        )
        leaning = (
            f'<g transform="skewX(-6)">{glow(strokes, colour, 50, 10) * 2}{glass}</g>'
        )
        parts.append(place(leaning, 56 + 156 * index, 45, 0.92))
    save("logo", 540, 216, *parts)
