"""The faceted suit signs, each about 100 across and centred on the origin."""

from .pen import symmetric

SUITS = {
    "spade": symmetric("0,-50 46,-2 46,17 34,29 17,29 6,19 9,37 20,50"),
    "heart": symmetric("0,-26 15,-43 34,-43 48,-28 48,-5 0,48"),
    "club": symmetric(
        "10,-50 23,-37 23,-21 12,-9 14,-7 21,-12 37,-12 50,1 50,18 37,31 20,31 5,17 8,37 19,50"
    ),
    "diamond": symmetric("0,-52 41,0 0,52"),
}
