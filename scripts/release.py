#!/usr/bin/env python3
"""Builds the download for this system: a Windows zip, a macOS app or a Linux archive."""

# The old Linux that the archive is built on has Python 3.8.
from __future__ import annotations

import argparse
import json
import os
import plistlib
import re
import shutil
import struct
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
COMPLETIONS = {
    "bash": "bash-completion/completions/doudizhu",
    "zsh": "zsh/site-functions/_doudizhu",
    "fish": "fish/vendor_completions.d/doudizhu.fish",
}

WINE_TARGET = "x86_64-pc-windows-gnu"
MOST_BYTES = 90 * 10**6
ICON = ROOT / "assets/images/icon.png"


def output(*command: str | Path) -> str:
    return subprocess.run(
        command, cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8"
    ).stdout


def crate_licences(packages: list[dict[str, Any]], target: str) -> str:
    """The licence of each crate in the program, with each distinct text given once."""
    tree = output(
        "cargo",
        "tree",
        "--locked",
        "--target",
        target,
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
        if name not in linked or package["source"] is None:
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


def lay_out_linux(top: Path, program: Path) -> Path:
    """As in `~/.local`, so that unpacking it there installs it. Returns the folder for the docs."""
    share = top / "share"
    shutil.copy(program, place(top / "bin/doudizhu"))
    shutil.copy(ICON, place(share / "icons/hicolor/256x256/apps/doudizhu.png"))
    entry = ROOT / "scripts/packaging/doudizhu.desktop"
    shutil.copy(entry, place(share / "applications" / entry.name))
    for shell, path in COMPLETIONS.items():
        place(share / path).write_text(output(program, "completions", shell), "utf-8")
    return share / "doc/doudizhu"


def lay_out_windows(top: Path, program: Path) -> Path:
    shutil.copy(program, place(top / "doudizhu.exe"))
    return top / "manual"


def lay_out_macos(top: Path, program: Path, version: str) -> Path:
    app = top / "Dou Dizhu.app"
    shutil.copy(program, place(app / "Contents/MacOS/doudizhu"))
    # An icon file is a list of tagged entries, and "ic08" is a PNG of 256 pixels.
    png = ICON.read_bytes()
    heads = struct.pack(">4sI4sI", b"icns", len(png) + 16, b"ic08", len(png) + 8)
    place(app / "Contents/Resources/doudizhu.icns").write_bytes(heads + png)
    details = {
        "CFBundleExecutable": "doudizhu",
        "CFBundleIconFile": "doudizhu",
        "CFBundleIdentifier": "game.doudizhu",
        "CFBundleName": "Dou Dizhu",
        "CFBundlePackageType": "APPL",
        "CFBundleShortVersionString": version,
        "CFBundleVersion": version,
        "LSApplicationCategoryType": "public.app-category.card-games",
        "NSBonjourServices": ["_doudizhu._tcp"],
        "NSHighResolutionCapable": True,
        "NSLocalNetworkUsageDescription": "To play with friends on your network.",
    }
    (app / "Contents/Info.plist").write_bytes(plistlib.dumps(details))
    if sys.platform == "darwin":
        output("codesign", "--force", "--sign", "-", app)
    return top / "manual"


def write_manual(docs: Path, tools: Path) -> None:
    """As web pages, since a player's computer has nothing that opens Markdown."""
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--upgrade"]
    output(*install, "--target", tools, "markdown-it-py>=3,<5")
    subprocess.run(
        [sys.executable, "-B", ROOT / "scripts/manual.py", docs],
        env={**os.environ, "PYTHONPATH": str(tools)},
        check=True,
    )


def build(target: str, host: str, folder: Path, for_old_linux: bool) -> Path:
    # Keeps Bevy's unused reflection out of the program. A `[patch]` would rebuild Bevy in every new checkout.
    command = [
        "build",
        "--release",
        "--config",
        'paths=["scripts/packaging/inventory"]',
    ]
    if target == WINE_TARGET or for_old_linux:
        # MinGW's linker drops no unused functions, and an old glibc takes no packed relocations.
        # Either would leave the program over the limit.
        command += ["--config", 'profile.release.lto="fat"']
        print(
            "The last step is a link of some minutes, which shows no progress.",
            flush=True,
        )
    if target == host:
        output("cargo", *command, "--locked")
    else:
        output(ROOT / "scripts/wine", *command)
        folder /= target
    return folder / "release" / ("doudizhu.exe" if "windows" in target else "doudizhu")


def check_glibc(program: Path, oldest: str) -> None:
    def numbers(version: str) -> list[int]:
        return [int(part) for part in version.split(".")]

    named = re.findall(r"GLIBC_([\d.]+)", output("objdump", "-T", program))
    needed = max(named, key=numbers)
    if numbers(needed) > numbers(oldest):
        raise SystemExit(f"{program} needs glibc {needed}, which is after {oldest}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--program", type=Path, help="pack this program instead of building one"
    )
    parser.add_argument(
        "--target",
        help=f"the system that --program was built for, or on Linux {WINE_TARGET} to build for Windows",
    )
    parser.add_argument("--glibc", help="refuse a program that needs a newer one")
    arguments = parser.parse_args()
    if arguments.program and not arguments.program.is_file():
        parser.error(f"there is no program at {arguments.program}")
    host = output("rustc", "--print", "host-tuple").strip()
    target = arguments.target or host
    if target not in (host, WINE_TARGET) and not arguments.program:
        parser.error(f"--target {target} needs --program")
    query = [
        "cargo",
        "metadata",
        "--locked",
        "--format-version",
        "1",
        "--filter-platform",
    ]
    metadata = json.loads(output(*query, target))
    packages, folder = metadata["packages"], Path(metadata["target_directory"])
    version = next(it["version"] for it in packages if it["name"] == "doudizhu")
    if arguments.program:
        program = arguments.program.resolve()
    else:
        program = build(target, host, folder, bool(arguments.glibc))
    if program.stat().st_size > MOST_BYTES:
        raise SystemExit(f"{program} is over the limit of {MOST_BYTES // 10**6} MB")
    if arguments.glibc:
        check_glibc(program, arguments.glibc)

    name = f"doudizhu-{version}-{target}"
    with tempfile.TemporaryDirectory() as scratch:
        top = Path(scratch) / name
        if "windows" in target:
            docs, kind = lay_out_windows(top, program), "zip"
        elif "apple" in target:
            docs, kind = lay_out_macos(top, program, version), "zip"
        else:
            docs, kind = lay_out_linux(top, program), "gztar"
        write_manual(docs, folder / "release-tools")
        (docs / "LICENSE-CRATES").write_text(crate_licences(packages, target), "utf-8")
        archive = place(folder / "dist" / name)
        print(shutil.make_archive(str(archive), kind, scratch, name))


if __name__ == "__main__":
    main()
