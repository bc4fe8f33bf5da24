#!/usr/bin/env python3
"""Checks the form of the given files, or of the whole tree. docs/testing.md lists the checks."""
import argparse
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatch
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from tests.layers import HOST_FOLDERS, objection  # noqa: E402

EXEMPTIONS = ROOT / "tests" / "lint-exempt.txt"

# On the 6809 side, includes point down this list. layers.py has the rules for the host.
TARGET_LAYERS = ("examples", "world", "cwriter", "colorlib", "runtime")

# The MSP430 has our sizes of int, long and pointers. Nothing of ours is padded.
TARGET_FLAGS = ("--target=msp430", "-fpack-struct", "-std=gnu11", "-ffreestanding", "-nostdinc",
                "-w", "-D__CC6809__", "-D__6809__", "-includeruntime/include/__clang.h")
CMOC_FLAGS = ["-Iruntime/cmoc/include", "-D_COCO_BASIC_", "-D_CMOC_MC6839_"]

# This check takes an enum constant for a variable, and so refuses a byte that counts up to one.
BYTE_COUNTERS = "--checks=-bugprone-too-small-loop-variable"

# With these, what passes also builds with clang and -Werror, and calls only what POSIX declares.
CLANGS_WARNINGS = "--checks=clang-diagnostic-*"

TYPE_CHECK = ("tsc", "--allowJs", "--checkJs", "--noEmit", "--strict", "--target", "es2020",
              "--moduleResolution", "node", "--skipLibCheck")
DEBIANS_NODE_MODULES = "/usr/share/nodejs"  # a Node.js from elsewhere does not look there

Command = list[str]


def output_of(*command: str) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


@cache
def tree() -> list[Path]:
    names = output_of("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    return sorted({Path(name) for name in names.split("\0") if Path(name).is_file()})


@cache
def exemptions() -> list[list[str]]:
    lines = EXEMPTIONS.read_text().splitlines()
    return [line.split()[:2] for line in lines if line and not line.startswith("#")]


def is_checked(file: Path, check: str) -> bool:
    return not any(fnmatch(str(file), pattern) and left_out in (check, "all")
                   for pattern, left_out in exemptions())


def includes(file: Path) -> list[str]:
    return re.findall(r'^\s*#\s*include\s*["<](.*?)[">]', file.read_text("latin-1"), re.MULTILINE)


def is_host_code(file: Path) -> bool:
    return (file.parts[0] in HOST_FOLDERS or file.stem.endswith("_host")
            or any(name.split("/")[0] in (*HOST_FOLDERS, "tests") for name in includes(file)))


@cache
def host_flags() -> list[str]:
    return output_of("make", "--silent", "--no-print-directory", "print-host-flags").split()


@cache
def target_header_folders() -> dict[str, Path]:
    return {file.name: file.parent for file in tree()
            if file.suffix == ".h" and file.parts[0] in TARGET_LAYERS[1:]
            and "cmoc" not in file.parts}


def machine_macro(file: Path) -> str:
    if "sim" in file.parts or file.parts[:2] == ("tests", "programs"):
        return "__SIM__"
    return "__COCO3__" if "coco3" in file.parts or file.stem == "shoot3" else "__COCO__"


def target_flags(file: Path) -> list[str]:
    folders = sorted({*target_header_folders().values(), Path("bench"), Path("runtime"), Path(".")})
    return [*TARGET_FLAGS, f"-D{machine_macro(file)}",
            *(CMOC_FLAGS if "cmoc" in file.parts else []),
            *(f"-I{folder}" for folder in folders)]


def tidy_command(file: Path) -> Command:
    command = ["clang-tidy", "--quiet", str(file)]
    if is_host_code(file):
        return [*command, CLANGS_WARNINGS, "--", *host_flags()]
    return [*command, BYTE_COUNTERS, "--", *target_flags(file)]


def target_objection(layer: str, header: str) -> str | None:
    other = target_header_folders().get(header, Path(header)).parts[0]
    above = TARGET_LAYERS[:TARGET_LAYERS.index(layer)]
    if other in ("tests", *HOST_FOLDERS, *above):
        return f"the include of {header} does not point down the layout"
    return None


def wrong_includes(file: Path) -> Iterator[str]:
    layer = file.parts[0]
    for header in includes(file):
        if layer in HOST_FOLDERS and (text := objection(str(file), header)):
            yield f"{file}: {text}"
        if layer in TARGET_LAYERS and (text := target_objection(layer, header)):
            yield f"{file}: {text}"


def is_script(file: Path, suffix: str, interpreter: bytes) -> bool:
    with open(file, "rb") as stream:
        first = stream.readline(100)
    return file.suffix == suffix or bool(re.match(rb"#!.*" + interpreter, first))


def type_checks(scripts: list[Path]) -> Iterator[Command]:
    """The JavaScript of a folder is one program, with the declarations that lie beside it."""
    for folder in sorted({file.parent for file in scripts if is_checked(file, "tsc")}):
        yield [*TYPE_CHECK, *(str(file) for file in tree() if file.parent == folder
                              and file.name.endswith((".js", ".d.ts")) and is_checked(file, "tsc"))]


def commands(files: list[Path], c_files: list[Path]) -> Iterator[Command]:
    python = [file for file in files if is_script(file, ".py", b"python")]
    typed = [file for file in python if not file.match("test_*.py")]
    shell = [file for file in files if is_script(file, ".sh", rb"\b(ba)?sh\b")]
    javascript = [file for file in files if file.suffix == ".js"]
    mypy = ["mypy", "--strict", "--explicit-package-bases", "--scripts-are-modules"]
    for command, subjects in ((mypy, typed), (["flake8"], python), (["shellcheck"], shell),
                              (["eslint", "--format=unix"], javascript),
                              (["clang-format", "--dry-run", "--Werror"], c_files)):
        if names := [str(file) for file in subjects if is_checked(file, command[0])]:
            yield command + names
    yield from type_checks(javascript)
    for file in c_files:
        if file.suffix == ".c" and is_checked(file, "clang-tidy"):
            yield tidy_command(file)


def complaint(command: Command) -> str:
    if not shutil.which(command[0]):
        return f"{command[0]} is not installed"
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                          errors="replace", env={"NODE_PATH": DEBIANS_NODE_MODULES, **os.environ})
    return done.stdout.rstrip() or f"{command[0]} failed" if done.returncode else ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="a file or a folder")
    parser.add_argument("--fix", action="store_true", help="lay out the C files first")
    arguments = parser.parse_args()
    paths = [path.resolve() for path in arguments.paths] or [ROOT]
    os.chdir(ROOT)
    files = [file for file in tree() if any((ROOT / file).is_relative_to(path) for path in paths)]
    c_files = [file for file in files if file.suffix in (".c", ".h")]
    laid_out = [str(file) for file in c_files if is_checked(file, "clang-format")]
    if arguments.fix and laid_out:
        output_of("clang-format", "-i", *laid_out)

    complaints = [text for file in c_files for text in wrong_includes(file)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        complaints += filter(None, pool.map(complaint, commands(files, c_files)))
    print(*complaints, f"{len(files)} files, {len(complaints)} complaints", sep="\n")
    return int(bool(complaints) or not files)


if __name__ == "__main__":
    sys.exit(main())
