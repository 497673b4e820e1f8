"""What the players say aloud: for each call, its wordings in Mandarin and in English."""

Calls = dict[str, list[str]]

RANKS = "3456789TJQKA2"
# As players say them: the jack is a hook, the queen a ring and the ace a point.
MANDARIN_RANKS = "三四五六七八九十勾圈凯尖二"
ENGLISH_RANKS = "three four five six seven eight nine ten jack queen king ace two"

OTHERS = {
    "single-B": ("小王", "Black joker"),
    "single-R": ("大王", "Red joker"),
    "pair-B": ("对小王", "Pair of black jokers"),
    "pair-R": ("对大王", "Pair of red jokers"),
    "triple-single": ("三带一", "Triple with a single"),
    "triple-pair": ("三带一对", "Triple with a pair"),
    "straight": ("顺子", "Straight"),
    "pair-chain": ("连对", "A chain of pairs"),
    "plane": ("飞机", "Airplane"),
    "plane-with-wings": ("飞机带翅膀", "Airplane with wings"),
    "four-singles": ("四带二", "Four with two singles"),
    "four-pairs": ("四带两对", "Four with two pairs"),
    "bomb": ("炸弹", "A bomb"),
    "rocket": ("王炸", "Rocket"),
    "beat": ("大你/管上/压上", "Beat that/Take that/Mine is higher"),
    "pass": ("不要/不出/过牌", "Pass/I pass/Not this time"),
    "cannot-beat": ("要不起", "I can't beat that"),
    "one-left": ("我就剩一张牌了", "One card left"),
    "two-left": ("我就剩两张牌了", "Two cards left"),
    "bid-1": ("一分", "One point"),
    "bid-2": ("两分", "Two points"),
    "bid-3": ("三分", "Three points"),
    "no-bid": ("不叫", "No bid"),
    "call": ("叫地主", "I'll be the landlord"),
    "rob": ("抢地主/我抢", "I'm taking it/It's mine"),
    "no-rob": ("不抢", "You can have it"),
    "double": ("加倍", "I double"),
    "super-double": ("超级加倍", "Super double"),
    "redouble": ("再加倍", "Double again"),
    "no-double": ("不加倍", "No double"),
    "open": ("我要明牌", "Open hand"),
    "no-open": ("不明牌", "Keeping them hidden"),
    "zjh-look": ("看牌", "Let me look"),
    "zjh-call": ("跟注/我跟了", "I call/I'm in"),
    "zjh-raise": ("加注", "I raise"),
    "zjh-compare": ("比牌", "Let's compare"),
    "zjh-fold": ("弃牌/不跟了", "I fold/I'm out"),
}


# The usual wordings of these were misheard in every take.
MANDARIN_REWORDED = {"single-2": "一个二", "pair-T": "一对十", "pair-J": "一对勾"}
ENGLISH_REWORDED = {
    "triple-4": "Three fours",
    "triple-7": "Three sevens",
    "triple-T": "Three tens",
    "triple-A": "Triple aces",
    "single-A": "Here is an ace",
}
WOMANS_MANDARIN = {"single-B": "一张小王", "rocket": "双王炸弹"}


def mandarin(voice: str) -> Calls:
    calls = {call: words[0].split("/") for call, words in OTHERS.items()}
    for letter, rank in zip(RANKS, MANDARIN_RANKS, strict=True):
        calls[f"single-{letter}"] = [f"一张{rank}"]
        calls[f"pair-{letter}"] = [f"对{rank}"]
        calls[f"triple-{letter}"] = [f"三个{rank}"]
    reworded = MANDARIN_REWORDED | (WOMANS_MANDARIN if voice == "woman" else {})
    return calls | {call: [text] for call, text in reworded.items()}


def english() -> Calls:
    calls = {call: words[1].split("/") for call, words in OTHERS.items()}
    for letter, rank in zip(RANKS, ENGLISH_RANKS.split(), strict=True):
        plural = "sixes" if rank == "six" else f"{rank}s"
        calls[f"single-{letter}"] = [f"Single {rank}"]
        calls[f"pair-{letter}"] = [f"Pair of {plural}"]
        calls[f"triple-{letter}"] = [f"Triple {rank}"]
    return calls | {call: [text] for call, text in ENGLISH_REWORDED.items()}
