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
    _view.x = (unsigned)world.x >> video.pixel_shift;
}

/* Where the camera would be with an actor in the middle. Its object is taken to be the size of a
 * tile, so that a change of shape does not shake the view. */
static inline int centered_x(const Actor *actor)
{
    return actor->x - (int)((world.view_width - (1U << world.column_shift)) / 2);
}

static inline int centered_y(const Actor *actor)
{
    return actor->y - (uint8_t)(_view.lines - _tiles.height) / 2;
}

void center_actor(const Actor *actor)
{
    set_camera(centered_x(actor), centered_y(actor));
}

/* How much of a distance lies beyond the slack, up to the speed. */
static inline int pull(int distance, uint8_t slack, uint8_t speed)
{
    if (distance < 0)
        return -within(-distance - slack, speed);
    return within(distance - slack, speed);
}

void follow_actor(const Actor *actor)
{
    int across = pull(centered_x(actor) - world.x, world.slack_x, world.speed_x);
    int down = pull(centered_y(actor) - world.y, world.slack_y, world.speed_y);
    if (across < 0) /* only whole steps, whichever way it goes */
        across += world.step - 1;
    if (across || down)
        set_camera(world.x + across, world.y + down);
}

_Bool in_view(int x, int y, int margin)
{
    return x >= world.x - margin && x < world.x + world.view_width + margin &&
           y >= world.y - margin && y < world.y + world.view_height + margin;
}
