/* Boxes among the tiles. settle.s has the calls that run for every actor. */
#include "view.h"

TileHit tile_hit;

static inline bool is_beside_map(int x)
{
    return (unsigned)x >= (unsigned)world.width;
}

unsigned char flags_at(int x, int y)
{
    if (is_beside_map(x))
        return TILE_SOLID;
    if ((unsigned)y >= (unsigned)world.height)
        return 0;
    return _tiles.flags[*_cell_at(_tiles.row_of(y), _tiles.column_of_pixel(x))];
}

/* What settle.s does for a box that reaches beyond the map. */
bool _search_beyond(const Box *box, uint8_t flags)
{
    for (int y = box->y & ~_tiles.row_mask; y < box->y + box->height; y += _tiles.height) {
        for (int x = box->x & ~_tiles.column_mask; x < box->x + box->width; x += _tiles.pixels) {
            uint8_t found = flags_at(x, y);
            if (found & flags) {
                tile_hit = (TileHit){_tiles.column_of_pixel(x), _tiles.row_of(y), found};
                return true;
            }
        }
    }
    return false;
}

enum { LONGEST_STEP = 100, RISING = -1 };

static int first_step(int distance)
{
    if (distance > LONGEST_STEP)
        return LONGEST_STEP;
    return distance < -LONGEST_STEP ? -LONGEST_STEP : distance;
}

/* Moves a box as if it were an actor with these speeds. RISING is too slow to move it. */
static uint8_t step(Box *box, int dx, int dy)
{
    Box body = {0, 0, box->width, box->height};
    Actor actor;
    actor.x = box->x + (dx >> 8);
    actor.y = box->y + ((dy - RISING) >> 8);
    actor.dx = dx;
    actor.dy = dy;
    actor.x_fraction = actor.y_fraction = 0;
    uint8_t sides = block_actor(&actor, &body);
    box->x = actor.x;
    box->y = actor.y;
    return sides;
}

unsigned char move_box(Box *box, int dx, int dy)
{
    uint8_t sides = 0;
    for (int across; (across = first_step(dx)) != dx; dx = sides ? 0 : dx - across)
        sides = step(box, SPEED(across), RISING);
    do {
        int down = first_step(dy);
        sides |= step(box, SPEED(dx), SPEED(down));
        dx = 0;
        dy -= down;
    } while (dy && !(sides & (HIT_CEILING | HIT_FLOOR)));
    return sides;
}
