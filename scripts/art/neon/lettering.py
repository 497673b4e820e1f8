"""Cut the theme's font, and turn its letters into paths."""

import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from fontTools.pens.boundsPen import BoundsPen  # type: ignore[import-untyped]
from fontTools.pens.svgPathPen import SVGPathPen  # type: ignore[import-untyped]
from fontTools.pens.transformPen import TransformPen  # type: ignore[import-untyped]
from fontTools.ttLib import TTFont  # type: ignore[import-untyped]

from .pen import OUT, short

FONT = OUT / "fonts" / "display.ttf"
CAP_HEIGHT = 700


def cut_font(package: Path) -> None:
    """Keep Latin-1 and the dashes, quotes and signs that sit among it."""
    FONT.parent.mkdir(parents=True, exist_ok=True)
    source = package / "700Bold" / "ChakraPetch_700Bold.ttf"
    command = [sys.executable, "-m", "fontTools.subset", str(source)]
    command += ["--unicodes=20-7e,a0-ff,2013,2014,2018,2019,201c,201d,2026,2212"]
    command += ["--layout-features=kern,tnum", "--name-IDs=*", "--notdef-outline"]
    subprocess.run([*command, "--no-hinting", f"--output-file={FONT}"], check=True)
    shutil.copyfile(package / "LICENSE_FONT", FONT.with_name("LICENSE-ChakraPetch.txt"))


@cache
def letter(character: str, x: float, top: float, height: float, widest: float) -> str:
    """The outline of a capital or digit, centred on `x` and squeezed to `widest`."""
    glyphs = TTFont(FONT).getGlyphSet()
    glyph = glyphs[TTFont(FONT)["cmap"].getBestCmap()[ord(character)]]
    bounds = BoundsPen(glyphs)
    glyph.draw(bounds)
    left, _, right, _ = bounds.bounds
    down = height / CAP_HEIGHT
    across = min(down, widest / (right - left))
    matrix = (across, 0, 0, -down, x - across * (left + right) / 2, top + height)
    pen = SVGPathPen(glyphs, short)
    glyph.draw(TransformPen(pen, matrix))
    return str(pen.getCommands())
