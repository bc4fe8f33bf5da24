"""Runs redraw.c with random art. SEED=N picks another run, and FRAMES=N a longer one."""
import os
import random
from pathlib import Path

from tests.games import png
from tests.harness import Case

SEED = int(os.environ.get("SEED", 1983))
FRAMES = int(os.environ.get("FRAMES", 0))
CLEAR = (0, 0, 0, 0)
TWO = ((0, 0, 0, 255), (255, 255, 255, 255))
FOUR = ((0, 255, 0, 255), (255, 255, 0, 255), (0, 0, 255, 255), (255, 0, 0, 255))
# Name, width and height in pixels, and the form.
ART = (("ship", 16, 20, "--compiled=world"), ("low", 32, 3, "--compiled=world --compact"),
       ("plain", 10, 9, ""), ("tall", 2, 34, "--compiled=cwriter"))


def scene(tile, cells, count=14, blank=True, status=0, side="BELOW", one_page=False, kept=0):
    """A tile is in bytes and lines, and the cells are columns and rows."""
    fields = *tile, count, blank, *cells, status, f"STATUS_{side}", one_page, kept, "FRAMES"
    return "{" + ", ".join(str(field).replace("True", "1").replace("False", "0")
                           for field in fields) + "}"


class Redraw(Case):
    def check(self, flags, mode, colours, frames, *scenes, more=""):
        chance = random.Random(SEED)
        for name, width, height, form in ART:
            self.write(f"{name}.png", png.encode(
                [[chance.choice([*colours, CLEAR]) for _ in range(width)] for _ in range(height)]))
            self.command("png2gph", f"--mode={mode}", *form.split(), f"{name}.png", f"-o{name}.h")
        names = [art[0] for art in ART]
        self.write("art.h", "".join(f'#include "{name}.h"\n' for name in names)
                   + f"static const Object *const objects[] = {{{', '.join(names).upper()}}};\n")
        self.write("scenes.h", f"#define MODE (MODE_{mode.upper()}{more})\n"
                               f"enum {{ SEED = {SEED}, FRAMES = {FRAMES or frames} }};\n"
                               f"static const Scene scenes[] = {{{', '.join(scenes)}}};\n")
        self.cc(*flags.split(), "-Os", "-I.", f"-I{Path(__file__).parents[2]}/runtime",
                Path(__file__).with_name("redraw.c"), "-o", "redraw.elf")
        done = self.emu("--headless", "--frames", 1000000, "redraw.elf")
        self.assertEqual(done.stderr, "passed\n")
        self.assertRegex(done.stdout, r"\Areturned .*\n\Z")


class Vdg(Redraw):
    def test_cg6(self):
        self.check("--ram=64", "cg6", FOUR, 20, scene((2, 16), (40, 20), status=32, kept=2),
                   scene((4, 16), (300, 13), status=13, side="ABOVE"))

    def test_cg3(self):
        self.check("--ram=64", "cg3", FOUR, 20, scene((2, 8), (30, 30), count=256, status=16),
                   scene((4, 4), (8, 40), blank=False, one_page=True))

    def test_short_lines_on_a_dragon(self):
        self.check("--ram=64 --target=dragon", "rg2", TWO, 20, scene((1, 16), (40, 12), status=5))


class Gime(Redraw):
    def test_16_colours(self):
        self.check("--target=coco3", "320_16", FOUR, 12,
                   scene((8, 16), (300, 18), count=32, status=8, kept=3),
                   scene((8, 16), (21, 255), blank=False, status=20, side="ABOVE", kept=1),
                   more=" | MODE_200_LINES")

    def test_128k(self):
        self.check("--target=coco3 --ram=128", "160_4", FOUR, 20,
                   scene((2, 8), (60, 40), count=200, status=9),
                   scene((4, 4), (30, 60), status=3, side="ABOVE", one_page=True))
