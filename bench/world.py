#!/usr/bin/env python3
"""Prints the scrolling world's figures, in exact cycles, and fails if one misses its goal."""
import sys
import tempfile
from pathlib import Path
from statistics import mean

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from bench.music import TUNE  # noqa: E402
from tests.harness import run  # noqa: E402
from tests.world import hills  # noqa: E402

SEEDS, FRAMES = (1, 2, 3), 500
VDG_FIELD, COCO3_FIELD = 14934, 29982


def play(folder: Path, mode: str, seeds: tuple[int, ...] = SEEDS, **macros: int) -> list[int]:
    """The cycles that each frame took, interrupts and all."""
    frames = []
    for seed in seeds:
        program = hills.build(folder, mode, seed, {"FRAMES": FRAMES, **macros})
        done = run("emu6809", "--headless", "--frames", 10 * FRAMES, "--log-access", "1DA:1",
                   program)
        moments = [int(line.split()[0]) for line in done.stderr.splitlines() if " write " in line]
        frames += [end - start for start, end in zip(moments[::2], moments[1::2])]
    assert len(frames) == len(seeds) * FRAMES
    return frames


def report(what: str, frames: list[int], most: int | None = None) -> bool:
    holds = most is None or max(frames) <= most
    goal = "" if most is None else f"  worst at most {most:,}{'' if holds else ', MISSED'}"
    print(f"{what:54}{mean(frames):8,.0f}{max(frames):8,}{goal}", flush=True)
    return holds


def report_step(folder: Path, what: str, dynosprite: int, **macros: int) -> bool:
    frames = play(folder, "320_16", SEEDS[:1], OBJECTS=0, STATUS=0, FIELDS=1, **macros)
    return report(f"CoCo 3, nothing but 4 {what} a frame", frames, dynosprite - 1)


def main(folder: Path) -> bool:
    (folder / "tune.mid").write_bytes(TUNE)
    run("snd6809", "tune.mid", "-o", "tune.h", cwd=folder)
    print(f"{'Cycles in a frame':54}{'mean':>8}{'worst':>8}")
    held = [report("CG6, 128x160, 6 objects, at 20 a second", play(folder, "cg6"), 3 * VDG_FIELD),
            report("CG3, 128x80, 6 objects, at 30", play(folder, "cg3"), 2 * VDG_FIELD),
            report("CoCo 3, 8 objects and a tune, at 30",
                   play(folder, "320_16", STATUS=0, HAS_MUSIC=1), 2 * COCO3_FIELD),
            report("  with 8 lines of status and no tune", play(folder, "320_16"))]
    frames = play(folder, "320_16", HAS_MUSIC=1)
    late = sum(cycles > 2 * COCO3_FIELD for cycles in frames)
    report(f"  with both: {late} of {len(frames):,} are late", frames)
    held += [report_step(folder, "pixels sideways", 10840, ACROSS=4),
             report_step(folder, "lines down or up", 13855, DOWN=4)]
    return all(held)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not main(Path(scratch)))
