"""Holds the manual, and the examples in --help, against the program."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from functools import cache
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "scripts"))
import manual

PAGES = {
    path.relative_to(ROOT).as_posix(): page
    for path, page in manual.read_pages(ROOT).items()
    # It names what is gone.
    if path.name != "CHANGELOG.md"
}
PLACEHOLDERS = {
    "A": "classic",
    "A,B,C": "classic,planner,expert",
    "B": "planner",
    "BOT": "classic",
    "COLUMN": "planner",
    "COMMAND": "arena",
    "HAND": "3456799",
    "N": "1",
    "NAME": "classic",
    "PRESET": "wild",
    "ROW": "classic",
}
# These take minutes or use the network. Only their flags and names are checked here.
NOT_RUN = {"bench", "campaign", "host", "join", "nearby"}
OPEN_THE_WINDOW = {None, "lab", "replay", "watch"}
SHORTER = {
    "arena": {"--deals": "2"},
    "tournament": {"--deals": "2"},
    "train": {
        "--games": "8",
        "--batch": "4",
        "--match-deals": "2",
        "--novice-runs": "1",
    },
}


def run(arguments, folder=None, text=""):
    hidden = {"DISPLAY", "WAYLAND_DISPLAY"}
    environment = {key: it for key, it in os.environ.items() if key not in hidden}
    # `python3` in a command is this one, which has the package and RLCard.
    environment["PATH"] = f"{Path(sys.executable).parent}:{environment['PATH']}"
    data = ["--data-dir", "data"] if folder else []
    return subprocess.run(
        [os.environ["DOUDIZHU"], "--lang", "en", *data, *arguments],
        cwd=folder,
        env=environment,
        input=text,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )


@cache
def helps(*command):
    """The help of a command and of those under it."""
    text = run([*command, "--help"]).stdout
    listed = re.search(r"^Commands:\n(.*?)\n\n", text, re.DOTALL | re.MULTILINE)
    found = {" ".join(command): text}
    for name in re.findall(r"^  (\S+)", listed[1] if listed else "", re.MULTILINE):
        if name != "help":
            found |= helps(*command, name)
    return found


def fault_of(line, folder):
    """Runs one command as a reader would, with any placeholders filled in."""
    piped = re.match(r"echo (.*) \| (.*)", line)
    text, line = piped.groups() if piped else ("", line)
    words = shlex.split(re.sub(r"[\[\]]| > .*", "", line))[1:]
    command = words[0] if words and not words[0].startswith("-") else None
    paths = {"FILE": "games/deal-000001-1.ron", "FOLDER": "checks"}
    paths["DIR"] = "my-mod" if command == "mod" else "games"
    paths["CODE"] = re.search(r'"code":"(.*?)"', (folder / "deals").read_text())[1]
    paths["…"] = "mine=python3 bot.py"
    words = [(PLACEHOLDERS | paths).get(word, word) for word in words]
    for flag, value in SHORTER.get(command, {}).items():
        if flag in words:
            del words[words.index(flag) : words.index(flag) + 2]
        words += [flag, value]
    is_a_mention = line.removeprefix("doudizhu ") in helps()
    if command in NOT_RUN or is_a_mention:
        words.append("--help")
    result = run(words, folder, text)
    if command in OPEN_THE_WINDOW and "no display" in result.stderr:
        return None
    if command == "check" and not result.stderr:
        # Its status is a verdict on the bot.
        return None
    return f"{line}: {result.stderr}" if result.returncode else None


@pytest.fixture
def folder(tmp_path):
    """What the commands take for granted: a checkout, some games, a bot and a saved position."""
    for name in ["assets", "examples"]:
        (tmp_path / name).symlink_to(ROOT / name)
    arena = "arena classic planner --deals 1 --record games --per-deal --json"
    (tmp_path / "deals").write_text(run(arena.split(), tmp_path).stdout)
    (tmp_path / "bot.py").write_text((ROOT / "examples/bot.py").read_text())
    (tmp_path / "checks").mkdir()
    shutil.copy(ROOT / "tests/formats/v1/check.ron", tmp_path / "checks")
    example = next(
        it for it in PAGES["docs/command-line.md"].tokens if it.info == "text"
    )
    (tmp_path / "game.txt").write_text(example.content, encoding="utf-8")
    return tmp_path


@pytest.mark.parametrize("name", sorted(PAGES))
def test_a_pages_commands_run_in_order(name, folder):
    faults = []
    for code in PAGES[name].parts():
        if code.type not in ("fence", "code_inline"):
            continue
        if saved := re.match(r"// (rules/family\.ron)\n", code.content):
            (folder / "my-mod" / saved[1]).write_text(code.content, encoding="utf-8")
        for line in code.content.replace("\\\n", " ").splitlines():
            if re.match(r"(echo .* \| )?doudizhu [^=]", line):
                faults.append(fault_of(line, folder))
    assert not any(faults), "\n".join(filter(None, faults))


def test_the_examples_in_the_help_run(folder):
    lines = re.findall(r"^  (doudizhu.{34})", helps()[""], re.MULTILINE)
    for text in helps().values():
        for example in re.findall(r"^Example: (.*)", text, re.MULTILINE):
            lines += example.split(" && ")
    lines = list(dict.fromkeys(line.strip() for line in lines))
    assert len(lines) > 25
    faults = [fault_of(line, folder) for line in lines]
    assert not any(faults), "\n".join(filter(None, faults))


def test_a_command_that_is_wrong_is_noticed(folder):
    for line in [
        "doudizhu arena classic nobody",
        "doudizhu bench nothing",
        "doudizhu --nothing",
    ]:
        assert fault_of(line, folder)


def test_the_command_line_page_has_every_subcommand_and_only_flags_that_exist():
    page = (ROOT / "docs/command-line.md").read_text(encoding="utf-8")
    assert [name for name in helps() if f"`{name}" not in page] == []
    flags = set(re.findall(r"--[a-z-]+", "".join(helps().values())))
    assert set(re.findall(r"--[a-z][a-z-]*", page)) - flags == {"--no-default-features"}


@pytest.mark.parametrize(
    ("page", "listed"),
    [
        ("bots.md", "bots"),
        ("rules.md", "rules"),
        ("rules.md", "zjh-rules"),
        ("measurements.md", "zjh-bots"),
    ],
)
def test_a_page_names_every_built_in_entry(page, listed):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    ids = [path.stem for path in (ROOT / "assets" / listed).glob("*.ron")]
    assert ids and [it for it in ids if f"`{it}`" not in text] == []


def test_every_page_and_picture_is_reached_and_every_link_in_the_download_works(
    tmp_path,
):
    manual.write(ROOT, tmp_path)
    for path in ROOT.glob("docs/**/*.*"):
        copy = tmp_path / path.relative_to(ROOT)
        assert copy.exists() or copy.with_suffix(".html").exists(), path

    class Attributes(HTMLParser):
        def __init__(self, path):
            super().__init__()
            self.found = []
            self.feed(path.read_text(encoding="utf-8"))

        def handle_starttag(self, tag, attrs):
            self.found += attrs

    pages = {path: Attributes(path).found for path in tmp_path.rglob("*.html")}
    for path, attributes in pages.items():
        for address in (
            urlsplit(it) for key, it in attributes if key in ("href", "src")
        ):
            target = (path.parent / (unquote(address.path) or path.name)).resolve()
            assert address.scheme or target.is_file(), (path, address)
            if address.fragment and not address.scheme:
                assert ("id", unquote(address.fragment)) in pages[target]


def test_a_broken_link_stops_the_download(tmp_path):
    (tmp_path / "README.md").write_text("# A\n[x](gone.md) [y](#b) [z](#a)")
    with pytest.raises(SystemExit, match=r"no file .*gone\.md\n.*no heading #b$"):
        manual.write(tmp_path, tmp_path / "out")
