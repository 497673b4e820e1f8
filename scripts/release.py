#!/usr/bin/env python3
"""Builds the release archive for this system: the program, its icon, desktop entry, completions, docs and licences."""

import argparse
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
COMPLETIONS = {
    "bash": "bash-completion/completions/doudizhu",
    "zsh": "zsh/site-functions/_doudizhu",
    "fish": "fish/vendor_completions.d/doudizhu.fish",
}

MOST_BYTES = 90 * 10**6


def output(*command: str | Path) -> str:
    return subprocess.run(
        command, cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8"
    ).stdout


def crate_licences(packages: list[dict[str, Any]]) -> str:
    """The licence of each crate in the program, with each distinct text given once."""
    tree = output(
        "cargo",
        "tree",
        "--locked",
        "--edges",
        "normal,no-proc-macro",
        "--prefix",
        "none",
    )
    linked = {" ".join(line.split()[:2]) for line in tree.splitlines()[1:]}
    names: list[str] = []
    users: dict[str, list[str]] = {}
    for package in packages:
        name = f"{package['name']} v{package['version']}"
        if name not in linked:
            continue
        names.append(
            f"{name}: {package['license']} ({package['repository'] or ', '.join(package['authors'])})"
        )
        for path in sorted(Path(package["manifest_path"]).parent.iterdir()):
            if path.is_file() and path.name.upper().startswith(
                ("LICEN", "COPYING", "NOTICE", "UNLICENSE")
            ):
                users.setdefault(path.read_text("utf-8", "replace").strip(), []).append(
                    name
                )
    texts = (
        f"{'=' * 80}\n{', '.join(crates)}\n\n{text}" for text, crates in users.items()
    )
    return (
        "\n\n".join(
            ["The program contains these Rust crates.", "\n".join(names), *texts]
        )
        + "\n"
    )


def place(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def lay_out(top: Path, program: Path, packages: list[dict[str, Any]]) -> None:
    """As in `~/.local` or `/usr/local`, so that unpacking it there installs it."""
    share, docs = top / "share", top / "share/doc/doudizhu"
    shutil.copy(program, place(top / "bin" / program.name))
    shutil.copy(
        ROOT / "assets/images/icon.png",
        place(share / "icons/hicolor/256x256/apps/doudizhu.png"),
    )
    shutil.copy(
        ROOT / "scripts/doudizhu.desktop",
        place(share / "applications/doudizhu.desktop"),
    )
    for shell, path in COMPLETIONS.items():
        place(share / path).write_text(output(program, "completions", shell), "utf-8")
    for pattern in [
        "README*",
        "LICENSE*",
        "docs/**/*.*",
        "assets/CREDITS.md",
        "assets/fonts/LICENSE*",
    ]:
        for file in ROOT.glob(pattern):
            shutil.copy(file, place(docs / file.relative_to(ROOT)))
    (docs / "LICENSE-CRATES").write_text(crate_licences(packages), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--program", type=Path, help="pack this program instead of building one"
    )
    given = parser.parse_args().program
    if given and not given.is_file():
        parser.error(f"there is no program at {given}")
    host = output("rustc", "--print", "host-tuple").strip()
    metadata = json.loads(
        output(
            "cargo",
            "metadata",
            "--locked",
            "--format-version",
            "1",
            "--filter-platform",
            host,
        )
    )
    target = Path(metadata["target_directory"])
    if not given:
        output("cargo", "build", "--profile", "dist", "--locked")
    program = (
        given.resolve()
        if given
        else target / "dist" / ("doudizhu.exe" if os.name == "nt" else "doudizhu")
    )
    if program.stat().st_size > MOST_BYTES:
        raise SystemExit(f"{program} is over the limit of {MOST_BYTES // 10**6} MB")
    name = "-".join([*output(program, "--version").split(), host])
    with tempfile.TemporaryDirectory() as scratch:
        lay_out(Path(scratch) / name, program, metadata["packages"])
        kind = "zip" if os.name == "nt" else "gztar"
        print(
            shutil.make_archive(str(place(target / "dist" / name)), kind, scratch, name)
        )


if __name__ == "__main__":
    main()
