"""Rebuild assets/neon/. Run as `python -m neon` in scripts/art/."""

import argparse
from pathlib import Path

from . import (
    cards,
    controls,
    effects,
    icons,
    lettering,
    logo,
    music,
    portraits,
    scenery,
    sounds,
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--font",
        type=Path,
        help="npm's @expo-google-fonts/chakra-petch, to cut the font again",
    )
    font = parser.parse_args().font
    if font:
        lettering.cut_font(font)
    for part in (
        cards,
        controls,
        effects,
        icons,
        logo,
        portraits,
        scenery,
        sounds,
        music,
    ):
        part.build()


if __name__ == "__main__":
    main()
