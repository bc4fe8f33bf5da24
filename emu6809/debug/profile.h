/* The profiler: where every cycle went. It counts, and does not sample.
 *
 * A cycle is either work, charged to one instruction, or waiting. Waiting is SYNC, CWAI, and any
 * short loop that comes round with no register and no byte of memory changed, since only the
 * outside world can end that. So is a routine named __idle_*, except in an interrupt: COLORLIB
 * makes its sound in one. A routine's inclusive cycles leave out waiting and the interrupts that
 * came while it ran, and count a recursive routine once.
 *
 * The stubs of overlays and the code that they call are one routine. A call through a stub counts
 * as a call of the function behind it. */
#ifndef EMU6809_DEBUG_PROFILE_H
#define EMU6809_DEBUG_PROFILE_H

#include "emu6809/debug/monitor.h"

/* A function, or where there are no symbols, the code reached from a call's target. */
typedef struct {
    const char *name;
    GuestAddress address;
    int index;
    bool is_idle;
    uint64_t own, inclusive, calls; /* the first two are complete after profile_finish */
    int activations[2];             /* in the main program, and in interrupts */
} ProfiledRoutine;

/* The calls from one instruction to one routine. */
typedef struct CallArc {
    ProfiledRoutine *callee;
    uint64_t calls, cycles;
    struct CallArc *next; /* from the same instruction */
} CallArc;

typedef struct {
    uint64_t cycles, runs;
    ProfiledRoutine *routine;
    CallArc *arcs;
} InstructionCost;

/* A call of a routine that has not ended. */
typedef struct {
    ProfiledRoutine *routine;
    CallArc *arc; /* NULL for an interrupt */
    uint64_t start;
    int depth; /* of the call stack; a tail call shares its caller's */
    bool is_interrupt;
    GuestAddress site; /* of the call that the switching of overlays is to pass on, or -1 */
} Activation;

enum { LONGEST_POLL = 32 };

/* The loop that may be a wait: the state when it last came round, and the way that it took. */
typedef struct {
    Registers registers;
    uint32_t changes;
    uint16_t path[LONGEST_POLL];
    int length; /* 0 unless the last round was idle */
    int position;
} PollingLoop;

typedef struct {
    uint32_t work, main_work; /* the latter outside interrupts */
    bool ends_waiting, flips_page;
    long fields_asked; /* by the waits that began in it, where the program says */
} FieldWork;

/* What overlays have cost. */
typedef struct {
    uint64_t cycles;  /* with the waiting for a disk, and interrupts */
    uint64_t changes; /* of the overlay that is present */
    uint64_t since;   /* the start of the switch that is under way */
    int present;
} SwitchingCost;

typedef struct Profile {
    Monitor *monitor;
    uint64_t work, waiting;
    InstructionCost *at;       /* by its GuestAddress */
    ProfiledRoutine *switcher; /* of overlays, once that has run */
    SwitchingCost switching;
    VECTOR(ProfiledRoutine *) routines;

    long first_field;
    VECTOR(FieldWork) fields;
    const ProfiledRoutine **raster; /* what last ran on each line of a field; NULL for waiting */

    /* Private. */
    VECTOR(Activation) activations;
    ProfiledRoutine *current; /* of the last of those */
    int interrupts;
    bool code_moves; /* by an MMU, or as overlays */
    int pc;          /* if so, the next step's; and where that is counted */
    GuestAddress pc_counted_at;
    const uint8_t *home_pages[PAGE_COUNT]; /* the CPU's, as seen with the program's own memory */
    uint64_t counted;                      /* the cycle up to which all is charged */
    uint64_t clock;                        /* the work so far, but for interrupts that have ended */
    uint64_t last_wait, earlier_work, earlier_clock;
    long fields_asked;
    unsigned shown_at; /* in the last field */
    PollingLoop poll;
} Profile;

/* Profiles from now on. */
Profile *profile_start(Monitor *monitor);

/* The program has been taken to another moment of its run. The counts so far stand. */
void profile_rejoin(Profile *profile);

/* For the monitor, after each step. */
void profile_step(Profile *profile, StepKind kind);

/* For the monitor: the program is about to wait for so many fields, of which 0 counts as 1. */
void profile_ask_for_fields(Profile *profile, int fields);

void profile_end_field(Profile *profile);

/* Closes the calls that are still open, and ends the profile. */
void profile_finish(Profile *profile);

#endif
