/* The past of a monitored session, which can be visited and run again.
 *
 * A moment is a count of cycles at which a step begins. The present is the furthest that the run
 * has come. The history keeps checkpoints, which are copies of the whole state, and reaches any
 * other moment by a replay from the checkpoint before it. A replay has the journal's input, and
 * nothing that it does is printed, traced or profiled. One that reaches the present goes on live.
 *
 * A change to the program's state makes that moment the present, and forgets what came after. */
#ifndef EMU6809_SESSION_HISTORY_H
#define EMU6809_SESSION_HISTORY_H

#include "emu6809/debug/snapshot.h"
#include "emu6809/session/journal.h"
#include "emu6809/session/monitored.h"

typedef struct {
    Arena *arena; /* its own */
    uint64_t moment;
    bool follows_change; /* by the user, so no replay leads to it */
    BoardSnapshot board;
    MonitorSnapshot monitor;
    SessionProgress progress;
    JournalPlace place;
} Checkpoint;

typedef struct {
    uint64_t spacing;        /* of new checkpoints, in cycles */
    size_t checkpoint_bytes; /* beyond these, those far from the run's moment are thinned out */
    size_t journal_bytes;    /* beyond these, the oldest part of the past is forgotten */
} HistoryLimits;

#define USUAL_HISTORY ((HistoryLimits){1 << 18, 48 << 20, 4 << 20})

typedef struct {
    MonitoredSession *monitored;
    HistoryLimits limits;
    Journal *journal;
    VECTOR(Checkpoint) checkpoints; /* in order; in the past, the last is the present */
    bool is_changed;                /* since the last run */
    const char *refusal;            /* for others to set: why nothing may now be changed; or NULL */
} History;

/* The session has not yet run. */
History *history_start(MonitoredSession *monitored, HistoryLimits limits);
/* It takes NULL too. */
void history_free(History *history);

uint64_t history_moment(const History *history);
uint64_t history_beginning(const History *history);
bool history_is_in_past(const History *history);

/* As monitored_run, in the past or the present. */
bool history_run(History *history);

/* Goes to the first moment that is not before this one, which is not after the present. Breakpoints
 * have no effect on the way. */
void history_go_to(History *history, uint64_t moment);
/* Goes to the start of the step that ends at a moment. */
void history_go_before(History *history, uint64_t moment);
void history_go_to_present(History *history);

/* For a search, before it asks for the beginning, which this may move. */
void history_keep_present(History *history);
/* Goes to the last checkpoint before a moment, which is after the beginning. */
void history_go_to_checkpoint(History *history, uint64_t moment);
/* As session_run_to, with that moment or an earlier one. */
bool history_replay(History *history, uint64_t moment);

#endif
