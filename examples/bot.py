"""A small Dou Dizhu bot for `doudizhu --engine mine="python3 examples/bot.py"`.

docs/your-bot.md builds it up step by step.
"""

import json
import sys
from typing import Any

RANKS = "3456789TJQKA2BR"


def spent(play: str) -> str:
    """With wild cards, a play is written SPENT=SHOWN."""
    return play.split("=")[0]


def cost(play: str, hand: str) -> int:
    """Low cards and long plays are cheap, and breaking up a rank is dear."""
    cards = spent(play)
    broken = sum(hand.count(rank) > cards.count(rank) for rank in set(cards))
    return RANKS.index(cards[0]) - 2 * len(cards) + 4 * broken


def choose(request: dict[str, Any]) -> tuple[str, str]:
    hand: str = request["hand"]
    plays: list[str] = [play for play in request["legal"] if play != "pass"]
    if not plays:
        return "pass", "nothing wins"
    for play in plays:
        if spent(play) == hand:
            return play, "goes out"
    if request["seat"] != 0 and request["by"] in (1, 2):
        return "pass", "my partner has the trick"
    return min(plays, key=lambda play: cost(play, hand)), "my cheapest play"


for line in sys.stdin:
    request = json.loads(line)
    if request.get("ask") in ("stake", "split"):
        answer = {"error": "the game can do that for me"}
    else:
        play, reason = choose(request)
        answer = {"play": play, "reason": reason}
    print(json.dumps(answer), flush=True)
