/* The goal of a step back: the last place where the same step forward would have stopped.
 *
 * It is shown stretches of the run, each the one before the last, and each from start to end. */
#ifndef EMU6809_DEBUG_BACKWARD_H
#define EMU6809_DEBUG_BACKWARD_H

#include "emu6809/debug/breaks.h"

/* An instruction that ran, of those that the step does not pass over. */
typedef struct {
    bool exists;
    uint64_t moment;
    const GuestLine *line;
    int level;
    bool opens_function; /* ahead of its body, where a step does not stop */
    int hidden;          /* see monitor_hide_calls */
} Arrival;

/* Whether steps reach a function at a depth of calls. It holds until the run leaves that call. */
typedef struct {
    const GuestSymbol *function;
    int depth;
    bool is_reached;
} Judgement;

typedef struct {
    Monitor *monitor;
    StepGoal goal;
    bool enters_calls;
    int level, depth, interrupts; /* of the frame that it starts in */
    const GuestSymbol *function;

    Judgement judged;
    Arrival first, last; /* in this stretch */
    Arrival later; /* the first of the stretches after it, which may or may not begin a line */
    struct Breaks *breaks; /* the monitor's, which are off meanwhile */

    bool is_found;
    uint64_t moment;
    int hidden;
} BackStep;

/* With GOAL_RETURN it goes to the call. */
BackStep back_step_new(Monitor *monitor, StepGoal goal, bool enters_calls, int frame);

void back_step_begin_stretch(BackStep *step);
void back_step_end_stretch(BackStep *step);

#endif
