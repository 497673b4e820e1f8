"""RLCard's rule agent as a bot for this game. Needs `pip install rlcard`.

It follows the DouZero paper's evaluation in leading the last group that holds
its lowest card, and in leaving a trick to its partner.
"""

import json
import random
import sys
from typing import Any

from rlcard.games.doudizhu.utils import CARD_TYPE
from rlcard.models.doudizhu_rule_models import DouDizhuRuleAgentV1

AGENT = DouDizhuRuleAgentV1()


def kind_and_rank(play: str) -> tuple[str, int]:
    kind, rank = CARD_TYPE[0][play][0]
    return kind, int(rank)


def choose(request: dict[str, Any]) -> str:
    hand: str = request["hand"]
    legal: list[str] = request["legal"]
    choice: str = random.Random(request["seed"]).choice(legal)
    if request["beat"] is None:
        for groups in AGENT.combine_cards(hand).values():
            for group in groups:
                if hand[0] in group and group in legal:
                    choice = group
        return choice
    kind, _ = kind_and_rank(request["beat"])
    answers = [it for it in legal if it != "pass" and kind_and_rank(it)[0] == kind]
    if answers:
        return min(answers, key=kind_and_rank)
    is_partners = request["seat"] != 0 and request["by"] != 0
    return "pass" if is_partners else choice


for line in sys.stdin:
    request = json.loads(line)
    if "ask" in request:
        answer = {"error": "it only plays cards"}
    else:
        answer = {"play": choose(request)}
    print(json.dumps(answer), flush=True)
