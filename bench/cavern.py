#!/usr/bin/env python3
"""Prints the cycles of cavern's frames as it is played through, and fails if one comes late."""
import sys
import tempfile
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parent.parent)
from bench.techniques import number  # noqa: E402
from tests.cavern.playing import CAVES, COCO, COCO3, Machine, playing, routes_of  # noqa: E402
from tests.harness import run  # noqa: E402


def report(name: str, machine: Machine, folder: Path) -> bool:
    script = playing(machine, routes_of(machine))
    (folder / "input").write_text(script.text)
    holds = True
    for cave, fields in zip(CAVES, script.caves):
        profile = run("emu6809", "--headless", "--input", folder / "input", "--profile",
                      "--profile-from", fields.start, "--frames", fields.stop, machine.program)
        frames, rate, dropped, mean, worst = (number(pattern, profile.stdout) for pattern in (
            r"^(\d+) frames", r"frames at (\d+)", r"(\d+) dropped", r"mean +(\d+)",
            r"worst +(\d+)"))
        print(f"{name:8}{cave:8}{frames:8}{rate:10}{dropped:9}{mean:13}{worst:8}", flush=True)
        holds &= rate == 60 // machine.fields_a_frame and not dropped
        holds &= frames >= len(fields) // machine.fields_a_frame - 2
    return holds


if __name__ == "__main__":
    print(f"{'':16}{'frames':>8}{'a second':>10}{'dropped':>9}{'mean cycles':>13}{'worst':>8}")
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not all([report("CoCo 2", COCO, Path(scratch)),
                          report("CoCo 3", COCO3, Path(scratch))]))
