import _thread
import json
import os
import re
import signal
import subprocess
import sys
import threading
import zipfile
from pathlib import Path

import doudizhu as dd
import numpy as np
import pytest

ROOT = Path(__file__).parents[2]


def first(request):
    return {"play": request["legal"][0], "reason": "the first"}


def shell(*arguments, code=0):
    run = subprocess.run(
        [os.environ["DOUDIZHU"], "--lang", "en", *map(str, arguments)],
        capture_output=True,
        text=True,
        check=False,
    )
    assert run.returncode == code, run.stderr
    return run.stdout + (run.stderr if code else "")


def engine(folder, body):
    (folder / "bot.py").write_text(f"import doudizhu as dd\n{body}\ndd.serve(bot)\n")
    return "--engine", f'mine="{sys.executable}" "{folder / "bot.py"}"'


def test_cards():
    assert len(dd.split("3456778899TTJQKKA", method="fewest")) == 3
    assert dd.classify("33344455") == ("33344455", "plane-singles", 2, "3", "55")
    assert dd.legal_plays("3399TT", beat="99") == ["TT"]
    assert (
        dd.solve("3A", "K").winning == ["A"] and dd.solve("34 / K").winner == "farmers"
    )
    for call, cause in [
        (lambda: dd.classify("34"), "34"),
        (lambda: dd.split("3%"), "%"),
        (lambda: dd.Game("clasic"), "did you mean `classic`"),
        (lambda: dd.Bot("nobody"), "expert"),
        (lambda: dd.VecEnv(1, rules="wild"), "no wilds"),
        (lambda: dd.Game(hands=["3", "4", "5"]), "17 cards"),
    ]:
        with pytest.raises(ValueError, match=cause):
            call()


@pytest.mark.parametrize("rules", dd.presets())
def test_every_preset_is_played_cloned_saved_and_dealt_again(rules, tmp_path):
    game = dd.Game(rules, seed=1, bidding=True)
    start = game.clone()
    with pytest.raises(dd.IllegalAction, match="cannot take"):
        game.step("33")
    while not game.is_over:
        game.step(dd.Bot("expert").choose(game.observe(game.seat)))
    game.save(tmp_path / "round.ron")
    assert sum(game.points) == 0 and all(game.points) and start.steps == []
    assert dd.Game.load(tmp_path / "round.ron").points == game.points
    assert dd.Game(rules, bidding=True, code=game.code).hands == start.hands


def test_a_mods_rules_can_be_named():
    dd.use_mods(ROOT / "examples/family-rules")
    assert dd.classify("33334444", rules="family").kind == "chain-bomb"
    dd.use_mods()
    assert "family" not in dd.presets()


def test_a_batch_is_the_same_on_any_threads_and_the_best_value_wins():
    def run(threads):
        env, rewards = (
            dd.VecEnv(130, seed=2, threads=threads, seats=[None, "random", "random"]),
            [],
        )
        batch = env.reset()
        for _ in range(40):
            assert not batch.seat.any()
            batch = env.step(
                [
                    part.argmax()
                    for part in np.split(
                        env.values("expert")[:, 0], batch.offsets[1:-1]
                    )
                ]
            )
            rewards += list(batch.rewards[batch.done, 0])
        with pytest.raises(dd.IllegalAction, match="game 0"):
            env.step(np.diff(batch.offsets))
        return rewards

    assert (rewards := run(1)) == run(2) and np.mean(np.array(rewards) > 0) > 0.9


def test_a_function_a_program_and_the_shell_agree_and_the_export_is_what_was_sent(
    tmp_path,
):
    sent = []
    ours = dd.arena(
        lambda it: sent.append(it) or first(it),
        "planner",
        deals=30,
        baseline="classic",
        record=tmp_path / "games",
        name="mine",
    )
    flags = engine(tmp_path, "bot = lambda it: print('noise') or it['legal'][0]")
    theirs = json.loads(
        shell(
            "arena",
            "mine",
            "planner",
            "--deals",
            30,
            "--baseline",
            "classic",
            "--json",
            *flags,
        )
    )
    assert (ours.wp, ours.gain, ours.landlord) == (
        theirs["wp"],
        theirs["gain"],
        theirs["landlord"],
    )
    assert ours.gain == pytest.approx(
        ours.wp - dd.arena("classic", "planner", deals=30).wp
    )
    exported = [
        json.loads(line)
        for line in shell("export", "--decisions", tmp_path / "games").splitlines()
    ]
    assert [it["request"] for it in exported if it["player"] == "mine"] == sent
    assert "the first" in Path(ours.worst[0]["files"][0]).read_text()
    assert "below" in shell(
        "arena", "random", "planner", "--deals", 30, "--at-least", 0.5, code=1
    )
    shell("arena", "planner", "random", "--deals", 30, "--at-least", 0.5)


def test_a_tournament_ranks_by_strength():
    ranking = dd.tournament(["random", "expert", "classic"], deals=100)["ranking"]
    assert [it["bot"] for it in ranking] == ["expert", "classic", "random"]
    assert (
        ranking
        == json.loads(
            shell("tournament", "random", "expert", "classic", "--deals", 100, "--json")
        )["ranking"]
    )


