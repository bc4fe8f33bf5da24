#!/usr/bin/env python3
"""Checks generated programs against the host's gcc.

For a seed that fails, `tests/loops/generate.py SEED`, `longs.py` or `fields.py` prints the program.
"""
import argparse
import random
import re
import sys
import tempfile
from pathlib import Path
from typing import Callable, Sequence

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from tests.harness import MAX_CYCLES, run  # noqa: E402
from tests.loops import fields, generate, longs  # noqa: E402
from tests.variants import add_variant_options, variant_flags  # noqa: E402

GENERATORS: dict[str, Callable[[int], str]] = {
    "loops": generate.program, "longs": longs.program, "fields": fields.program}


def distorted(profile: str, seed: int) -> str:
    """A profile in which each line of C has lost its cycles, or has many times as many."""
    def distort(cost: re.Match[str]) -> str:
        factor = random.Random(f"{seed} {cost[2]}").choice((0, 0, 1, 1, 100, 10000))
        return f"{cost[1]} {cost[2]} {int(cost[3]) * factor}"
    return re.sub(r"(?m)^(0x\w+) (\d+) (\d+)$", distort, profile)


def write_parts(kind: str, seed: int, folder: Path) -> list[str]:
    """Returns the names of a generated program's files."""
    sources = []
    for number, text in enumerate(GENERATORS[kind](seed).split(fields.FILE_BREAK)):
        sources.append(f"part{number}.c")
        (folder / sources[-1]).write_text(text)
    return sources


def faults(kind: str, seed: int, folder: Path, flags: Sequence[object] = ()) -> list[str]:
    """What is wrong with the program at each level, and with a true or a false profile."""
    sources = write_parts(kind, seed, folder)
    run("gcc", "-w", "-fwrapv", "-fsigned-char", *sources, "-o", "host", cwd=folder)
    expected = run(folder / "host").stdout.split()
    found = []
    profile = folder / "loops.prof"
    for level in ("-O2", "-Os", f"-fprofile-use={profile}"):
        saving = ("--callgrind", profile) if level == "-O2" else ()
        try:
            run("cc6809", "--target=sim", "-w", level, *flags, *sources, "-o", "loops.elf",
                cwd=folder)
            got = run("emu6809", "--max-cycles", MAX_CYCLES // 10, *saving, "loops.elf",
                      cwd=folder)
            if saving and seed % 2:
                profile.write_text(distorted(profile.read_text(), seed))
        except AssertionError as error:
            found.append(f"seed {seed} {level}: {error}")
            continue
        found += [f"seed {seed} {level}: f{number} gives {ours}, not {theirs}"
                  for number, (ours, theirs)
                  in enumerate(zip(got.stdout.split(), expected, strict=True)) if ours != theirs]
    return found


def main(kind: str, first: int, last: int, flags: Sequence[object]) -> int:
    failed = 0
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(first, last + 1):
            found = faults(kind, seed, Path(folder), flags)
            failed += bool(found)
            for fault in found:
                print(fault, flush=True)
    print(f"{last + 1 - first} programs of {kind}, {failed} failed")
    return int(failed > 0)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=GENERATORS)
    parser.add_argument("first", type=int, help="the first seed")
    parser.add_argument("last", type=int, help="the last seed")
    add_variant_options(parser)
    options = parser.parse_args()
    sys.exit(main(options.kind, options.first, options.last, variant_flags(options)))
