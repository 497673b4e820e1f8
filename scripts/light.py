#!/usr/bin/env python3
"""Measures start-up, memory, idling and frame times under Xvfb. Linux only; needs Xvfb and xdotool."""

import argparse
import statistics
import time
from pathlib import Path

from desktop import Desktop

# Single starts differ by a third, so the ratio of two medians needs this many to settle.
STARTS = 41
IDLE_SECONDS = 10
JUMPS = 25


def start_up(program: Path) -> float:
    """Returns the memory of an empty window. The two take turns, after a start each to fill the shader cache."""
    seconds: dict[str, list[float]] = {"empty": [], "game": []}
    memory = {}
    for _ in range(STARTS + 1):
        for name, variables in [
            ("empty", {"DOUDIZHU_EMPTY_WINDOW": "1"}),
            ("game", {}),
        ]:
            with Desktop(program) as desktop:
                seconds[name].append(desktop.launch(**variables))
                memory[name] = desktop.megabytes()
    empty, game = (statistics.median(times[1:]) for times in seconds.values())
    print(
        f"first frame: {game:.2f} s against {empty:.2f} s for an empty window ({game / empty:.2f} times)"
    )
    print(
        f"memory at the title: {memory['game']:.0f} MB against {memory['empty']:.0f} MB"
    )
    return memory["empty"]


def idle(desktop: Desktop) -> None:
    time.sleep(1)
    frames, used = desktop.screen()["frames"], desktop.processor_seconds()
    time.sleep(IDLE_SECONDS)
    share = (desktop.processor_seconds() - used) / IDLE_SECONDS
    print(
        f"waiting for the player: {share:.2%} of a core, {desktop.screen()['frames'] - frames} frames drawn"
    )


def play(program: Path, rounds: int, empty_memory: float) -> None:
    with Desktop(program, 'opponents: ("master", "master")') as desktop:
        desktop.launch("--seed", "1")
        desktop.click("title.play setup.start")
        idle(desktop)
        before = len(desktop.frame_times())
        for number in range(rounds):
            desktop.click("result.next-round" if number else "auto-play")
            print(
                f"memory after round {number + 1}: {desktop.megabytes() - empty_memory:+.0f} MB"
            )
        times = sorted(desktop.frame_times()[before:])
    print(
        f"own systems against two masters, over {len(times)} frames: mean {statistics.mean(times):.2f} ms,",
        f"median {statistics.median(times):.2f}, 99th percentile {times[len(times) * 99 // 100]:.2f},",
        f"slowest {times[-1]:.2f}; {sum(each >= 1 for each in times) / len(times):.1%} took 1 ms or more",
    )


def jump(program: Path) -> None:
    """Clicks far apart on the debugger's timeline."""
    with Desktop(program) as desktop:
        desktop.launch("--seed", "1", "watch")
        systems, shown = [], []
        for number in range(JUMPS):
            step = 4 + number * 17 % 29
            frames, started = len(desktop.frame_times()), time.perf_counter()
            desktop.click(f"step-{step}", wait=False)
            desktop.wait_for_text(f"{step} / ")
            shown.append(1000 * (time.perf_counter() - started))
            desktop.rest()
            systems.append(max(desktop.frame_times()[frames:]))
    print(
        f"a jump on the timeline: median {statistics.median(systems):.1f} ms in own systems, slowest {max(systems):.1f};",
        f"from the click to the new text, median {statistics.median(shown):.0f} ms, slowest {max(shown):.0f}",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="built with --features dev")
    parser.add_argument(
        "--rounds", type=int, default=3, choices=range(1, 501), metavar="1-500"
    )
    arguments = parser.parse_args()
    program = arguments.program.resolve()
    if not program.is_file():
        parser.error(f"there is no program at {program}")
    print(f"size: {program.stat().st_size / 1e6:.1f} MB")
    play(program, arguments.rounds, start_up(program))
    jump(program)


if __name__ == "__main__":
    main()
