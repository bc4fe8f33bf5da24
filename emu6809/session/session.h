/* One run of one program: a board, what is fed to it, and a record of that.
 *
 * A session moves a field at a time and takes no account of real time, so a headless run and one
 * in a window are the same run. A reset or a reload is a new session.
 *
 * This header is the whole of what a player needs. It and all that it includes are the core, which
 * uses no file, clock or library: mk/emulator.mk lists its sources. */
#ifndef EMU6809_SESSION_SESSION_H
#define EMU6809_SESSION_SESSION_H

#include "emu6809/boards/board.h"
#include "emu6809/session/cable.h"
#include "emu6809/session/script.h"

typedef struct {
    BoardPlan board;
    CablePlan cable;
    Script script;
    Controls held; /* throughout */
    bool records_input;

    /* When it ends, unless the board stops first. A limit of 0 is none. */
    long field_limit;
    bool waits_for_cable; /* the limit of fields does not cut its files short */
    uint64_t cycle_limit;
} SessionPlan;

typedef enum { END_NONE, END_STOP, END_FIELDS, END_CYCLES, END_QUIT } SessionEnd;

/* How far a session has come, as plain data. */
typedef struct {
    SessionEnd end; /* with END_STOP, the board says why */
    long fields_begun;
    CableProgress cable;
} SessionProgress;

typedef struct {
    Arena *arena;
    SessionPlan plan;
    Board *board;
    SessionProgress progress;
    Controls player; /* for the host to set; it takes effect with the next field */
    Script played;   /* if the plan `records_input` */
} Session;

/* A plan for the machine's usual RAM and stack, with no input and no limit. */
SessionPlan session_plan(const Machine *machine, const Image *image);

/* Returns a session at its program's first instruction; or NULL, with the problem. */
Session *session_start(Arena *arena, const SessionPlan *plan, BootProblem *problem);

/* Runs to the end of the field, or without a display for a moment, unless the board stops first.
 * Returns whether a field ended. The board then has the picture, and the sound since the last call.
 * With STOP_BREAK the session has not ended. */
bool session_run(Session *session);

/* The same, but no further than the step that reaches a cycle. */
bool session_run_to(Session *session, uint64_t cycle);
/* Whether the next run begins a field, and so takes the `player`. */
bool session_is_between_fields(const Session *session);

/* Ends a session at the user's wish, if it has not ended. */
void session_quit(Session *session);

typedef struct {
    BoardSnapshot board;
    SessionProgress progress;
    int moves_played;
} SessionSnapshot;

/* A snapshot is of this session's own past. Going back forgets what was played since. */
SessionSnapshot session_save(Arena *arena, const Session *session);
void session_restore(Session *session, const SessionSnapshot *snapshot);

#endif
