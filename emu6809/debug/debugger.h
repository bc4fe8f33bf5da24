/* The debugger: breakpoints, watchpoints and steps, for any front end.
 *
 * It does not run the board. Its caller does, after debugger_resume, and when the board has
 * STOP_BREAK asks debugger_examine_stop whether that counts. To pause a program, give its board
 * that stop. values.h has the variables of a stopped program, and monitor.h its frames.
 *
 * A debugger outlives a reset. What it returns lives in the arena of the view that it was given. */
#ifndef EMU6809_DEBUG_DEBUGGER_H
#define EMU6809_DEBUG_DEBUGGER_H

#include "emu6809/debug/breaks.h"

typedef struct {
    Arena *arena;
    Breaks breaks;
    int points_made;
    long repeats;   /* of the step under way */
    bool has_ended; /* the program can still be looked at, but not resumed */
} Debugger;

typedef enum {
    POINT_HIT,
    POINT_LOGGED,   /* it has a message, and so does not stop the run */
    POINT_IN_DOUBT, /* its condition has no value, so it counts as met */
    POINT_DELETED,
} PointEventKind;

typedef struct {
    PointEventKind kind;
    const Breakpoint *point;
    const char *problem;               /* unless it is a hit */
    GuestAddress address;              /* of the instruction that is next, or that did the write */
    const char *old_value, *new_value; /* of a watchpoint */
} PointEvent;

typedef VECTOR(PointEvent) PointEventVector;

typedef enum {
    PAUSE_NONE, /* the stop does not count, and the board has been resumed */
    PAUSE_AT_POINT,
    PAUSE_AT_GOAL,
    PAUSE_ON_REQUEST,
    PAUSE_AT_BEGINNING, /* of the past that is known, on the way back */
} PauseCause;

typedef struct {
    PauseCause cause;
    StepGoal goal;           /* that the run had */
    PointEventVector events; /* there may be some whatever the cause */
} PauseReport;

typedef struct {
    StepGoal goal;
    bool enters_calls;
    long count;             /* of goals to reach, or with none, of points to hit */
    BreakSiteVector places; /* for GOAL_PLACE */
} StepRequest;

Debugger *debugger_new(Arena *arena);

/* Takes over the view's program, at its start or in mid-run. The points are looked up afresh, and
 * those that it does not have are deleted. */
PointEventVector debugger_attach(Debugger *debugger, FrameView *view);

/* Adds a point with the model's text, condition and kind; or returns NULL, with the problem. */
Breakpoint *debugger_add_point(Debugger *debugger, const FrameView *view, const Breakpoint *model,
                               const char **problem);
/* Returns NULL if there is none. */
Breakpoint *debugger_point_numbered(const Debugger *debugger, long number);
/* An empty condition is none. */
void debugger_set_condition(Debugger *debugger, Breakpoint *point, const char *condition);
void debugger_remove_point(Debugger *debugger, const Breakpoint *point);

/* Lets the board go on. A step that does not enter calls is one of the view's frame. */
void debugger_resume(Debugger *debugger, FrameView *view, const StepRequest *request);

PauseReport debugger_examine_stop(Debugger *debugger, FrameView *view);

/* The program has been taken to another moment of its run, where it either stays or runs on. */
void debugger_note_leap(Debugger *debugger, const FrameView *view, bool stays);

/* For a search of the past: returns the points that have been hit and whose conditions hold, and
 * lets the board go on. No point is counted, ignored or deleted. */
PointEventVector debugger_probe_stop(Debugger *debugger, FrameView *view);

/* The program has ended, or failed. */
void debugger_note_end(Debugger *debugger);

#endif
