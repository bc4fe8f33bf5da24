/* Takes the place of cavern's controls.c where only held keys can be given, as in MAME. It plays
 * the STICK_ bits in MOVES, one for each frame however long that takes, and then jumps to
 * END for --until to stop it. */
#include <colorlib.h>
#include <stdbool.h>
#include <stdint.h>

#ifndef MOVES
#define MOVES STICK_RIGHT
#endif

enum { END = 0x500 };

static const uint8_t moves[] = {MOVES};
static unsigned played;
static bool is_waiting;

void start_controls(void)
{
}

void stop_controls(void)
{
}

bool controls_are_waiting(void)
{
    return is_waiting = !is_waiting;
}

uint8_t next_controls(void)
{
    if (played == sizeof moves)
        ((void (*)(void))END)();
    return moves[played++];
}
