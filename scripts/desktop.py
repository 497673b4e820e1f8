"""The game in a real window on a private Xvfb display, driven through its probe file."""

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

PATIENCE_SECONDS = 180


def wait_for(condition: Callable[[], object], pause: float = 0.01) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("the game did not get there")
        time.sleep(pause)


class Desktop:
    def __init__(
        self, program: Path, settings: str = "", size: str = "1400x900"
    ) -> None:
        self.program = program
        self.scratch = tempfile.TemporaryDirectory()
        self.folder = Path(self.scratch.name)
        (self.folder / "settings.ron").write_text(
            f"(version: 1, guide_offered: true, {settings})"
        )
        options = f"-displayfd 1 -screen 0 {size}x24 -nolisten tcp -noreset -nocursor -fbdir".split()
        self.server = subprocess.Popen(
            ["Xvfb", *options, self.folder], stdout=subprocess.PIPE, text=True
        )
        assert self.server.stdout
        self.environment = {
            # On a computer with no graphics card, this spares the search for one.
            "WGPU_BACKEND": "vulkan",
            **os.environ,
            "DISPLAY": ":" + self.server.stdout.readline().strip(),
        }
        self.environment.pop("WAYLAND_DISPLAY", None)
        self.game: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for process in filter(None, [self.game, self.server]):
            process.terminate()
            process.wait()
        self.scratch.cleanup()

    def launch(self, *arguments: str, **variables: str) -> float:
        """Returns the seconds until something is on the screen."""
        started = time.perf_counter()
        self.game = subprocess.Popen(
            [self.program, "--data-dir", self.folder, *arguments],
            env={
                **self.environment,
                "DOUDIZHU_PROBE": str(self.folder / "probe.json"),
                **variables,
            },
            cwd=self.folder,
            stderr=subprocess.DEVNULL,
        )
        wait_for(self.is_lit, 0.002)
        seconds = time.perf_counter() - started
        self.rest()
        self.xdotool("search --class doudizhu windowfocus")
        return seconds

    def is_lit(self) -> bool:
        with open(self.folder / "Xvfb_screen0", "rb") as screen:
            screen.seek(os.fstat(screen.fileno()).st_size // 8)
            pixels = screen.read(1 << 14)
        # The fourth byte of a pixel is no colour, but where pixels start is not known.
        return sum(any(pixels[start::4]) for start in range(4)) > 1

    def xdotool(self, arguments: str) -> None:
        subprocess.run(
            ["xdotool", *arguments.split()], env=self.environment, check=True
        )

    def screen(self) -> dict[str, Any]:
        path = self.folder / "probe.json"
        return dict(json.loads(path.read_text())) if path.exists() else {}

    def enabled(self, control: str) -> bool:
        return bool(self.screen()["controls"].get(control, {}).get("enabled"))

    def rest(self, presses: int = 0) -> None:
        wait_for(
            lambda: (
                (screen := self.screen())
                and screen["presses"] >= presses
                and not screen["busy"]
            )
        )

    def wait_for_text(self, start: str) -> None:
        wait_for(
            lambda: any(it.startswith(start) for it in self.screen()["text"]), 0.001
        )

    def click(self, controls: str, wait: bool = True) -> None:
        for control in controls.split():
            screen = self.screen()
            self.xdotool(
                "mousemove {x} {y} click 1".format(**screen["controls"][control])
            )
            if wait:
                self.rest(screen["presses"] + 1)

    def frame_times(self) -> list[float]:
        return [
            float(line) for line in (self.folder / "probe.times").read_text().split()
        ]

    def megabytes(self, field: str = "VmRSS") -> float:
        assert self.game
        lines = Path(f"/proc/{self.game.pid}/status").read_text().splitlines()
        return (
            next(int(line.split()[1]) for line in lines if line.startswith(field))
            * 1024
            / 1e6
        )

    def processor_seconds(self) -> float:
        assert self.game
        threads = Path(f"/proc/{self.game.pid}/task").iterdir()
        return (
            sum(
                int((thread / "schedstat").read_text().split()[0]) for thread in threads
            )
            / 1e9
        )
