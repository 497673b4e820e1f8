"""Compare the plays of the preset `douzero` with those of the PyPI package of that name.

Run `pip install --no-deps douzero numpy` first. It exits with 1 if they differ.
"""

import argparse
import json
import random
import subprocess
import sys

from douzero.env.game import GameEnv

RANKS = "3456789TJQKA2BR"
NUMBERS = dict(zip(RANKS, [*range(3, 15), 17, 20, 30]))
LETTERS = {number: letter for letter, number in NUMBERS.items()}
DECK = RANKS[:13] * 4 + "BR"


def theirs(hand: str, to_beat: str) -> set[str]:
    game = GameEnv({})
    game.acting_player_position = "landlord"
    game.info_sets["landlord"].player_hand_cards = sorted(NUMBERS[it] for it in hand)
    if to_beat:
        game.card_play_action_seq = [sorted(NUMBERS[it] for it in to_beat)]
    plays = game.get_legal_card_play_actions()
    return {"".join(LETTERS[it] for it in sorted(play)) for play in plays if play}


def ours(program: str, command: str, queries: list[str]) -> list[dict[str, list[str]]]:
    arguments = [program, command, "--rules", "douzero", "--json"]
    text = "\n".join(queries)
    run = subprocess.run(
        arguments, input=text, capture_output=True, text=True, check=True
    )
    return [json.loads(line) for line in run.stdout.splitlines()]


def carries_a_triple(play: str) -> bool:
    """The package ranks such a plane by its highest triple, even if that is the wings."""
    triples = sum(play.count(rank) >= 3 for rank in RANKS)
    return len(play) % 4 == 0 and triples > len(play) // 4


def random_hand(rng: random.Random) -> str:
    """Often from few ranks, where the planes and fours are."""
    low = rng.randrange(10)
    ranks = RANKS[low : low + rng.randint(5, 15)] + rng.choice(["", "BR"])
    pool = [card for card in DECK if card in ranks]
    return "".join(rng.sample(pool, min(20, len(pool))))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("--hands", type=int, default=2000)
    args = parser.parse_args()
    rng = random.Random(1)
    leads = [(random_hand(rng), "") for _ in range(args.hands)]
    tables = [rng.choice(sorted(theirs(hand, ""))) for hand, _ in leads]
    # The package takes cards with several readings in one way, where our player chooses.
    read = ours(args.program, "classify", tables)
    plain = [table for table, it in zip(tables, read) if len(it["readings"]) == 1]
    plain = [table for table in plain if not carries_a_triple(table)]
    cases = leads + [(random_hand(rng), table) for table in plain]
    queries = [" / ".join(filter(None, case)) for case in cases]
    differing = [0, 0]
    for case, answer in zip(cases, ours(args.program, "moves", queries), strict=True):
        difference = theirs(*case) ^ set(answer["plays"])
        if case[1]:
            difference = {play for play in difference if not carries_a_triple(play)}
        if difference:
            differing[bool(case[1])] += 1
            print(*case, sorted(difference)[:3], file=sys.stderr)
    print(f"leads differ for {differing[0]} of {len(leads)} hands")
    print(f"replies differ for {differing[1]} of {len(plain)}")
    return int(any(differing))


if __name__ == "__main__":
    sys.exit(main())
