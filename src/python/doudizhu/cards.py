"""Questions about cards, which need no game."""

import os
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from . import _native

RANKS = "3456789TJQKA2BR"
DECK = "".join(rank * 4 for rank in RANKS[:13]) + "BR"
AnyPath = str | os.PathLike[str]


class Play(NamedTuple):
    """`span` is the number of ranks that its body runs over, and `rank` the lowest of them."""

    cards: str
    kind: str
    span: int
    rank: str
    wings: str


class Solution(NamedTuple):
    """`winning` has every turn that wins for the side to move."""

    winner: Literal["landlord", "farmers"]
    winning: list[str]
    nodes: int


def use_mods(*folders: AnyPath) -> None:
    """From now on the rules and bots of these mods can be named, and of no others. The last is uppermost."""
    for warning in _native.use_mods([Path(folder) for folder in folders]):
        warnings.warn(warning, stacklevel=2)


def presets() -> list[str]:
    """The names that `rules` can take."""
    return _native.rules_names()


def bots() -> list[str]:
    """The names of the built-in bots, and of the mods' in use."""
    return _native.bot_names()


def classify(cards: str, rules: str = "classic", wild: str | None = None) -> Play:
    """What the cards are as a play. A ValueError says why they are none."""
    return Play(*_native.classify(cards, rules, wild))


def legal_plays(
    hand: str, beat: str | None = None, rules: str = "classic", wild: str | None = None
) -> list[str]:
    """Every lead from the hand, or every play that beats `beat`. The pass is not among them."""
    return _native.legal_plays(hand, beat or None, rules, wild)


def split(
    hand: str, method: str = "classic", rules: str = "classic", wild: str | None = None
) -> list[str]:
    """The hand in groups: by the `classic` stages, in the `fewest` plays, or as the bot of that name splits it."""
    return _native.split(hand, "expert" if method == "fewest" else method, rules, wild)


def solve(
    *hands: str | Sequence[str],
    turn: int = 0,
    beat: str | None = None,
    by: int | None = None,
    rules: str = "classic",
    wild: str | None = None,
    concede: int = 0,
    node_limit: int = 40_000_000,
) -> Solution:
    """Who wins with open hands. The landlord's comes first, and `turn` and `by` count from it."""
    listed = [
        one for it in hands for one in (it.split("/") if isinstance(it, str) else it)
    ]
    puzzle = {
        "hands": listed,
        "turn": turn,
        "beat": beat,
        "by": by,
        "concede": concede,
        "node_limit": node_limit,
    }
    landlord_wins, winning, nodes = _native.solve(puzzle, rules, wild)
    return Solution("landlord" if landlord_wins else "farmers", winning, nodes)


def in_order(cards: str) -> str:
    return "".join(sorted(cards, key=RANKS.index))


def without(cards: str, gone: str) -> str:
    return "".join(rank * (cards.count(rank) - gone.count(rank)) for rank in RANKS)
