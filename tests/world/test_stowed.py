"""Objects that stay in a CoCo 3's blocks must look as they do from the program's own memory."""
import random

from tests.games import png
from tests.harness import Case
from tests.world.test_redraw import CLEAR, FOUR

# The first two do not fit one block together.
SHEETS = {"compiled": "--compiled=world --mirror --step=2", "compact": "--compiled=world --compact",
          "plain": ""}
PROGRAM = """
#include <stored_art.h>
#include <string.h>
#include <world.h>

static struct { TileSet set; unsigned char rest[129]; } tiles = {{TILE_SET_MARK, 1, 8, 16, 4}};
static struct { Level level; unsigned char rest[420]; } map = {{LEVEL_MARK, 20, 20}};
static Slot slots[48];

static void add_sheet(unsigned char *bytes, unsigned size, int shift)
{
    static StowedFrame frames[3][6];
    const Object *frame;
    if (STOWS) {
        frame = stow_objects(memcpy(map_block(take_blocks(2)), bytes, size), size, frames[shift]);
        memset(bytes, 0, size);
    } else {
        frame = open_objects(bytes);
    }
    for (int y = -9; y < 200; y += 64)
        for (int x = -10; x < 320; x += 106)
            add_actor(frame = frame->link, x + 2 * shift, y + 22 * shift);
}

int main(void)
{
    set_mode(MODE_320_16, PAGE_A, PAGE_B);
    start_cwriter(slots, 48);
    use_tiles(&tiles.set);
    start_world(&map.level, 0, STATUS_BELOW, 0, 0);
    add_sheet(compiled, sizeof compiled, 0);
    add_sheet(compact, sizeof compact, 1);
    add_sheet(plain, PLAIN_SIZE, 2);
    for (;;)
        show_world(1);
}
"""


class Stowed(Case):
    def setUp(self):
        super().setUp()
        chance, art = random.Random(6809), ""
        self.write("art.png", png.encode([[chance.choice([*FOUR, CLEAR]) for _ in range(48)]
                                          for _ in range(16)]))
        for name, form in SHEETS.items():
            self.command("png2gph", "--mode=320_16", "--frame=16x16", *form.split(), "art.png",
                         f"--binary={name}.bin", "-o", "sizes.h")
            art += f'static unsigned char {name}[] = {{\n#embed "{name}.bin"\n}};\n'
        self.write("main.c", art + PROGRAM)

    def run_it(self, stows, plain_size="sizeof plain", **options):
        self.cc("--target=coco3", f"-DSTOWS={stows}", f"-DPLAIN_SIZE={plain_size}", "main.c",
                "-o", "main.elf")
        return self.emu("--headless", "--frames", 150, "--screenshot", "out.png", "main.elf",
                        **options)

    def test_every_form_at_every_edge(self):
        self.assertGreater(sum((self.folder / f"{name}.bin").stat().st_size
                               for name in ("compiled", "compact")), 8192)
        self.run_it(0)
        expected = (self.folder / "out.png").read_bytes()
        self.assertGreater(len(expected), 3000)
        self.run_it(1)
        self.assertEqual((self.folder / "out.png").read_bytes(), expected)

    def test_a_sheet_that_is_too_big(self):
        self.assertIn("A SHEET MUST FIT A BLOCK", self.run_it(1, 8191, status=1).stderr)
