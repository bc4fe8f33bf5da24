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

static Shifter *shifter_for(uint8_t count)
{
    return (Shifter *)(_shift_by_none - 2 * count);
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

void use_tiles(const TileSet *set)
{
    check_set(set);
    uint8_t width_shift = shift_for(set->width);
    world.column_shift = width_shift + video.pixel_shift;
    world.row_shift = shift_for(set->height);
    _tiles.flags = (const uint8_t *)(set + 1);
    _tiles.width = set->width;
    _tiles.height = set->height;
    _tiles.pixels = set->width << video.pixel_shift;
    _tiles.column_mask = _tiles.pixels - 1;
    _tiles.row_mask = set->height - 1;
    _tiles.last = set->count - 1;
    _tiles.column_of_pixel = shifter_for(world.column_shift);
    _tiles.column_of_byte = shifter_for(width_shift);
    _tiles.byte_of_pixel = shifter_for(video.pixel_shift);
    _tiles.row_of = shifter_for(world.row_shift);

    const Animation *animations = (const Animation *)(_tiles.flags + set->count);
    _start_animations(animations, set->animation_count);
    _prepare_pictures((const uint8_t *)(animations + set->animation_count));
    _view.is_stale = true;
}
