/* Running backward: to where a step, a breakpoint or a watchpoint would last have stopped.
 *
 * The stretches between a history's checkpoints are replayed, the latest first, until one has such
 * a moment in it. That is done once for the step's goal, and once for the points that lie on the
 * way to it. Each turn takes one stretch, so that a front end can break in. */
#ifndef EMU6809_SESSION_REWIND_H
#define EMU6809_SESSION_REWIND_H

#include "emu6809/debug/backward.h"
#include "emu6809/debug/debugger.h"
#include "emu6809/session/history.h"

typedef struct {
    History *history;
    Debugger *debugger;
    StepRequest request; /* with the count that is left */
    uint64_t start;      /* of this step */
    uint64_t searched;   /* back to here */
    bool seeks_goal;     /* or else points */
    BackStep step;
    uint64_t floor; /* the goal, or else the beginning */
} Rewind;

/* The goal is none, an instruction, a line or a return. The program may have ended. */
void rewind_start(Rewind *rewind, History *history, Debugger *debugger, const FrameView *view,
                  const StepRequest *request);

/* With PAUSE_NONE there is more to do, and meanwhile the program is in no state to be looked at.
 * After a watchpoint's hit, the instruction that did the write is the next. */
PauseReport rewind_turn(Rewind *rewind, Arena *arena);

/* Gives up, and goes back to where the last step began. */
PauseReport rewind_abandon(Rewind *rewind, Arena *arena);

#endif