def test_a_mistake_opens_at_its_turn_and_becomes_a_check(tmp_path):
    records = dd.arena(first, "classic", deals=1, record=tmp_path / "games").records
    worst = dd.review(records, player="first")[0]
    assert f"{worst.file} --step {worst.step}" in shell(
        "review", records, "--player", "first"
    )
    game = dd.Game.load(worst.file).clone(worst.step)
    assert game.legal()[0] == worst.played
    game.save(tmp_path / "position.ron")
    (tmp_path / "check.ron").write_text(
        f'(version: 1, expects: ["{worst.better}"], position: {(tmp_path / "position.ron").read_text()})'
    )
    assert dd.check(tmp_path / "check.ron", first) == [
        (tmp_path / "check.ron", worst.played, [worst.better])
    ]
    assert dd.check(tmp_path / "check.ron", lambda _: worst.better) == []
    assert "0 of 1" in shell(
        "check",
        tmp_path / "check.ron",
        "--bot",
        "mine",
        *engine(tmp_path, "bot = lambda it: it['legal'][0]"),
        code=1,
    )


def test_two_splits_are_listed_only_where_they_differ():
    differing = [
        json.loads(line)
        for line in shell(
            "split", "--bot", "classic", "--against", "expert", "--hands", 50, "--json"
        ).splitlines()
    ]
    assert 0 < len(differing) < 50 and all(
        it["against"] == sorted(dd.split(it["hand"], "fewest")) != it["plays"]
        for it in differing
    )
    assert (
        shell("split", "--bot", "classic", "--against", "classic", "--hands", 50) == ""
    )


@pytest.mark.parametrize(
    ("extra", "cause"),
    [
        ({"x": float("nan")}, "column"),
        ({"groups": ["34"]}, "`34`"),
        ({"groups": []}, "leave out 3"),
        ({"play": "x"}, "not in `legal`"),
    ],
)
def test_a_bad_answer_is_named(extra, cause):
    with pytest.raises(dd.BotError, match=cause):
        dd.arena(lambda it: first(it) | extra, "random", deals=1)


def test_a_crash_keeps_its_traceback_on_any_threads(tmp_path):
    with pytest.raises(ZeroDivisionError):
        dd.arena(lambda _: 1 / 0, "random")
    flags = engine(
        tmp_path, "bot = lambda it: it['legal'][1 // (it['seed'] % 300) * 0]"
    )
    assert "standard error: ZeroDivisionError" in shell(
        "arena",
        "mine",
        "random",
        "--threads",
        2,
        "--data-dir",
        tmp_path,
        *flags,
        code=1,
    )


def test_a_long_call_lets_other_threads_run_and_stops_on_ctrl_c():
    # A shell starts background jobs with Ctrl+C ignored, and the arena would then never end.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        dd.arena("expert", "expert", deals=10**8, bidding=True)


def test_a_botzone_log_reads_alone_in_lines_and_in_a_zip(tmp_path):
    game, pool = dd.Game("botzone", seed=3, bidding=True), list(range(54))
    from doudizhu.botzone import _take

    dealt = [_take(hand, pool) for hand in game.hands]
    log = [
        {
            "output": {
                "command": "request",
                "display": {"allocation": dealt, "publiccard": pool, "bid": [0, 3]},
            }
        }
    ]
    game.step("pass"), game.step("bid 3")
    while not game.is_over:
        play = dd.Bot("planner").choose(game.observe(game.seat))
        log.append(
            {
                "output": {
                    "command": "request",
                    "display": {
                        "event": {
                            "player": game.seat,
                            "action": _take(play.replace("pass", ""), list(range(54))),
                        }
                    },
                }
            }
        )
        game.step(play)
    log[-1]["output"] |= {"command": "finish", "content": dict(enumerate(game.points))}
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("1.matches", 2 * (json.dumps({"log": log}) + "\n"))
    assert [it.points for it in dd.read_botzone(tmp_path / "all.zip")] == 2 * [
        game.points
    ]
    assert (
        len(set(shell("import", tmp_path / "all.zip", "--out", tmp_path).splitlines()))
        == 2
    )
    log[-1]["output"]["content"][0] += 1
    (tmp_path / "one.json").write_text(
        json.dumps({"log": log}, indent=1), encoding="utf-8-sig"
    )
    with pytest.raises(ValueError, match="match 1: its scores"):
        dd.read_botzone(tmp_path / "one.json")


def test_the_manuals_code_runs(tmp_path):
    blocks = re.findall(
        r"```python\n(.*?)```",
        (ROOT / "docs/python.md").read_text(encoding="utf-8"),
        re.DOTALL,
    )
    (tmp_path / "mine.py").write_text(blocks[0])
    printed = [
        subprocess.check_output([sys.executable, "-c", block], cwd=tmp_path, text=True)
        for block in blocks[1:]
    ]
    assert "doudizhu replay games" in printed[0]
