"""cavern must look the same in MAME as in emu6809, after loading from its disk and being played."""
import re

from tests.cavern.playing import COCO, COCO3, DRAGON, routes_of
from tests.games import png
from tests.harness import ROOT, Case
from tests.referee.test_gime import as_in_mame
from tests.room.test_all_ram import loader_of, transfer

BITS = {"L": 1, "R": 2, "J": 16}
SYSTEMS = {"DSK": "coco_jvc_rsdos", "VDK": "coco_vdk_dgndos"}
SECONDS = 6


def moves_of(machine):
    moves = [sum(BITS[letter] for letter in letters)
             for frames, letters in re.findall(r"(\d+)([LRJ]*)", routes_of(machine)[0])
             for _ in range(int(frames))]
    return ",".join(map(str, moves[:SECONDS * 60 // machine.fields_a_frame]))


class Pictures(Case):
    def build(self, machine, *flags):
        """Returns the program for MAME, which has no BASIC to load it."""
        work = machine.program.parent
        sources = [path for path in sorted((ROOT / "examples/cavern").glob("*.c"))
                   if path.name != "controls.c"]
        files = [f"--file={path}" for path in sorted(work.iterdir())
                 if path.suffix in (".TIL", ".LVL", ".tun", ".pic", ".art")]
        self.cc(f"--target={machine.target}", *flags, "-Os", f"-I{work}", *files, *sources,
                f"-DMOVES={moves_of(machine)}", ROOT / "tests/cavern/fixed_controls.c",
                "-o", machine.disk)
        name, kind = machine.disk.upper().split(".")
        self.command("imgtool", "get", SYSTEMS[kind], machine.disk, f"{name}.BIN", "cavern.bin")
        if machine is COCO3:
            return "cavern.bin"
        loader = loader_of((self.folder / "cavern.bin").read_bytes())
        return self.write("loader.s19", transfer(0xE00, loader))

    def pictures(self, machine, name, *flags):
        options = ("--joy=right,32,32,fire", "--until=500", "--frames=6000", *flags)
        program = self.build(machine, *flags)
        self.emu("--headless", "--no-faults", *options, "--screenshot=ours.png", machine.disk)
        self.mame(f"--machine={name}", f"--disk={machine.disk}", *options,
                  "--screenshot=theirs.png", program)
        ours, theirs = (png.decode(self.folder / name) for name in ("ours.png", "theirs.png"))
        self.assertGreater(len({tuple(row) for row in theirs}), 150)
        return ours, theirs

    def test_coco2(self):
        ours, theirs = self.pictures(COCO, "coco2", "--ram=64")
        self.assertTrue(ours == theirs)

    def test_dragon(self):
        ours, theirs = self.pictures(DRAGON, "dragon64", "--ram=64")
        self.assertTrue(ours == theirs)

    def test_coco3(self):
        ours, theirs = self.pictures(COCO3, "coco3")
        self.assertTrue(as_in_mame(ours) == theirs)
