"""tmx2gph's headers in programs: world.h reads the places, and shows the map on each machine."""
from tests.games import png
from tests.maps.tiled import CG6, MapCase, layer, properties, tag, tileset, tmx
from tests.packing.streams import unpacked

COLUMNS, ROWS = 42, 26
CELLS = [[1 + (column * row + column // 3) % 4 for column in range(COLUMNS)] for row in range(ROWS)]
MAP = tmx(COLUMNS, ROWS, properties(title='"*/ One'),
          tileset(tag("tile", properties(solid=True, wet=True), id=0), firstgid=1), layer(CELLS),
          tag("objectgroup", tag("object", properties(speed=-300), type="*/ bat", x=300, y=-2),
              tag("object", type="door", width=9, height=10)))

PROGRAM = """
#include <assert.h>
#include <load.h>
#include <stdio.h>
#include <string.h>
#include <unpack.h>
#include "cave.h"

static unsigned char tiles[CAVE_TILES_SIZE], cells[CAVE_LARGEST_LEVEL];
static unsigned char room[VIEW_ROOM(32, 192)];
static Slot slots[1];

int main(void)
{
    static const void *const levels[CAVE_LEVEL_COUNT] = {CAVE_LEVELS};
    LOAD(tiles, CAVE_TILES);
    LOAD(cells, levels[0]);
    const Place *whole = level_place((Level *)cells), *bat = next_place(whole);
    const Place *door = next_place(bat);
    assert(!strcmp(place_text(whole, CAVE_KEY_TITLE, ""), "\\"*/ One"));
    assert(bat->type == CAVE_TYPE____BAT && bat->x == 300 && bat->y == -2);
    assert(place_number(bat, CAVE_KEY_SPEED, 0) == -300);
    assert(door->type == CAVE_TYPE_DOOR && door->height == 10 && !next_place(door));

    set_mode(MODE, PAGE_A, PAGE_B);
#ifdef __COCO3__
    set_palette(((TileSet *)tiles)->palette);
#endif
    start_cwriter(slots, 1);
    use_tiles((TileSet *)tiles);
    start_world((Level *)cells, 0, STATUS_BELOW, room, sizeof room);
    assert(flags_at(0, 0) == (TILE_SOLID | CAVE_FLAG_WET) && !flags_at(8, 8));
    for (;;)
        show_world(1);
}
"""

COPY = "#define LOAD(to, from) memcpy(to, from, sizeof to)\n"
UNPACK = "#define LOAD(to, from) assert(unpack(to, from) == to + sizeof to)\n"
READ = '#define LOAD(to, from) assert(fread(to, 1, sizeof to, fopen(from, "rb")) == sizeof to)\n'
READ_PACKED = "#define LOAD(to, from) assert(load_packed(from, to, sizeof to))\n"


class Programs(MapCase):
    def screen(self, mode, form, load, *flags, frames=60):
        self.write("one.tmx", MAP)
        self.command("tmx2gph", f"--mode={mode}", *form, "one.tmx", "-o", "cave.h")
        self.write("main.c", f"#define MODE MODE_{mode.upper()}\n{load}{PROGRAM}")
        self.cc("-Wall", "-Werror", *flags, "main.c", "-o", "main.dsk")
        done = self.emu("--headless", f"--frames={frames}",
                        "--screenshot=screen.png", "main.dsk")
        self.assertRegex(done.stdout, r"\Aframes ")
        return png.decode(self.folder / "screen.png")

    def check(self, shown, colours, width):
        expected = [[colours[CG6.index(pixel)] for cell in row for pixel in self.art[cell - 1][y]]
                    for row in CELLS[:24] for y in range(8)]
        self.assertTrue(shown == [row[:width] for row in expected])

    def check_vdg(self, screen):
        colours = [bytes.fromhex(rgb) for rgb in ("30D200", "C1E500", "4C3AB4", "9A3236")]
        self.check([row[32:288:2] for row in screen[24:216]], colours, 128)

    def test_arrays(self):
        self.check_vdg(self.screen("cg6", [], COPY, "--ram=64"))

    def test_files(self):
        self.check_vdg(self.screen("cg6", ["--binary"], READ, "--ram=64", "--file=CAVE.TIL",
                                   "--file=ONE.LVL", frames=400))

    def test_packed_files(self):
        self.check_vdg(self.screen("cg6", ["--binary", "--packed"], READ_PACKED, "--ram=64",
                                   "--file=CAVE.TIL", "--file=ONE.LVL", frames=400))
        for name, macro in ("CAVE.TIL", "TILES_SIZE"), ("ONE.LVL", "LARGEST_LEVEL"):
            plain, margin = unpacked((self.folder / name).read_bytes())
            self.assertIn(f"CAVE_{macro} {len(plain) + margin}\n",
                          (self.folder / "cave.h").read_text())

    def test_packed_arrays_on_a_coco_3(self):
        screen = self.screen("320_16", ["--packed"], UNPACK, "--target=coco3", "--ram=512")
        self.check([row[32:672:2] for row in screen[50:434:2]],
                   [bytes(colour[:3]) for colour in CG6], 320)
