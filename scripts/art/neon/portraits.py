"""Draw the players' portraits and the two role badges."""

from .figures import (
    EYES,
    GRIN,
    HAPPY_EYES,
    KEEN_EYES,
    SLIM_HEAD,
    SMILE,
    bead,
    head,
    lips,
    moustache,
    shoulders,
    spectacles,
    visor,
)
from .pen import (
    AMBER,
    BLUE,
    CYAN,
    GOLD,
    INK,
    MINT,
    NIGHT,
    PINK,
    VIOLET,
    WHITE,
    blend,
    box,
    circle,
    fill,
    line,
    linear,
    mirrored,
    pane,
    place,
    regular,
    save,
    symmetric,
    tube,
)

SILVER = "#dfe6ff"
RED = "#ff6262"
PARTING = symmetric("0,-50 24,-47 37,-28 36,-4 24,-22 0,-34")
FRINGE = "M-36,-8V-30L-22,-48H22L36,-30V-8L26,-24 8,-18 10,-28 -22,-18Z"


def boss() -> str:
    cap = pane(symmetric("0,-60 22,-55 36,-40 38,-22"), RED, 0.45) + line(
        "M-36,-33H36", GOLD, 3
    )
    return (
        head(AMBER)
        + cap
        + bead(0, -66, 6)
        + visor(GOLD)
        + moustache(WHITE)
        + place(GRIN, 0, 13, 0.7)
    )


def granny() -> str:
    bun = tube("M-32,-72 32,-54", GOLD) + place(
        pane(regular(8, 18, 22.5), SILVER, 0.5), 0, -58
    )
    return (
        bun
        + head(PINK)
        + pane(PARTING, SILVER, 0.5)
        + spectacles(GOLD)
        + SMILE
        + mirrored(bead(37, 20, 3, MINT))
    )


def uncle() -> str:
    hat = pane(symmetric("0,-72 72,-22 40,-15"), GOLD, 0.35) + mirrored(
        line("M0,-72 16,-16M0,-72 44,-17", GOLD, 1.5)
    )
    return head(MINT) + hat + HAPPY_EYES + SMILE + fill(symmetric("8,38 0,62"), WHITE)


def scholar() -> str:
    wings = mirrored(pane("M30,-38 62,-48 70,-38 62,-28Z", BLUE, 0.4, 2.5))
    hat = pane(symmetric("20,-74 26,-50 36,-44 36,-20"), BLUE, 0.45) + place(
        pane(regular(4, 8), MINT, 0.9, 2), 0, -36
    )
    return wings + head(CYAN, SLIM_HEAD) + hat + KEEN_EYES + SMILE


def master() -> str:
    knot = pane(symmetric("8,-66 14,-56 9,-42"), SILVER, 0.6) + tube(
        "M-26,-53H26", GOLD, 2.5
    )
    beard = pane(symmetric("0,16 18,18 34,12 28,48 0,90"), SILVER, 0.55) + mirrored(
        line("M0,22 14,28 18,46M0,46V72", WHITE, 2.5)
    )
    brows = mirrored(
        fill("M5,-10 20,-20 44,-2 21,-11Z", WHITE) + line("M9,2 16,5 23,2", WHITE, 3)
    )
    return knot + head(VIOLET) + beard + brows + bead(0, -27, 3)


def accountant() -> str:
    hair = pane(symmetric("24,-50 44,-30 46,56 26,56"), MINT, 0.3)
    headset = tube("M-40,4V22L-26,34H-18", GOLD, 2.5) + bead(-17, 34, 3)
    return (
        hair
        + head(CYAN, SLIM_HEAD)
        + pane(FRINGE, MINT, 0.4)
        + spectacles(PINK)
        + lips(PINK)
        + headset
    )


def lady() -> str:
    pins = mirrored(
        tube("M10,-50 50,-70M50,-70V-50", GOLD, 2.5) + bead(50, -47, 3, PINK)
    )
    bun = pane(symmetric("14,-74 26,-62 20,-44"), VIOLET, 0.45)
    fan = pane("M34,84 4,58 18,43 38,37 58,43 70,58Z", GOLD, 0.35, 2.5) + line(
        "M18,43 34,84 38,37M34,84 58,43", GOLD, 1.5
    )
    return (
        pins
        + bun
        + head(PINK, SLIM_HEAD)
        + pane(PARTING, VIOLET, 0.45)
        + KEEN_EYES
        + lips(PINK)
        + fan
    )


def constable() -> str:
    plume = pane("M26,-42 32,-64 50,-64 48,-48Z", RED, 0.6, 2.5)
    cap = pane(symmetric("0,-66 22,-60 35,-44 37,-22"), SILVER, 0.2) + line(
        "M-35,-30H35", RED, 5
    )
    badge = place(pane(regular(6, 9), GOLD, 0.9, 2), 0, -44)
    return plume + head(BLUE) + cap + badge + KEEN_EYES + moustache(AMBER)


