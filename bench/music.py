#!/usr/bin/env python3
"""Prints the share of the CPU that music takes, and fails if a CoCo 3's misses its goal.

The share is the work that a program no longer gets done, so it includes every interrupt."""
import sys
import tempfile
from functools import cache
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from tests.harness import run  # noqa: E402
from tests.music import midi  # noqa: E402

SOURCE = Path(__file__).resolve().parent / "games" / "music.c"
PLAY = "play_music(TUNE_TUNE, MUSIC_LOOP)"
SAMPLES = "if (!sample_playing()) play_sample(BEEP_SAMPLE)"
FAR = ("int block = take_blocks(1);"
       "memcpy(map_block(block), BEEP_SAMPLE, sizeof BEEP_SAMPLE)")

# Four parts at 150 beats a minute. The melody has no rest, and goes from C5 to C6 in sixteenths.
TUNE = midi.song(
    midi.tempo(0, 150), midi.line([72, 76, 79, 84, 83, 79, 77, 74] * 4, 0.25),
    midi.line([48, 55, 52, 55, 43, 50, 47, 50] * 2, 0.5, 2), midi.line([64, 67, 65, 62] * 2, 1, 3),
    midi.line([36, 42, 38, 42] * 4, 0.5, 10))
FIELDS = 192


def work(folder: Path, flags: tuple[str, ...], play: str, each_field: str) -> list[int]:
    run("cc6809", *flags, f"-I{folder}", f"-DPLAY={play}", f"-DEACH_FIELD={each_field}",
        f"-DFIELDS={FIELDS}", SOURCE, "-o", folder / "music.elf")
    done = run("emu6809", "--headless", "--gmc=0", "--frames", 2 * FIELDS, folder / "music.elf")
    return [int(word) for word in done.stderr.split()]


@cache
def work_in_silence(folder: Path, flags: tuple[str, ...]) -> list[int]:
    return work(folder, flags, "wait_fields(1)", "")


def report(folder: Path, what: str, *flags: str, play: str = PLAY, each_field: str = "",
           most: int | None = None) -> bool:
    alone = work_in_silence(folder, flags)
    mean, worst = (100 - 100 * left / whole
                   for left, whole in zip(work(folder, flags, play, each_field), alone))
    holds = most is None or mean <= most
    goal = "" if most is None else f"  mean at most {most}{'' if holds else ', MISSED'}"
    print(f"{what:54}{mean:8.1f}{worst:8.1f}{goal}", flush=True)
    return holds


def main(folder: Path) -> bool:
    (folder / "tune.mid").write_bytes(TUNE)
    (folder / "beep.wav").write_bytes(midi.recording(800, 1))
    run("snd6809", "tune.mid", "-o", "tune.h", cwd=folder)
    run("snd6809", "beep.wav", "-o", "beep.h", cwd=folder)
    print(f"{'Percent of the CPU':54}{'mean':>8}{'worst':>8} two fields")
    coco3 = "--target=coco3"
    held = [report(folder, "CoCo 3, two voices", coco3, most=25),
            report(folder, "  on a 6309", coco3, "-mcpu=6309", most=25),
            report(folder, "  while a sample plays", coco3, each_field=SAMPLES, most=25)]
    report(folder, "  while a far one plays", coco3, play=f"{FAR}; {PLAY}",
           each_field="if (!sample_playing()) play_far_sample(block, 0)")
    run("snd6809", "--rate=medium", "beep.wav", "-o", "beep.h", cwd=folder)
    report(folder, "  while one of --rate=medium plays", coco3, each_field=SAMPLES)
    report(folder, "CoCo 2, the melody")
    report(folder, "  with set_music_share(0)", play=f"set_music_share(0); {PLAY}")
    report(folder, "  on a Games Master Cartridge", play=f"use_music_chip(CHIP_IN_PORT); {PLAY}")
    return all(held)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not main(Path(scratch)))
