/* The controls are read by the clock, once for each frame, and wait in a queue. If a frame is ever
 * late, the game catches up, so it keeps its speed and misses no tap of the button. */
#include "cavern.h"

enum { QUEUE_SIZE = 8 };

static volatile uint8_t queue[QUEUE_SIZE], put;
static uint8_t taken, countdown;

static void read_when_due(void)
{
    if (--countdown)
        return;
    countdown = FIELDS_A_FRAME;
    queue[put] = read_controls();
    put = (put + 1) % QUEUE_SIZE;
}

void start_controls(void)
{
    put = taken = 0;
    countdown = FIELDS_A_FRAME;
    set_clock_hook(read_when_due);
}

void stop_controls(void)
{
    set_clock_hook(NULL);
}

bool controls_are_waiting(void)
{
    return taken != put;
}

uint8_t next_controls(void)
{
    uint8_t controls = queue[taken];
    taken = (taken + 1) % QUEUE_SIZE;
    return controls;
}
