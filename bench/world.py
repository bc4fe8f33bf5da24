#!/usr/bin/env python3
"""Prints the scrolling world's figures, in exact cycles, and fails if one misses its goal."""
import sys
import tempfile
from pathlib import Path
from statistics import mean

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from bench.games import laps, report  # noqa: E402
from bench.music import TUNE  # noqa: E402
from tests.harness import run  # noqa: E402
from tests.world import hills  # noqa: E402

SEEDS, FRAMES = (1, 2, 3), 500
VDG_FIELD, COCO3_FIELD = 14934, 29982


def play(folder: Path, mode: str, seeds: tuple[int, ...], **macros: int) -> list[int]:
    """The cycles that each frame took, interrupts and all."""
    frames = []
    for seed in seeds:
        program = hills.build(folder, mode, seed, FRAMES=FRAMES, **macros)
        done = run("emu6809", "--headless", "--frames", 10 * FRAMES, "--log-access", "1DA:1",
                   program)
        frames += laps([line for line in done.stderr.splitlines() if " write " in line])
    assert len(frames) == len(seeds) * FRAMES
    return frames


def report_frames(what: str, frames: list[int], most: int | None) -> bool:
    holds = report(f"{what}: worst frame", max(frames), most)
    report("  mean", mean(frames))
    return holds


def report_step(folder: Path, what: str, dynosprite: int, **macros: int) -> bool:
    frames = play(folder, "320_16", SEEDS[:1], OBJECTS=0, STATUS=0, FIELDS=1, **macros)
    return report_frames(f"CoCo 3, nothing but 4 {what} a frame", frames, dynosprite - 1)


def main(folder: Path) -> bool:
    (folder / "tune.mid").write_bytes(TUNE)
    run("snd6809", "tune.mid", "-o", "tune.h", cwd=folder)
    games = (("CG6, 128x160, 6 objects, at 20 a second", "cg6", 3 * VDG_FIELD, {}),
             ("CG3, 128x80, 6 objects, at 30", "cg3", 2 * VDG_FIELD, {}),
             ("CoCo 3, 8 objects, at 30 with a quarter over", "320_16", 2 * COCO3_FIELD * 3 // 4,
              {"STATUS": 0}),
             ("  with 8 lines of status", "320_16", None, {}))
    held = [report_frames(what, play(folder, mode, SEEDS, **macros), most)
            for what, mode, most, macros in games]
    frames = play(folder, "320_16", SEEDS, HAS_MUSIC=1)
    report_frames("  with those and a tune", frames, None)
    report(f"  frames too long for 30 a second, of {len(frames):,}",
           sum(cycles > 2 * COCO3_FIELD for cycles in frames))
    held += [report_step(folder, "pixels sideways", 10840, ACROSS=4),
             report_step(folder, "lines down or up", 13855, DOWN=4)]
    return all(held)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not main(Path(scratch)))
