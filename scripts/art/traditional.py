"""Write the Traditional Chinese language from the Simplified, in Taiwan's words.

Run it after changing a Chinese line or name, and then fonts.py if a character is new.
"""

import re
from pathlib import Path

import opencc

ASSETS = Path(__file__).resolve().parents[2] / "assets"
FOLDERS = ["rules", "bots", "themes", "scenarios", "zjh-rules", "zjh-bots"]
# What OpenCC gives, and what card players there say.
WORDS = {
    "扎金花": "炸金花",
    "紅桃": "紅心",
    "方片": "方塊",
    "大王": "大鬼",
    "小王": "小鬼",
    "雙王": "雙鬼",
    "大小王": "大小鬼",
    "型別": "類型",
    "迴圈叫": "循環叫",
    "巢狀超": "層數超",
    "畫素": "像素",
    "窗口": "視窗",
    "退出": "離開",
    "專用": "私人",
    "遮蔽": "封鎖",
    "埠轉發": "連接埠轉送",
    "和埠": "和連接埠",
    "口令": "密碼",
    "偵錯程式": "除錯器",
    "引數": "參數",
    "全角": "全形",
    "全屏": "全螢幕",
    "壓縮包": "壓縮檔",
    "區域網": "區域網路",
    "區域網路路": "區域網路",
    "復盤": "覆盤",
    "重新整理緩": "清空緩",
    "“": "「",
    "”": "」",
}
HEAD = """\
// Written by scripts/art/traditional.py.
(
    version: 1,
    name: "繁體中文",
    fallback: "zh",
    font: "fonts/text-tc.ttf",
    bold_font: "fonts/bold-tc.ttf",
"""


def traditional(text: str) -> str:
    converted: str = opencc.OpenCC("s2twp").convert(text)
    for mainland, taiwan in WORDS.items():
        converted = converted.replace(mainland, taiwan)
    return converted


def names() -> list[str]:
    """A line for each Chinese text of a built-in entry."""
    lines = []
    for folder in FOLDERS:
        for path in sorted((ASSETS / folder).glob("*.ron")):
            text = path.read_text(encoding="utf-8")
            # A kind of play has its names in its own file.
            text = text.partition("kinds: [")[0]
            for field, chinese in re.findall(r'(\w+): \{[^{}]*"zh": (".*?")', text):
                part = "" if field == "name" else f"/{field}"
                lines.append(f'        "{folder}/{path.stem}{part}": {chinese},\n')
    return lines


def main() -> None:
    simplified = (ASSETS / "languages/zh.ron").read_text(encoding="utf-8")
    words = simplified[simplified.index("    words: {") : simplified.rindex(")")]
    body = f"{words}    names: {{\n{''.join(names())}    }},\n)\n"
    target = ASSETS / "languages/zh-TW.ron"
    target.write_text(HEAD + traditional(body), encoding="utf-8")


if __name__ == "__main__":
    main()
