/* Taking a tile set into use. */
#include "view.h"

#ifdef __COCO3__
enum { NARROWEST_TILE = 2 };
#else
enum { NARROWEST_TILE = 1 };
#endif

enum { LOWEST_TILE = 4, MOST_TILES = 256 };

TileKind _tiles;

/* Whether a size is the least one, or two or four times that. */
static bool is_usual(uint8_t size, uint8_t least)
{
    return size == least || size == 2 * least || size == 4 * least;
}

static uint8_t shift_for(uint8_t size)
{
    uint8_t shift = 0;
    while (size >>= 1)
        shift++;
    return shift;
}

static bool is_one_color(const uint8_t *picture, uint8_t size)
{
    while (--size)
        if (picture[size] != picture[0])
            return false;
    return true;
}

static void check_set(const TileSet *set)
{
    if (set->mark != TILE_SET_MARK || set->count - 1 >= MOST_TILES ||
        set->animation_count > MOST_ANIMATIONS)
        _give_up("NOT A TILE SET");
    if (mode_has_cells() || set->depth << video.pixel_shift != 8 ||
        !is_usual(set->width, NARROWEST_TILE) || !is_usual(set->height, LOWEST_TILE))
        _give_up("TILES DO NOT SUIT THE MODE");
}

void use_tiles(const TileSet *set, void *room, unsigned size)
{
    check_set(set);
    _tiles.flags = (const uint8_t *)(set + 1);
    _tiles.width = set->width;
    _tiles.height = set->height;
    _tiles.width_shift = shift_for(set->width);
    _tiles.last = set->count - 1;
    world.column_shift = _tiles.width_shift + video.pixel_shift;
    world.row_shift = shift_for(set->height);

    const Animation *animations = (const Animation *)(_tiles.flags + set->count);
    _start_animations(animations, set->animation_count);

    const uint8_t *pictures = (const uint8_t *)(animations + set->animation_count);
    _tiles.has_blank = is_one_color(pictures, set->width * set->height);
    _tiles.blank = pictures[0];
    _prepare_pictures(pictures, room, size);
    _pages[0].is_stale = _pages[1].is_stale = true;
}
