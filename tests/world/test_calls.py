"""The world's calls that do not draw, and what it refuses."""
import re
from pathlib import Path

from tests.games import png
from tests.harness import ROOT, Case, dumped
from tests.manual.test_pages import blocks
from tests.maps.tiled import MapCase, layer, noise, properties, tag, tileset, tmx
from tests.runtime.coco import text_of

HERE = Path(__file__).parent

# A test changes a byte of either, or a field of `how`.
REFUSED = """
    #include <world.h>
    static unsigned char set[24 + 2 + 3 + 2 * 128] = {'T', '1', 0, 2, WIDTH, 16, DEPTH, 1,
                                                      [26] = 1, 1, 9};
    static unsigned char level[6 + 400] = {'L', '1', 0, 20, 0, 20}, room[VIEW_ROOM(32, 160)];
    static volatile unsigned char status = 32, shortfall;
    static void change(unsigned char key)
    {
        switch (key) { CHANGES }
    }
    int main(void)
    {
        set_mode(MODE, PAGE_A, PAGE_B);
        for (char key = 'A'; key <= 'Z'; key++)
            if (key_held(key))
                change(key);
        use_tiles((TileSet *)set);
        start_world((Level *)level, status, STATUS_BELOW, room, sizeof room - shortfall);
    }"""


class Calls(Case):
    def check(self, name, *flags):
        self.cc(*flags, "-Os", "-I.", HERE / name, "-o", "p.elf")
        done = self.emu("--headless", "--frames=1500" if name == "boxes.c" else "--frames=330",
                        "--screenshot=p.png", "p.elf")
        self.assertEqual(done.stderr, "passed\n")

    def check_calls(self, mode, *flags):
        self.write("sheet.png", png.encode([[(255, 0, 0, 255), (0, 0, 0, 0)] * 8] * 6))
        self.command("png2gph", f"--mode={mode}", "--frame=8x6", "--mirror", "sheet.png",
                     "-osheet.h")
        self.check("calls.c", *flags)
        rows = png.decode(self.folder / "p.png")
        middle = rows[len(rows) // 2]
        red, green, _ = middle[len(middle) // 2]
        self.assertGreater(red, 2 * green, "the pages are ordinary again")

    def test_boxes(self):
        self.check("boxes.c")

    def test_calls(self):
        self.check_calls("cg6", "--ram=64")

    def test_calls_on_a_coco3(self):
        self.check_calls("320_16", "--target=coco3")

    def test_text_is_clipped_to_a_low_status_area(self):
        self.check("../coco3/low_status.c", "--target=coco3")

    def test_other_programs_link_none_of_it(self):
        for flags in (ROOT / "examples/shoot.c",), ("--target=coco3", ROOT / "examples/shoot3.c"):
            listing = self.cc(*flags, "--map", "-o", "p.elf").stdout
            members = {file.name for file in (ROOT / "world").rglob("*.[cs]")}
            self.assertIn("libcwriter.a(list.c.o)", listing)
            self.assertEqual([name for name in members if f"libcwriter.a({name}.o)" in listing], [])


class Refusals(Case):
    def check(self, flags, cases):
        keys = "ABCDEFGHIJKLMNOP"
        changes = " ".join(f"case '{key}': {change}; break;" for key, change in zip(keys, cases))
        self.write("p.c", REFUSED.replace("CHANGES", changes))
        self.cc(*flags.split(), "-Os", "p.c", "-o", "p.elf")
        for key, (change, message) in zip(keys, cases.items()):
            done = self.emu("--headless", f"--key={key}", "--dump=400:200", "p.elf", status=None)
            self.assertEqual(text_of(dumped(done.stdout)), [message], change)

    def test_bad_data(self):
        self.check("--ram=64 -DWIDTH=2 -DDEPTH=2 -DMODE=MODE_CG6", {
            "status = 32": "",
            "set[0] = 0": "NOT A TILE SET",
            "set[3] = 0": "NOT A TILE SET",
            "set[27] = 2": "NOT A TILE SET",
            "set[4] = 3": "TILES DO NOT SUIT THE MODE",
            "set[6] = 1": "TILES DO NOT SUIT THE MODE",
            "level[1] = 0": "NOT A LEVEL",
            "level[4] = 1": "THE LEVEL IS TOO LARGE",
            "level[405] = 2": "THE LEVEL NEEDS OTHER TILES",
            "level[3] = 15": "THE LEVEL MUST FILL THE VIEW",
            "status = 177": "THE STATUS AREA IS TOO HIGH",
            "shortfall = 1": "NO ROOM FOR THE VIEW"})

    def test_128k(self):
        self.check("--target=coco3 --ram=128 -DWIDTH=4 -DDEPTH=2 -DMODE=MODE_320_4", {
            "status = 16": "",
            "take_blocks(1)": "NO BLOCKS FOR THE TILES",
            "status = 18": "THE STATUS AREA IS TOO HIGH"})


class Manual(MapCase):
    def test_the_hero_of_the_example_runs_to_the_end_of_a_map(self):
        cells = [[2] * 40] * 23 + [[1] * 40]
        self.write("one.tmx", tmx(40, 24, tileset(tag("tile", properties(solid=True), id=0),
                                                  firstgid=1), layer(cells)))
        self.write("hero.png", png.encode(noise("hero", 8, 16)))
        source = blocks(ROOT / "docs" / "world.md", "c")[0]
        for command in re.findall(r"^#include .*/\* (.*) \*/", source, re.MULTILINE):
            self.command(*command.split())
        self.cc("--ram=64", "-Wall", "-Werror", self.write("main.c", source), "-o", "p.elf")
        done = self.emu("--headless", "--key=RIGHT", "--frames=300", "--dump=world:4", "p.elf")
        self.assertEqual(dumped(done.stdout), bytes([0, 40 * 8 - 128, 0, 24 * 8 - 160]))
