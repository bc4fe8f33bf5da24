#!/usr/bin/env python3
"""Checks what the debugger shows of generated programs at -O2 and -Os against their -O0 builds.

It also checks that -g changes no byte. `--keep FOLDER` leaves the last program's files there.
"""
import argparse
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Sequence

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from tests.harness import BUILD, TOOLS, run  # noqa: E402
from tests.loops.fuzz import GENERATORS, write_parts  # noqa: E402
from tests.referee.csmith import INCLUDES  # noqa: E402

OPTIMIZED = ("-O2", "-Os")
MOST_CYCLES = 40_000_000  # at -O0; Csmith's programs need not end


def write_program(kind: str, seed: int, folder: Path) -> list[str]:
    """Returns what to give the compiler."""
    if kind == "csmith":
        (folder / "part0.c").write_text(run(TOOLS / "csmith-case", seed).stdout)
        return ["part0.c", *INCLUDES]
    return write_parts(kind, seed, folder)


def compare(folder: Path, arguments: Sequence[object], totals: Counter[str],
            checks_bytes: bool = True) -> list[str]:
    """Returns what is wrong with a program for the sim machine, and adds to the counts."""
    def build(*flags: object) -> None:
        run("cc6809", "--target=sim", "-w", *flags, *arguments, cwd=folder)

    build("-g", "-O0", "-o", "O0.elf")
    plain = run("emu6809", "--max-cycles", MOST_CYCLES, "O0.elf", cwd=folder, status=None)
    if "--max-cycles" in plain.stderr:
        return []
    found = []
    for level in OPTIMIZED:
        build("-g", level, "-o", f"{level[1:]}.elf")
        if checks_bytes:
            build(level, "-o", "bare.elf")
            if loaded(folder / "bare.elf") != loaded(folder / f"{level[1:]}.elf"):
                found.append(f"-g changes the code at {level}")
    done = run(BUILD / "tests" / "compare-values", "O0.elf", "O2.elf", "Os.elf", cwd=folder,
               status=None)
    totals["programs"] += 1
    for number, name in re.findall(r"(\d+) (looks|values)", done.stdout):
        totals[name] += int(number)
    return found + [done.stdout + done.stderr] * bool(done.returncode)


def loaded(program: Path) -> list[tuple[bytes, bytes]]:
    """The physical address and the bytes of each segment."""
    data = program.read_bytes()

    def number(at: int, size: int = 4) -> int:
        return int.from_bytes(data[at:at + size], "big")

    headers = [number(28) + index * number(42, 2) for index in range(number(44, 2))]
    return [(data[at + 12:at + 16], data[number(at + 4):][:number(at + 16)]) for at in headers]


def main(options: argparse.Namespace, folder: Path) -> int:
    totals: Counter[str] = Counter()
    for seed in range(options.first, options.last + 1):
        arguments = [*write_program(options.kind, seed, folder), *options.flag]
        found = compare(folder, arguments, totals)
        totals["failed"] += bool(found)
        for fault in found:
            print(f"seed {seed}: {fault}", flush=True)
    print(f"{options.kind}:", ", ".join(f"{count} {name}" for name, count in totals.items()))
    return int(totals["failed"] > 0)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=[*GENERATORS, "csmith"])
    parser.add_argument("first", type=int, help="the first seed")
    parser.add_argument("last", type=int, help="the last seed")
    parser.add_argument("--flag", action="append", default=[], help="as in --flag=-mcpu=6309")
    parser.add_argument("--keep", type=Path, metavar="FOLDER")
    with tempfile.TemporaryDirectory() as scratch:
        chosen = parser.parse_args()
        sys.exit(main(chosen, chosen.keep or Path(scratch)))
