/* The camera looks ahead of the hero. It moves sideways by whole steps, which on the VDG are longer
 * than his, so it goes in runs with rests between. Following at every chance would shake him. */
#include "cavern.h"

/* Where he is, from the side of the view that is behind him, as a run starts and ends. */
enum { RUN_STARTS = SCREEN_WIDTH * 15 / 32, RUN_ENDS = SCREEN_WIDTH * 10 / 32 };
enum { RUN_CANNOT_WAIT = SCREEN_WIDTH * 20 / 32 };
/* He may be between these lines of the view. */
enum { HIGHEST = VIEW_HEIGHT * 3 / 10, LOWEST = VIEW_HEIGHT * 5 / 8 };
/* A fall lifts that by so much, to show where he will land. Beyond FAR, a run waits for him. */
enum { LOOK_DOWN = 24, FAR = 28 };
enum { FASTEST = FASTEST_FALL / SPEED(1) + 1 }; /* lines a frame */
enum { LEAST_TIME = STEP_TIME + 3 };            /* that it takes, however busy the frame is */

static int8_t run; /* pixels a frame */

void start_camera(void)
{
    run = 0;
    set_camera(hero->x - RUN_ENDS, hero->y - LOWEST);
}

/* Returns how far to go sideways in this frame. */
static int8_t follow_across(bool is_time_short)
{
    int behind = hero->x - world.x;
    int8_t step = world.step;
    if (hero_faces_left()) {
        behind = SCREEN_WIDTH - TILE_WIDTH - behind;
        step = -step;
    }
    if (behind > RUN_STARTS && hero->dx)
        run = step;
    else if (behind <= RUN_ENDS || run != step)
        run = 0;
    return is_time_short && behind < RUN_CANNOT_WAIT ? 0 : run;
}

/* How far he is below the lines where he may be, or if negative, above them. */
static int strayed(void)
{
    int line = hero->y - world.y;
    if (line < HIGHEST)
        return line - HIGHEST;
    if (hero->dy == FASTEST_FALL)
        line += LOOK_DOWN;
    return line > LOWEST ? line - LOWEST : 0;
}

/* Up or down it goes a quarter of the way, so that it starts and stops gently. */
int8_t move_camera(int8_t time)
{
    int down = strayed();
    unsigned distance = down < 0 ? -down : down;
    int8_t lines = distance > 4 * FASTEST ? FASTEST : (uint8_t)(distance + 3) / 4;
    int8_t across = follow_across(distance > FAR && lines > time - STEP_TIME);
    int8_t most = time < LEAST_TIME ? LEAST_TIME : time;
    if (across) {
        time -= STEP_TIME;
        most -= STEP_TIME;
    }
    if (lines > most)
        lines = most;
    set_camera(world.x + across, world.y + (down < 0 ? -lines : lines));
    return time - lines;
}
