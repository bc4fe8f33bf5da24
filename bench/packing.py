#!/usr/bin/env python3
"""Prints how small the examples' programs and art pack, and the cycles that unpack takes for them.

It fails if any takes more than CYCLE_LIMIT a byte. If there is a `zx0` command, that packs them
too, and none may be more than 2% and a byte larger than its result.
"""
import re
import shutil
import sys
import tempfile
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parent.parent)
from tests.harness import ROOT, run  # noqa: E402
from tests.packing.streams import packed  # noqa: E402
from tests.runtime.calling import MEMORY_START, call  # noqa: E402

CYCLE_LIMIT = 70
DESTINATION = 0xB000
EXAMPLES = ROOT / "examples"


def samples(folder: Path) -> dict[str, bytes]:
    found = {}
    for name in ("life", "rocks", "shoot", "elevators"):
        run("cc6809", EXAMPLES / f"{name}.c", "-o", folder / "program.bin")
        found[f"{name}.bin"] = (folder / "program.bin").read_bytes()
    for name in ("cave", "storeys", "chaser", "town3", "plane3"):
        header = (EXAMPLES / "demo_art" / f"{name}.h").read_text()
        found[f"{name}.h"] = bytes.fromhex("".join(re.findall(r"0x(\w\w)\b", header)))
    found["life.c"] = (EXAMPLES / "life.c").read_bytes()[:12000]
    return found


def rival_size(folder: Path, plain: bytes) -> int:
    (folder / "rival").write_bytes(plain)
    run("zx0", "-f", "rival", cwd=folder)
    return (folder / "rival.zx0").stat().st_size


def main(folder: Path) -> bool:
    holds, has_rival = True, shutil.which("zx0")
    print(f"{'':16}{'bytes':>8}{'packed':>8}{'cycles a byte':>15}{'     zx0' if has_rival else ''}")
    for name, plain in samples(folder).items():
        stream = packed(folder, plain)
        arguments = DESTINATION.to_bytes(2, "big") + MEMORY_START.to_bytes(2, "big")
        answer, = call(folder, [("_unpack", arguments)], memory=stream)
        assert int.from_bytes(answer.row[:2], "big") == DESTINATION + len(plain)
        line = f"{name:16}{len(plain):8}{len(stream):8}{answer.cycles / len(plain):15.1f}"
        holds &= answer.cycles <= CYCLE_LIMIT * len(plain)
        if has_rival:
            rival = rival_size(folder, plain)
            line += f"{rival:8}"
            holds &= len(stream) <= 1.02 * rival + 1
        print(line)
    return holds


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not main(Path(scratch)))
