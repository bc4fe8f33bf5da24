/* The camera. */
#include "view.h"

static inline int within(int position, int most)
{
    if (position > most)
        return most;
    return position < 0 ? 0 : position;
}

void set_camera(int x, int y)
{
    world.x = within(x, world.width - world.view_width) & -world.step;
    world.y = within(y, world.height - world.view_height);
    _view.x = _tiles.byte_of_pixel(world.x);
}

/* Where the camera would be with an actor in the middle. Its object is taken to be the size of a
 * tile, so that a change of shape does not shake the view. */
static inline int centered_x(const Actor *actor)
{
    return actor->x + world.lead_x - (int)((world.view_width - (unsigned)_tiles.pixels) / 2);
}

static inline int centered_y(const Actor *actor)
{
    return actor->y + world.lead_y - (uint8_t)(_view.lines - _tiles.height) / 2;
}

void center_actor(const Actor *actor)
{
    set_camera(centered_x(actor), centered_y(actor));
}

/* For a distance that is not negative. Only whole steps are taken. */
INLINE uint8_t pull_across(int distance)
{
    if (distance <= world.slack_x && !_view.is_catching_up)
        return 0;
    uint8_t pull = distance < world.speed_x ? distance : world.speed_x;
    pull &= -world.step;
    _view.is_catching_up = pull && distance - pull >= world.step;
    return pull;
}

/* It reaches its speed when the actor is a quarter of the view beyond the slack. */
INLINE uint8_t pull_down(int distance)
{
    int beyond = distance - world.slack_y;
    if (beyond <= 0)
        return 0;
    if (beyond >= _view.lines / 4)
        return world.speed_y;
    uint8_t share = (uint8_t)beyond * _view.ease;
    return (share * world.speed_y >> 8) + (world.speed_y != 0);
}

void follow_actor(const Actor *actor)
{
    int across = centered_x(actor) - world.x, down = centered_y(actor) - world.y;
    uint8_t pixels = pull_across(across < 0 ? -across : across);
    uint8_t lines = pull_down(down < 0 ? -down : down);
    if (pixels || lines)
        set_camera(across < 0 ? world.x - pixels : world.x + pixels,
                   down < 0 ? world.y - lines : world.y + lines);
}

_Bool in_view(int x, int y, int margin)
{
    return x >= world.x - margin && x < world.x + world.view_width + margin &&
           y >= world.y - margin && y < world.y + world.view_height + margin;
}
