"""Render svg/ to assets/images/, with rsvg-convert and ImageMagick.

Every drawing may use the gradients and shapes of svg/parts.svg, which is spliced
into it here. Drawings under svg/tables/ become JPEGs and the others PNGs.
"""

import argparse
import subprocess
from pathlib import Path

import numpy as np

SOURCES = Path(__file__).resolve().parent / "svg"
PARTS = SOURCES / "parts.svg"
OUT = SOURCES.parents[2] / "assets" / "images"
BACKDROP_WIDTH, BACKDROP_HEIGHT = 2560, 1440


def pipe(command: list[str], data: bytes) -> bytes:
    result = subprocess.run(command, input=data, stdout=subprocess.PIPE, check=True)
    return result.stdout


def rasterise(source: Path) -> bytes:
    head, body = source.read_text(encoding="utf-8").split(">", 1)
    parts = PARTS.read_text(encoding="utf-8")
    return pipe(["rsvg-convert"], f"{head}>{parts}{body}".encode())


def write_backdrop(png: bytes, target: Path) -> None:
    """Add a fine grain, which keeps dark gradients from banding."""
    raw = pipe(["convert", "png:-", "-depth", "8", "rgb:-"], png)
    pixels = np.frombuffer(raw, np.uint8).reshape(BACKDROP_HEIGHT, BACKDROP_WIDTH, 3)
    grain = np.random.default_rng(0).normal(0, 1.6, (*pixels.shape[:2], 1))
    grainy = np.clip(np.rint(pixels + grain), 0, 255).astype(np.uint8)
    size = f"{BACKDROP_WIDTH}x{BACKDROP_HEIGHT}"
    read = ["convert", "-size", size, "-depth", "8", "rgb:-"]
    write = ["-sampling-factor", "1x1", "-quality", "89", str(target)]
    pipe(read + write, grainy.tobytes())


def write_sprite(png: bytes, target: Path) -> None:
    """Keep white shapes white where transparent, or filtering greys their edges."""
    raw = pipe(["convert", "png:-", "-depth", "8", "rgba:-"], png)
    pixels = np.frombuffer(raw, np.uint8).reshape(-1, 4)
    is_white = (pixels[pixels[:, 3] > 0, :3] > 240).all()
    whiten = ["-channel", "RGB", "-evaluate", "set", "100%", "+channel"]
    options = whiten if is_white else []
    pipe(["convert", "png:-", *options, "-strip", f"PNG32:{target}"], png)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefixes", nargs="*", help="only these, such as cards/joker")
    prefixes = tuple(parser.parse_args().prefixes or [""])
    for source in sorted(SOURCES.rglob("*.svg")):
        name = source.relative_to(SOURCES)
        if source == PARTS or not name.as_posix().startswith(prefixes):
            continue
        target = OUT / name
        target.parent.mkdir(parents=True, exist_ok=True)
        if name.parts[0] == "tables":
            write_backdrop(rasterise(source), target.with_suffix(".jpg"))
        else:
            write_sprite(rasterise(source), target.with_suffix(".png"))


if __name__ == "__main__":
    main()
