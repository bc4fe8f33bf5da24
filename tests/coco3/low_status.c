/* On a CoCo 3, text is cut off at the bottom of a status area that is lower than it is. The code
 * that copies the area lies just after it. */
#include <assert.h>
#include <debug.h>
#include <string.h>
#include <world.h>

enum { LINE = 160, TILE_BYTES = 128, SIDE = 20 };

static unsigned char set[sizeof(TileSet) + 1 + TILE_BYTES] = {'T', '1', 0, 1, 8, 16, 4};
static unsigned char level[sizeof(Level) + SIDE * SIDE] = {'L', '1', 0, SIDE, 0, SIDE};
static unsigned char room[VIEW_ROOM(32, 160)], after[TEXT_HEIGHT * LINE];

int main(void)
{
    set_mode(MODE_320_16, PAGE_A, PAGE_B);
    use_tiles((TileSet *)set);
    for (int lines = 1; lines <= TEXT_HEIGHT; lines++) {
        start_world((Level *)level, lines, STATUS_BELOW, room, sizeof room);
        open_status(0, 0, video.width, lines);
        memcpy(after, page_line(0) + lines * LINE, sizeof after);
        draw_text(0, 0, " ", COLOR_RED, COLOR_RED);
        draw_text(TEXT_WIDTH, lines, " ", COLOR_RED, COLOR_RED);
        assert(*page_line(lines - 1) == COLOR_RED * 0x11);
        assert(memcmp(after, page_line(0) + lines * LINE, sizeof after) == 0);
        close_status();
    }
    debug_printf("passed\n");
    return 0;
}
