"""Cut the game's fonts down to the characters that it can show.

The folders are those of the npm packages under @expo-google-fonts.
"""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path

OUT = Path(__file__).resolve().parents[2] / "assets" / "fonts"
ASCII = set(range(0x20, 0x7F))
SYMBOLS = "×÷±−≈≤≥·•…✓♠♥♣♦★☆●○▲▼◀▶"
BLOCKS = [
    (0x00A0, 0x017F),  # Latin-1 and Latin Extended-A
    (0x2000, 0x206F),  # general punctuation
    (0x2190, 0x21FF),  # arrows
    (0x3000, 0x301F),  # CJK punctuation
    (0xFF00, 0xFF60),  # full-width forms
    (0xFFE0, 0xFFE6),  # full-width signs
]


def interface_characters() -> set[int]:
    """The Latin letters and the symbols."""
    points = ASCII | set(map(ord, SYMBOLS))
    for first, last in BLOCKS:
        points.update(range(first, last + 1))
    return points


def encoded_in(encoding: str, rows: range) -> set[int]:
    """The characters whose first byte in this two-byte encoding is among `rows`."""
    pairs = (bytes([row, cell]) for row in rows for cell in range(0x40, 0xFF))
    return {ord(it) for pair in pairs for it in pair.decode(encoding, errors="ignore")}


def cut_traditional(noto: Path) -> None:
    """Big5's everyday characters for names and chat; in bold, those of our lines."""
    lines = (OUT.parent / "languages/zh-TW.ron").read_text(encoding="utf-8")
    used = interface_characters() | set(map(ord, lines))
    everyday = encoded_in("big5", range(0xA4, 0xC7))
    subset(noto / "500Medium/NotoSansTC_500Medium.ttf", "text-tc.ttf", used | everyday)
    subset(noto / "700Bold/NotoSansTC_700Bold.ttf", "bold-tc.ttf", used)
    shutil.copyfile(noto / "LICENSE_FONT", OUT / "LICENSE-NotoSansTC.txt")


def subset(source: Path, name: str, points: set[int]) -> None:
    """Write the glyphs of `points` to the font `name`, keeping its notices."""
    subprocess.run(
        [
            sys.executable,
            "-m",
            "fontTools.subset",
            source,
            "--unicodes=" + ",".join(f"{point:x}" for point in sorted(points)),
            "--layout-features=kern,ccmp,mark,tnum",
            "--name-IDs=*",
            "--notdef-outline",
            "--no-hinting",
            f"--output-file={OUT / name}",
        ],
        check=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("noto_sans_sc", type=Path)
    parser.add_argument("noto_sans_tc", type=Path)
    parser.add_argument("roboto_slab", type=Path)
    parser.add_argument("ma_shan_zheng", type=Path)
    args = parser.parse_args()
    noto, slab = args.noto_sans_sc, args.roboto_slab
    OUT.mkdir(parents=True, exist_ok=True)
    cut_traditional(args.noto_sans_tc)
    points = interface_characters() | encoded_in("gb2312", range(0xA1, 0xF8))
    subset(noto / "500Medium/NotoSansSC_500Medium.ttf", "text.ttf", points)
    subset(noto / "700Bold/NotoSansSC_700Bold.ttf", "bold.ttf", points)
    subset(slab / "700Bold/RobotoSlab_700Bold.ttf", "ranks.ttf", ASCII)
    for folder, family in [
        (noto, "NotoSansSC"),
        (slab, "RobotoSlab"),
        (args.ma_shan_zheng, "MaShanZheng"),
    ]:
        shutil.copyfile(folder / "LICENSE_FONT", OUT / f"LICENSE-{family}.txt")


if __name__ == "__main__":
    main()
