#!/usr/bin/env python3
"""Writes the manual into a folder as web pages, with every file that they link to. Fails on a broken link."""

from __future__ import annotations

import argparse
import html
import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token

ROOT = Path(__file__).resolve().parent.parent
FIRST_PAGES = ["README.md", "README.zh.md", "CHANGELOG.md"]
MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
FRAME = """<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
:root {{ color-scheme: light dark; font: 16px/1.6 system-ui, "Microsoft YaHei", sans-serif }}
body {{ max-width: 58rem; margin: 2rem auto; padding: 0 1rem }}
img {{ max-width: 100% }}
table {{ border-collapse: collapse; margin: 1rem 0 }}
th, td {{ border: 1px solid #8886; padding: .3rem .7rem; text-align: left; vertical-align: top }}
pre, code {{ background: #8882; border-radius: 4px; font-family: ui-monospace, Consolas, monospace }}
pre {{ padding: .7rem; overflow-x: auto }}
pre code {{ background: none }}
</style>
{body}"""


@dataclass
class Link:
    token: Token
    attribute: str
    target: Path
    anchor: str


class Page:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.tokens = MARKDOWN.parse(path.read_text("utf-8"))
        self.headings: dict[str, str] = {}
        for opening, inline in zip(self.tokens, self.tokens[1:]):
            if opening.type == "heading_open":
                text = "".join(part.content for part in inline.children or [])
                # As GitHub makes them, so that one link serves there and here.
                anchor = re.sub(r"[^\w\- ]", "", text.lower()).replace(" ", "-")
                opening.attrSet("id", anchor)
                self.headings.setdefault(anchor, text)

    def parts(self) -> Iterator[Token]:
        for token in self.tokens:
            yield from token.children or [token]

    def links(self) -> Iterator[Link]:
        """Those to the project's own files."""
        for token in self.parts():
            for attribute in {"href", "src"} & token.attrs.keys():
                address = urlsplit(str(token.attrs[attribute]))
                if not address.scheme:
                    target = self.path.parent / (unquote(address.path) or self.path)
                    anchor = unquote(address.fragment)
                    yield Link(token, attribute, target.resolve(), anchor)

    def as_html(self) -> str:
        for link in self.links():
            address = str(link.token.attrs[link.attribute])
            link.token.attrSet(link.attribute, re.sub(r"\.md(?=#|$)", ".html", address))
        return FRAME.format(
            language="zh-Hans" if "zh" in re.split(r"\W", str(self.path)) else "en",
            title=html.escape(next(iter(self.headings.values()))),
            body=MARKDOWN.renderer.render(self.tokens, MARKDOWN.options, {}),
        )


def read_pages(root: Path) -> dict[Path, Page]:
    """Every page that a reader can reach from the first ones."""
    pages: dict[Path, Page] = {}
    waiting = [root / name for name in FIRST_PAGES]
    while waiting:
        path = waiting.pop()
        if path.suffix == ".md" and path.is_file() and path not in pages:
            pages[path] = Page(path)
            waiting += [link.target for link in pages[path].links()]
    return pages


def broken_links(pages: dict[Path, Page]) -> Iterator[str]:
    for page in pages.values():
        for link in page.links():
            headings = pages[link.target].headings if link.target in pages else {}
            if not link.target.is_file():
                yield f"{page.path}: there is no file {link.target}"
            elif link.anchor and link.anchor not in headings:
                yield f"{page.path}: {link.target.name} has no heading #{link.anchor}"


def write(root: Path, folder: Path) -> None:
    pages = read_pages(root)
    if broken := list(broken_links(pages)):
        raise SystemExit("\n".join(broken))
    linked = {link.target for page in pages.values() for link in page.links()}
    for path in linked | pages.keys():
        copy = folder / path.relative_to(root)
        copy.parent.mkdir(parents=True, exist_ok=True)
        if path in pages:
            copy.with_suffix(".html").write_text(pages[path].as_html(), "utf-8")
        else:
            shutil.copy(path, copy)
    # The pages give commands that run these.
    shutil.copytree(root / "examples", folder / "examples", dirs_exist_ok=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    write(ROOT, parser.parse_args().folder)
