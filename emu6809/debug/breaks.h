/* When a run stops for the debugger: at breakpoints, at watchpoints, and at the goal of a step. */
#ifndef EMU6809_DEBUG_BREAKS_H
#define EMU6809_DEBUG_BREAKS_H

#include "emu6809/debug/values.h"

/* A breakpoint is armed at `entry` and stops at `body`. They differ for a function, so that it
 * stops once a call, and only when the parameters are in their places. */
typedef struct {
    GuestAddress entry, body;
    bool is_armed;
    bool needs_new_line; /* it does not count when the PC comes from the same line */
    int hidden;          /* of the inlined calls that start at `body`: see monitor_hide_calls */
} BreakSite;

typedef VECTOR(BreakSite) BreakSiteVector;

typedef struct {
    int number;
    const char *text, *condition; /* as typed; the latter may be NULL */
    const char *message;          /* for a front end to print in place of a stop; or NULL */
    bool is_watch, is_temporary, is_disabled, was_hit;
    int hits;
    long hits_to_ignore;
    BreakSiteVector sites;
    int hidden; /* as in the site that was last hit */

    /* Of a watchpoint. */
    Datum watched;
    AddressRange bytes;
    const char *value; /* as last seen */
    OpenCall frame;    /* that it lives in, if it is a local */
    int depth;         /* of that frame, or 0 */
} Breakpoint;

typedef enum {
    GOAL_NONE,
    GOAL_INSTRUCTION,
    GOAL_LINE,
    GOAL_LATER_LINE,
    GOAL_PLACE, /* one of `places`, unless the function returns first */
    GOAL_RETURN,
} StepGoal;

typedef struct Breaks {
    Monitor *monitor;
    VECTOR(Breakpoint *) points;

    StepGoal goal;
    bool enters_calls, was_reached;
    int depth;        /* of the frame that the goal is set in */
    int interrupts;   /* that it is within */
    GuestPlace place; /* that is being left */
    int hidden;       /* of the inlined calls that start where the goal is reached */
    BreakSiteVector places;
    GuestAddress body; /* of the function that a step has just entered, or -1 */
} Breaks;

/* Marks the traps. To be called after any change of the points or the goal. */
void breaks_mark(Breaks *breaks);

void breaks_aim(Breaks *breaks, StepGoal goal, bool enters_calls, int frame);

/* A step into an inlined call that starts at the PC needs no run. If the goal is such a step, takes
 * it and stops the board. */
void breaks_enter_hidden_call(Breaks *breaks);

/* For the monitor. Each may stop the board with STOP_BREAK. */
void breaks_arrive(Breaks *breaks);
void breaks_write(Breaks *breaks, uint16_t address, uint8_t value);

/* Adds the sites of FUNCTION, LINE, FILE:LINE or *ADDRESS. Returns NULL, or why there are none. */
const char *find_sites(Arena *arena, Monitor *monitor, int frame, const char *text,
                       BreakSiteVector *sites);

/* Whether the code at `later`, with so many inlined calls hidden, is more of the line at `earlier`.
 */
bool goes_on_with_line(const GuestProgram *program, GuestAddress earlier, GuestAddress later,
                       int hidden);

/* That of its body, or else of its entry. */
GuestPlace site_place(const GuestProgram *program, const BreakSite *site, bool of_body);

/* A step goes into a function whose source is at hand, unless its name is the runtime's. */
bool is_worth_entering(Monitor *monitor, GuestAddress pc);

/* Where a function's first statement begins, if the way there is certain; else its entry. */
GuestAddress function_body(Monitor *monitor, GuestAddress entry);

#endif
