/* Boxes among the tiles. A move looks at the map only where an edge of the box enters new cells. */
#include "view.h"

TileHit tile_hit;

/* Whether a cell from one pixel to another, both included, has one of these flags. */
static bool search(int left, int top, int right, int bottom, uint8_t flags)
{
    int first_column = left >> world.column_shift, last_column = right >> world.column_shift;
    int row = top >> world.row_shift, last_row = bottom >> world.row_shift;
    if (left < 0 || right >= world.width) {
        if (flags & TILE_SOLID) {
            tile_hit = (TileHit){left < 0 ? first_column : last_column, row, TILE_SOLID};
            return true;
        }
        if (left < 0)
            first_column = 0;
        if (right >= world.width)
            last_column = world.columns - 1;
    }
    if (top < 0)
        row = 0;
    if (bottom >= world.height)
        last_row = world.rows - 1;
    for (; row <= last_row; row++) {
        const uint8_t *cells = cell_at(0, row);
        for (int column = first_column; column <= last_column; column++) {
            if (_tiles.flags[cells[column]] & flags) {
                tile_hit = (TileHit){column, row, _tiles.flags[cells[column]]};
                return true;
            }
        }
    }
    return false;
}

unsigned char flags_at(int x, int y)
{
    if ((unsigned)x >= (unsigned)world.width)
        return TILE_SOLID;
    if ((unsigned)y >= (unsigned)world.height)
        return 0;
    return _tiles
        .flags[*cell_at((unsigned)x >> world.column_shift, (unsigned)y >> world.row_shift)];
}

_Bool find_tile(const Box *box, unsigned char flags)
{
    return search(box->x, box->y, box->x + box->width - 1, box->y + box->height - 1, flags);
}

_Bool actor_on_tile(const Actor *actor, const Box *body, unsigned char flags)
{
    Box box = {actor->x + body->x, actor->y + body->y, body->width, body->height};
    return find_tile(&box, flags);
}

static inline bool has_wall(const Box *box, int x)
{
    return search(x, box->y, x, box->y + box->height - 1, TILE_SOLID);
}

static inline bool has_level(const Box *box, int y, uint8_t flags)
{
    return search(box->x, y, box->x + box->width - 1, y, flags);
}

static inline uint8_t move_across(Box *box, int dx)
{
    int size = _tiles.width << video.pixel_shift, goal = box->x + dx;
    if (dx > 0) {
        for (int x = (box->x + box->width + size - 1) & -size; x < goal + box->width; x += size)
            if (has_wall(box, x)) {
                box->x = x - box->width;
                return HIT_RIGHT;
            }
    } else {
        for (int x = box->x & -size; x > goal; x -= size)
            if (has_wall(box, x - 1)) {
                box->x = x;
                return HIT_LEFT;
            }
    }
    box->x = goal;
    return 0;
}

static inline uint8_t move_down(Box *box, int dy)
{
    int size = _tiles.height, goal = box->y + dy;
    if (dy >= 0) {
        for (int y = (box->y + box->height + size - 1) & -size; y <= goal + box->height; y += size)
            if (has_level(box, y, TILE_SOLID | TILE_PLATFORM)) {
                box->y = y - box->height;
                return HIT_FLOOR;
            }
    } else {
        for (int y = box->y & -size; y > goal; y -= size)
            if (has_level(box, y - 1, TILE_SOLID)) {
                box->y = y;
                return HIT_CEILING;
            }
    }
    box->y = goal;
    return 0;
}

unsigned char move_box(Box *box, int dx, int dy)
{
    uint8_t sides = dx ? move_across(box, dx) : 0;
    return sides | move_down(box, dy);
}

/* The whole pixels by which prcall has just moved, from the fraction that it left. */
static inline int last_move(int speed, unsigned fraction)
{
    return (speed + (uint8_t)~fraction) >> 8;
}

unsigned char block_actor(Actor *actor, const Box *body)
{
    int dx = last_move(actor->dx, actor->x_fraction), dy = last_move(actor->dy, actor->y_fraction);
    Box box = {actor->x + body->x - dx, actor->y + body->y - dy, body->width, body->height};
    uint8_t sides = move_box(&box, dx, dy);
    actor->x = box.x - body->x;
    actor->y = box.y - body->y;
    if (actor->dy < 0) /* it is rising, if by less than a pixel */
        sides &= ~HIT_FLOOR;
    return sides;
}
