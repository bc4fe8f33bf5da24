/* Pictures, caves and tunes stay on the disk until they are needed, and share their memory. */
#include <load.h>
#include <stdlib.h>
#include <stored_art.h>

#include "cavern.h"
#include "ending_picture.h"
#include "logo_picture.h"
#include "title_picture.h"

enum { TUNE_BYTES = 480 };

/* Each of these is as large as the largest of its kind. */
#define ROOM_FOR_TILES(cave) uint8_t cave[cave##_TILES_SIZE];
#define ROOM_FOR_LEVEL(cave) uint8_t cave[cave##_LARGEST_LEVEL];
typedef union {
    EACH_CAVE(ROOM_FOR_TILES)
} TileRoom;
typedef union {
    EACH_CAVE(ROOM_FOR_LEVEL)
} LevelRoom;

static union {
    uint8_t logo[LOGO_FILE_SIZE], title[TITLE_FILE_SIZE], ending[ENDING_FILE_SIZE];
    struct {
        LevelRoom level;
#ifndef __COCO3__
        TileRoom tiles;
#endif
    };
} room;

static void give_up(const char *name)
{
    show_card("CANNOT LOAD", name);
    wait_fields(300);
    exit(1);
}

void read_file(const char *name, void *to, size_t room_size)
{
    stop_music();
    if (!load_file(name, to, room_size))
        give_up(name);
}

static void read_packed(const char *name, void *to, size_t room_size)
{
    stop_music();
    if (!load_packed(name, to, room_size))
        give_up(name);
}

#ifdef __COCO3__

_Static_assert(sizeof(TileRoom) <= 2 * BLOCK_BYTES, "the tiles must fit the window");

/* The page that is out of sight. */
void *spare_room(void)
{
    draw_out_of_sight();
    return page_line(0);
}

/* use_tiles makes its own copy. */
static void load_tiles(const char *file)
{
    TileSet *tiles = spare_room();
    read_packed(file, tiles, sizeof(TileRoom));
    set_palette(tiles->palette);
    use_tiles(tiles);
}

#else

static void load_tiles(const char *file)
{
    read_packed(file, &room.tiles, sizeof room.tiles);
    use_tiles((const TileSet *)&room.tiles);
}

#endif

Level *load_cave(const Cave *cave)
{
    load_tiles(cave->tiles);
    read_packed(cave->level, &room.level, sizeof room.level);
    return (Level *)&room.level;
}

void load_picture(const char *file, int y)
{
    read_file(file, &room, sizeof room);
    draw_picture(y, &room);
}

const uint8_t *load_tune(const char *file)
{
    static uint8_t tune[TUNE_BYTES];
    read_file(file, tune, sizeof tune);
    return tune;
}
