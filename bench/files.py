#!/usr/bin/env python3
"""Prints the time and the bytes that it takes to load and to save a file of 16K.

It fails if loading on a CoCo is slower than Disk BASIC's LOADM.
"""
import re
import sys
import tempfile
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parent.parent)
from tests.harness import loaded_bytes, run  # noqa: E402

# Of Disk BASIC 1.1 in emu6809, from the ENTER after LOADM"DATA":EXEC, with the motor off.
LOADM_SECONDS = 7.09
HERTZ = {"coco": 894886, "dragon": 888625}
SOURCE = """#include <stdio.h>
static char data[16384];
static int load(void)
{
    FILE *file = fopen("DATA.BIN", "rb");
    return !file || !fread(data, sizeof data, 1, file) || fclose(file);
}
static int save(void)
{
    FILE *file = fopen("DATA.BIN", "wb");
    return !file || !fwrite(data, sizeof data, 1, file) || fclose(file);
}
int main(void) { return WORK; }
"""


def build(folder: Path, target: str, work: str, name: str, *flags: str) -> Path:
    (folder / name).unlink(missing_ok=True)
    run("cc6809", f"--target={target}", "--org=1000", f"-DWORK={work}", *flags, "p.c", "-o", name,
        cwd=folder)
    return folder / name


def seconds(folder: Path, target: str, work: str) -> float:
    name = "p.vdk" if target == "dragon" else "p.dsk"
    disk = build(folder, target, work, name, "--file=data.bin")
    done = run("emu6809", "--headless", "--frames", 9000, disk)
    ending = re.match(r"returned cycles=(\d+) .* A=00 B=00", done.stdout)
    assert ending, done.stdout
    return int(ending[1]) / HERTZ[target]


def main(folder: Path) -> bool:
    (folder / "p.c").write_text(SOURCE)
    (folder / "data.bin").write_bytes(bytes(16384))
    print(f"{'':8}{'load, s':>10}{'save, s':>10}{'bytes to load':>15}{'for both':>10}")
    loads = {}
    for target in HERTZ:
        empty, loading, both = (loaded_bytes(build(folder, target, work, "p.s19"))
                                for work in ("0", "load()", "load()||save()"))
        loads[target] = seconds(folder, target, "load()")
        print(f"{target:8}{loads[target]:10.2f}{seconds(folder, target, 'save()'):10.2f}"
              f"{loading - empty:15}{both - empty:10}")
    print(f"{'LOADM':8}{LOADM_SECONDS:10.2f}")
    return loads["coco"] <= LOADM_SECONDS


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not main(Path(scratch)))