def panda() -> str:
    ears = mirrored(place(pane(regular(8, 17, 22.5), PINK, 0.1), 37, -42))
    face = pane(symmetric("24,-46 46,-24 52,14 38,40 14,50"), SILVER, 0.85)
    patches = mirrored(
        fill("M10,-8 22,-14 36,2 32,16 20,16 9,4Z", INK) + line("M21,0V3", CYAN, 8)
    )
    return (
        ears
        + face
        + patches
        + fill(symmetric("8,17 0,26"), INK)
        + mirrored(line("M0,24V30L7,35 14,30", INK, 3))
    )


def robot() -> str:
    aerial = (
        tube("M0,-44V-62", CYAN)
        + bead(0, -68, 6, PINK)
        + mirrored(pane(box(42, -12, 11, 28), PINK, 0.5))
    )
    shell = pane(symmetric("30,-44 44,-30 44,30 28,46"), CYAN, 0.3) + fill(
        symmetric("28,-22 34,-16 34,8 28,14"), NIGHT
    )
    return (
        aerial
        + shell
        + mirrored(tube("M9,1 17,-9 25,1", MINT, 4))
        + mirrored(line("M5,25V34M15,25V34", WHITE, 3))
    )


def gamer() -> str:
    hair = pane(
        "M-36,-10 -42,-42 -26,-44 -22,-64 -6,-52 10,-70 18,-52 40,-56 36,-10 22,-26 6,-18 -2,-28 -22,-20Z",
        AMBER,
        0.5,
    )
    return (
        head(CYAN)
        + hair
        + EYES
        + GRIN
        + mirrored(pane("M35,-12H44L49,-6V14L44,20H35Z", PINK, 0.5))
    )


def cat_girl() -> str:
    ears = mirrored(pane("M14,-48 42,-70 42,-30Z", CYAN, 0.45))
    bob = pane(symmetric("24,-50 44,-30 48,26 36,38"), PINK, 0.35)
    return ears + bob + head(VIOLET, SLIM_HEAD) + pane(FRINGE, PINK, 0.5) + EYES + SMILE


def raver() -> str:
    buns = mirrored(place(pane(regular(6, 19), VIOLET, 0.5), 38, -48))
    return (
        buns + head(GOLD, SLIM_HEAD) + pane(PARTING, VIOLET, 0.5) + visor(PINK) + GRIN
    )


def skater() -> str:
    cap = pane(symmetric("0,-62 24,-56 36,-40 36,-24"), RED, 0.5) + pane(
        "M-36,-28H42L62,-15H-36Z", RED, 0.75
    )
    return head(MINT) + cap + place(fill(regular(4, 8), WHITE), 0, -44) + EYES + SMILE


# Each portrait's drawing, coat and backdrop.
CAST = {
    "bold": (boss, GOLD, RED),
    "cautious": (granny, VIOLET, PINK),
    "classic": (uncle, BLUE, MINT),
    "expert": (scholar, SILVER, VIOLET),
    "master": (master, AMBER, AMBER),
    "planner": (accountant, BLUE, CYAN),
    "sharp": (lady, VIOLET, PINK),
    "sleuth": (constable, RED, BLUE),
    "random": (panda, MINT, MINT),
    "robot": (robot, VIOLET, BLUE),
    "player": (gamer, PINK, BLUE),
    "player-2": (cat_girl, CYAN, CYAN),
    "player-3": (raver, MINT, AMBER),
    "player-4": (skater, GOLD, VIOLET),
}


def badges() -> None:
    crown = pane(symmetric("0,-38 17,-6 39,-26 31,30"), GOLD, 0.7, 6) + line(
        "M-30,16H30", INK, 4
    )
    leaves = mirrored(pane("M0,8 8,-22 38,-32 32,-2Z", MINT, 0.65, 6))
    sprout = tube("M0,6V34M-20,35H20", MINT, 7) + leaves
    save("badges/landlord", 100, 100, place(crown, 50, 52))
    save("badges/farmer", 100, 100, place(sprout, 50, 49))


def build() -> None:
    for name, (draw, coat, backdrop) in CAST.items():
        sky = linear(
            "sky",
            (0, 0),
            (0, 200),
            blend(NIGHT, backdrop, 0.12),
            blend(NIGHT, backdrop, 0.6),
        )
        stripes = "".join(box(0, 100 + 14 * i, 200, 1 + i) for i in range(7))
        bust = place(shoulders(coat) + draw(), 100, 102, 1.12)
        ring = line(circle(100, 100, 97), backdrop, 6)
        save(
            f"portraits/{name}",
            200,
            200,
            sky,
            fill(box(0, 0, 200, 200), "url(#sky)"),
            fill(stripes, NIGHT, 0.45),
            bust,
            ring,
        )
    badges()
