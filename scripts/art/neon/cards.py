"""Draw the deck. Whatever is not the index keeps clear of the strip seen in a hand."""

from .figures import (
    GRIN,
    HAPPY_EYES,
    KEEN_EYES,
    SLIM_HEAD,
    SMILE,
    bead,
    face,
    head,
    lips,
    moustache,
    shoulders,
    visor,
)
from .lettering import letter
from .pen import (
    AMBER,
    BLUE,
    CYAN,
    GOLD,
    MINT,
    PINK,
    VIOLET,
    WHITE,
    blend,
    circle,
    cut_box,
    fill,
    glow,
    line,
    linear,
    mirrored,
    pane,
    place,
    polar,
    polyline,
    radial,
    rays,
    regular,
    save,
    star,
    symmetric,
    tube,
)
from .suits import SUITS

WIDTH, HEIGHT = 250, 350
INDEX_X = 57
ART_X = 179
OUTLINE = "M21,3H229A18,18 0 0 1 247,21V329A18,18 0 0 1 229,347H21A18,18 0 0 1 3,329V21A18,18 0 0 1 21,3Z"
COOL = ("#2f3f82", "#232c66", "#1c2152")
WARM = ("#552a72", "#3e215f", "#2e1a4e")
GRAND = ("#8a2260", "#6e1f52", "#7d3236")
# Each suit's colour, the second colour of its courts, and its glass.
STYLES = {
    "spade": (CYAN, VIOLET, COOL),
    "heart": (PINK, GOLD, WARM),
    "club": (MINT, BLUE, COOL),
    "diamond": (AMBER, PINK, WARM),
}
RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]


def glass(colour: str, body: tuple[str, ...]) -> str:
    return "".join(
        [
            linear("body", (0, 0), (0, HEIGHT), *body),
            radial("halo", colour + "70", colour + "28", colour + "00"),
            fill(OUTLINE, "url(#body)"),
            fill("M170,3H229L244,12 3,290V196Z", WHITE, 0.04),
        ]
    )


def floor(colour: str) -> str:
    rows = "".join(f"M5,{y}H245" for y in (282, 292, 307, 328))
    columns = "".join(
        polyline([(125 + 20 * i, 282), (125 + 38 * i, 345)]) for i in range(-3, 4)
    )
    fading = linear("floor", (0, 270), (0, HEIGHT), colour + "08", colour + "60")
    return fading + line(
        rows + columns + "M45,282 5,316M205,282 245,316", "url(#floor)", 2
    )


def edge(colour: str) -> str:
    return line(OUTLINE, colour, 14, 0.14) + line(OUTLINE, blend(colour, WHITE, 0.3), 5)


def lit(path: str, colour: str) -> str:
    return glow(path, colour, 12) + fill(path, blend(colour, WHITE, 0.62))


def index(rank: str, suit: str, colour: str) -> str:
    if rank == "10":
        text = letter("1", 27, 22, 88, 28) + letter("0", 74, 22, 88, 52)
    else:
        text = letter(rank, INDEX_X, 22, 88, 78)
    sign = glow(SUITS[suit], colour, 16) + fill(SUITS[suit], colour)
    return lit(text, colour) + place(sign, INDEX_X, 166, 0.68)


def gem(suit: str, colour: str) -> str:
    shape = SUITS[suit]
    return pane(shape, colour, 0.3, 5) + place(
        fill(shape, blend(colour, WHITE, 0.3)), 0, 0, 0.42
    )


def pips(count: int, suit: str, colour: str) -> str:
    """The suit inside a ring of as many lamps as the rank counts."""
    step = 360 / count
    lamps = ""
    for i in range(count):
        start, end = polar(58, i * step + 7), polar(58, (i + 1) * step - 7)
        lamps += f"{polyline([start])}A58,58 0 0 1 {polyline([end])[1:]}"
    emblem = (
        fill(circle(0, 0, 72), "url(#halo)")
        + tube(lamps, colour, 4)
        + place(gem(suit, colour), 0, 0, 0.7)
    )
    return place(emblem, ART_X, 212, 0.92)


def ace(suit: str, colour: str, second: str) -> str:
    burst = line(star(4, 66, 47) + star(4, 66, 47, 45), second, 2, 0.8)
    beams = tube("M0,-78V-122M0,78V104", colour) + mirrored(
        line("M18,-74V-98M18,74V88", second, 2.5)
    )
    emblem = (
        fill(circle(0, 0, 74), "url(#halo)")
        + burst
        + beams
        + place(gem(suit, colour), 0, 0, 0.9)
    )
    return place(emblem, ART_X, 200, 0.92)


def jack(colour: str, second: str) -> str:
    crest = pane(
        "M-36,-18 -40,-44 -24,-42 -18,-70 -4,-56 14,-84 20,-58 44,-66 36,-40 36,-18 20,-28 -8,-22 -24,-30Z",
        second,
        0.45,
    )
    return head(colour) + crest + visor(second) + SMILE


