"""Draw the frame sheets. A frame is a function of time, 0 to 1, within 100 of its origin."""

import math
from collections.abc import Callable

from .pen import (
    AMBER,
    CYAN,
    GOLD,
    MINT,
    PINK,
    VIOLET,
    WHITE,
    circle,
    faded,
    fill,
    line,
    mirrored,
    pane,
    place,
    polar,
    radial,
    rays,
    regular,
    save,
    star,
    symmetric,
    tube,
)

COLUMNS, ROWS, CELL = 6, 4, 200


def progress(time: float, start: float, end: float) -> float:
    return min(1, max(0, (time - start) / (end - start)))


def ease(time: float) -> float:
    return 1 - (1 - time) * (1 - time) * (1 - time)


def flash(radius: float) -> str:
    return fill(circle(0, 0, radius), "url(#flash)")


def bomb(time: float) -> str:
    if time < 0.24:
        shell = pane("M-7,-24V-34H7V-24Z", CYAN, 0.5, 2) + pane(
            regular(8, 28, 22.5), PINK, 0.2 + 2 * time
        )
        bolt = fill("M4,-17 -10,3H-1L-4,17 10,-3H1Z", GOLD)
        spark = place(
            fill(star(5, 12, 4, 500 * time), GOLD), 14 - 40 * time, -48 + 30 * time
        )
        return place(
            shell + bolt + tube("M0,-34 5,-42", GOLD, 2) + spark,
            0,
            0,
            0.6 + 0.65 * ease(time / 0.24),
            7 * math.sin(70 * time),
        )
    age = progress(time, 0.2, 1)
    reach = ease(age)
    blast = star(10, 30 + 56 * reach, 16 + 34 * reach, 14 * age)
    fire = (
        fill(blast, PINK, 0.45)
        + tube(blast, PINK, 2.5)
        + fill(star(10, 22 + 38 * reach, 12 + 18 * reach, 18), GOLD)
        + fill(star(10, 36 - 20 * reach, 18 - 10 * reach), WHITE)
    )
    waves = tube(regular(8, 26 + 66 * reach, 22.5), CYAN, 3 - 2 * age) + line(
        regular(8, 8 + 70 * reach, 22.5), VIOLET, 1.5
    )
    sparks = tube(rays(14, 24 + 66 * reach, 48 + 44 * reach, 9), AMBER, 2)
    return faded(flash(96) + fire, 1 - progress(age, 0.25, 0.7)) + faded(
        waves + sparks, 1 - progress(age, 0.45, 1)
    )


def firework(age: float, colour: str, radius: float) -> str:
    if not 0 < age < 1:
        return ""
    reach = radius * ease(age)
    sparks = tube(rays(12, reach * (0.35 + 0.6 * age), reach), colour, 2) + line(
        rays(12, reach * 0.55, reach * 0.72, 15), WHITE, 1.4
    )
    core = faded(flash(radius) + fill(star(4, radius * 0.6, 4), WHITE), 1 - 2 * age)
    return core + faded(sparks, 1 - progress(age, 0.55, 1))


def rocket(time: float) -> str:
    climb = progress(time, 0, 0.46)
    flame = 44 + 6 * math.sin(80 * time)
    ship = fill(symmetric(f"7,22 11,30 0,{flame + 8}"), AMBER) + fill(
        symmetric(f"5,22 0,{flame}"), WHITE
    )
    ship += (
        mirrored(pane("M11,2 23,16V28L10,20Z", PINK, 0.6, 2))
        + pane(symmetric("0,-38 12,-18 12,12 8,22"), CYAN, 0.35, 2.5)
        + pane(circle(0, -9, 5), GOLD, 0.9, 1.5)
    )
    y = 38 - 90 * climb * climb
    trail = mirrored(line(f"M14,{y + 40:.0f}V92", VIOLET, 1.5, climb))
    launch = faded(trail + place(ship, 0, y), 1 - progress(time, 0.42, 0.5))
    bursts = [
        (0.4, GOLD, 68, 0, -24),
        (0.5, PINK, 42, -50, 24),
        (0.56, CYAN, 42, 50, 30),
    ]
    return launch + "".join(
        place(firework((time - start) / 0.45, colour, radius), x, height)
        for start, colour, radius, x, height in bursts
    )


def plane(time: float) -> str:
    wings = pane(symmetric("0,-20 38,14 38,22 10,14 18,32 0,27"), VIOLET, 0.45, 2)
    hull = pane(symmetric("0,-40 7,-18 7,26"), CYAN, 0.4, 2) + fill(
        symmetric("0,-24 3.5,-14 0,-4"), GOLD
    )
    jet = (
        fill(symmetric(f"5,28 0,{42 + 4 * math.sin(90 * time):.0f}"), GOLD)
        + wings
        + hull
    )
    along = 48 - 100 * time
    trails = mirrored(
        tube(f"M34,{along + 24:.0f}V{min(78, along + 100):.0f}", PINK, 1.6)
    )
    gates = "".join(
        faded(
            line(f"M-48,{y + 14} 0,{y - 14} 48,{y + 14}", CYAN, 1.5),
            0.8 - abs(y - along - 30) / 45,
        )
        for y in range(-50, 61, 22)
    )
    visible = min(progress(time, -0.04, 0.1), 1 - progress(time, 0.78, 1))
    return faded(place(gates + trails + place(jet, 0, along), 0, 0, turn=76), visible)


def spring(time: float) -> str:
    bloom = ease(progress(time, -0.03, 0.45))
    petal = symmetric("0,-6 17,-30 15,-46 6,-54 0,-48")
    petals = "".join(
        place(pane(petal, PINK, 0.55, 2.2), 0, 0, turn=72 * i) for i in range(5)
    )
    leaves = pane(star(5, 52, 14, 36), MINT, 0.35, 1.6)
    flower = (
        flash(76)
        + leaves
        + petals
        + line(rays(10, 6, 20), GOLD, 1.6)
        + fill(regular(5, 8), WHITE)
    )
    drift = ease(progress(time, 0.2, 1))
    loose = "".join(
        place(
            fill("M0,-7 4,0 0,7 -4,0Z", (PINK, MINT, GOLD)[i % 3]),
            *polar((40 + 48 * drift) * (1 - i % 2 / 6), 20 * i + 50 * time),
            turn=47 * i + 300 * time,
        )
        for i in range(18)
    )
    scattered = faded(
        loose, min(progress(time, 0.2, 0.35), 1 - progress(time, 0.75, 1))
    )
    return (
        faded(
            place(flower, 0, 0, 1.15 * bloom, 50 * time), 1 - progress(time, 0.6, 0.9)
        )
        + scattered
    )


def sheet(name: str, draw: Callable[[float], str]) -> None:
    count = COLUMNS * ROWS
    frames = (
        place(
            draw(i / (count - 1)),
            CELL * (i % COLUMNS + 0.5),
            CELL * (i // COLUMNS + 0.5),
        )
        for i in range(count)
    )
    light = radial("flash", WHITE + "d0", PINK + "60", PINK + "00")
    save(f"effects/{name}", COLUMNS * CELL, ROWS * CELL, light, *frames)


def build() -> None:
    for draw in (bomb, rocket, plane, spring):
        sheet(draw.__name__, draw)
