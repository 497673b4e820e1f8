#!/usr/bin/env python3
"""Measures what a skin of very large pictures costs: 54 faces of 2000×2800 and an 8K table.

Linux only; needs Xvfb, xdotool and ImageMagick.
"""

import argparse
import subprocess
import tempfile
import time
from pathlib import Path

from desktop import Desktop, wait_for

CARDS = [rank + suit for rank in "A23456789TJQK" for suit in "SHCD"] + ["B", "R"]
THEME = '(table: (image: "table.jpg"), cards: (deck: (files: "cards")))'
SAVES = 5


def make_skin(folder: Path) -> None:
    def paint(size: str, name: str) -> bytes:
        clouds = ["-seed", "1", "-size", "500x700", "plasma:", "-resize", f"{size}!"]
        subprocess.run(["convert", *clouds, "-depth", "8", folder / name], check=True)
        return (folder / name).read_bytes()

    for name in ["cards", "themes", "languages"]:
        (folder / name).mkdir()
    paint("7680x4320", "table.jpg")
    face = paint("2000x2800", "cards/R.png")
    for card in CARDS:
        # No two files are the same, so that none can stand in for another.
        (folder / f"cards/{card}.png").write_bytes(face + card.encode())
    (folder / "mod.ron").write_text('(version: 1, name: "Big")')
    (folder / "themes/felt.ron").write_text(THEME)


def play(desktop: Desktop, *arguments: str) -> tuple[float, float, float]:
    """Returns the slowest frame, and the memory after a round and at its peak."""
    desktop.launch("--seed", "1", "--lang", "en", *arguments)
    desktop.click("title.play setup.start auto-play")
    return max(desktop.frame_times()), desktop.megabytes(), desktop.megabytes("VmHWM")


def seconds_to_show_a_save(desktop: Desktop, skin: Path, number: int) -> float:
    started = time.perf_counter()
    line = f'(words: {{"result.next-round": "Saved {number}"}})'
    (skin / "languages/en.ron").write_text(line)
    desktop.wait_for_text(f"Saved {number}")
    return time.perf_counter() - started


def seconds_to_show_a_picture(desktop: Desktop, skin: Path, picture: Path) -> float:
    def corner() -> bytes:
        with open(desktop.folder / "Xvfb_screen0", "rb") as screen:
            screen.seek(300 * 1400 * 4)
            return screen.read(1 << 14)

    before, started = corner(), time.perf_counter()
    picture.rename(skin / "table.jpg")
    wait_for(lambda: corner() != before)
    desktop.rest()
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="an optimised build")
    program = parser.parse_args().program.resolve()
    with Desktop(program, "animation_speed: 400") as desktop:
        plain = play(desktop)
    with tempfile.TemporaryDirectory() as scratch:
        skin, flipped = Path(scratch) / "big", Path(scratch) / "flipped.jpg"
        skin.mkdir()
        make_skin(skin)
        subprocess.run(["convert", skin / "table.jpg", "-flip", flipped], check=True)
        with Desktop(program, "animation_speed: 400") as desktop:
            big = play(desktop, "--mod", str(skin))
            words = max(seconds_to_show_a_save(desktop, skin, n) for n in range(SAVES))
            picture = seconds_to_show_a_picture(desktop, skin, flipped)
        started = time.perf_counter()
        classify = [str(program), "classify", "33", "--mod", str(skin)]
        subprocess.run(classify, check=True, capture_output=True)
        seconds = time.perf_counter() - started
    print(f"slowest frame in own systems: {big[0]:.0f} ms against {plain[0]:.0f}")
    print(f"memory: {big[1] - plain[1]:+.0f} MB, at the peak {big[2] - plain[2]:+.0f}")
    print(f"a saved line shows after {words:.2f} s at most")
    print(f"a saved 8K table shows after {picture:.2f} s")
    print(f"classify with the skin: {seconds:.2f} s")


if __name__ == "__main__":
    main()