def queen(colour: str, second: str) -> str:
    hair = pane(symmetric("24,-48 44,-28 48,20 58,50 34,60"), second, 0.3)
    tiara = pane(
        symmetric("0,-86 12,-56 28,-70 29,-50 46,-54 33,-26 0,-34"), second, 0.5
    )
    return (
        hair
        + head(colour, SLIM_HEAD)
        + tiara
        + bead(0, -50, 4, WHITE)
        + KEEN_EYES
        + lips(colour)
    )


def king(colour: str, second: str) -> str:
    crown = pane(symmetric("0,-92 20,-58 46,-82 37,-24"), second, 0.5) + line(
        "M-38,-38H38", second, 3
    )
    beard = pane(symmetric("0,32 20,28 35,10 35,38 0,78"), second, 0.4)
    jewels = bead(0, -94, 5, WHITE) + mirrored(bead(46, -84, 4, WHITE))
    return head(colour) + beard + crown + jewels + KEEN_EYES + moustache(WHITE)


def court(rank: str, suit: str, colour: str, second: str) -> str:
    figure = {"J": jack, "Q": queen, "K": king}[rank](colour, second)
    bust = fill(circle(0, -20, 74), "url(#halo)") + shoulders(colour) + figure
    sign = place(line(SUITS[suit], colour, 8), ART_X, 66, 0.36)
    return place(bust, ART_X, 238, 0.92) + sign


def jester(colour: str, second: str) -> str:
    ruff = pane(symmetric("20,36 60,52 38,62 46,86 18,74 0,100"), second, 0.4)
    horns = mirrored(
        pane("M0,-30 14,-62 42,-74 58,-42 42,-50 34,-20Z", second, 0.5)
        + bead(57, -35, 5, WHITE)
    )
    peak = pane(symmetric("0,-102 19,-58 0,-28"), colour, 0.55) + bead(
        0, -106, 6, WHITE
    )
    tears = mirrored(fill("M16,8 20,14 16,21 12,14Z", second))
    return ruff + face(colour, SLIM_HEAD) + horns + peak + HAPPY_EYES + tears + GRIN


def joker(
    name: str, colour: str, second: str, body: tuple[str, ...], setting: str
) -> None:
    word = "".join(
        letter(each, INDEX_X - 4, 22 + 63 * i, 52, 60) for i, each in enumerate("JOKER")
    )
    figure = place(
        fill(circle(0, -10, 78), "url(#halo)") + setting + jester(colour, second),
        ART_X - 1,
        212,
        0.92,
    )
    save(
        f"cards/{name}",
        WIDTH,
        HEIGHT,
        glass(colour, body),
        figure,
        glow(word, colour, 10),
        fill(word, blend(colour, WHITE, 0.35)),
        edge(colour),
    )


def back() -> None:
    lattice = "".join(
        symmetric(f"0,{-r * 1.45} {r},0 0,{r * 1.45}") for r in (66, 82, 98)
    )
    traces = mirrored(line("M34,-146H84L100,-130V-58M48,-128H74L84,-118V-82", PINK, 3))
    core = pane(regular(6, 50), PINK, 0.25, 4) + fill(star(4, 36, 10), WHITE)
    pattern = (
        fill(circle(0, 0, 120), "url(#halo)")
        + tube(lattice, CYAN, 2.5)
        + traces
        + place(traces, 0, 0, turn=180)
        + core
    )
    frame = line(cut_box(WIDTH, HEIGHT, 15, 22, 22), VIOLET, 2)
    save(
        "cards/back",
        WIDTH,
        HEIGHT,
        glass(PINK, ("#3d2190", "#211760", "#3d2190")),
        frame,
        place(pattern, 125, 175),
        edge(VIOLET),
    )


def build() -> None:
    for suit, (colour, second, body) in STYLES.items():
        for rank in RANKS:
            if rank == "A":
                art = ace(suit, colour, second)
            elif rank.isdigit():
                art = pips(int(rank), suit, colour)
            else:
                art = court(rank, suit, colour, second)
            bracket = line("M188,22H214L228,36V62", colour, 3, 0.6)
            parts = [
                glass(colour, body),
                floor(colour),
                bracket,
                art,
                index(rank, suit, colour),
                edge(colour),
            ]
            save(f"cards/{rank}{suit[0].upper()}", WIDTH, HEIGHT, *parts)
    moon = pane("M4,-184A23,23 0 1 0 22,-150 19,19 0 0 1 4,-184Z", CYAN, 0.5, 2.5)
    sun = tube(rays(12, 21, 32), GOLD, 3) + pane(circle(0, 0, 14), GOLD, 0.95)
    blaze = place(
        fill(star(16, 68, 48), GOLD, 0.3) + line(star(16, 68, 48), GOLD, 1.5), 0, -4
    )
    sparkles = mirrored(
        place(fill(star(4, 13, 3), WHITE), 48, -116)
        + place(fill(star(4, 9, 2), GOLD), 52, 106)
    )
    joker("black_joker", CYAN, BLUE, COOL, moon)
    joker("red_joker", GOLD, PINK, GRAND, blaze + sparkles + place(sun, 0, -162))
    back()
