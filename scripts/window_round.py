#!/usr/bin/env python3
"""Opens the game on this desktop, plays a round by the real keyboard, and keeps screenshots and the log.

For Windows, macOS and X11. Needs `pip install pillow pynput`.
"""

import argparse
import json
import os
import subprocess
import time
from functools import partial
from pathlib import Path

from desktop import wait_for
from PIL import ImageGrab
from pynput.keyboard import Controller, Key


class Window:
    def __init__(self, program: Path, folder: Path) -> None:
        self.folder = folder
        self.probe = folder / "probe.json"
        (folder / "settings.ron").write_text("(version: 1, guide_offered: true)")
        with open(folder / "output.txt", "wb") as output:
            self.game = subprocess.Popen(
                [program, "--data-dir", folder, "--lang", "zh", "--seed", "1"],
                env={**os.environ, "DOUDIZHU_PROBE": str(self.probe)},
                stdout=output,
                stderr=output,
            )

    def rests_with(self, control: str) -> bool:
        if self.game.poll() is not None:
            raise SystemExit(f"the game ended with status {self.game.returncode}")
        try:
            screen = json.loads(self.probe.read_text("utf-8"))
        except OSError:
            # Not written yet; or, on Windows, being replaced just now.
            return False
        return control in screen["controls"] and not screen["busy"]

    def photograph(self, name: str) -> None:
        ImageGrab.grab().save(self.folder / f"{name}.png")

    def play(self) -> None:
        for control, name, key in [
            ("title.play", "1-title", Key.enter),
            ("setup.start", "2-setup", Key.enter),
            ("answer-3", "3-bidding", "3"),
            ("table.coach", "4-table", "g"),
            ("result.next-round", "5-result", Key.esc),
        ]:
            wait_for(partial(self.rests_with, control), 0.2)
            # The last frame may still be on its way to the screen.
            time.sleep(2)
            self.photograph(name)
            Controller().tap(key)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="built with --features dev")
    parser.add_argument("folder", type=Path, help="a new folder for what is kept")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True)
    window = Window(arguments.program.resolve(), arguments.folder.resolve())
    try:
        window.play()
    finally:
        window.photograph("last")
        window.game.terminate()


if __name__ == "__main__":
    main()
