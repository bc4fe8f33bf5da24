/* compare-values: checks what the debugger shows of an optimized program against its -O0 build.
 *
 * The optimized build runs first, and is looked at before the first few runs of each instruction
 * and some later ones. Then the plain build runs, and each look must be true of it at one moment:
 * on the same line, with every local of every frame and every global at once.
 *
 * Between statements there is no line to go by, and memory is of another moment. Only the variables
 * that have left memory are then compared, with any moment in the same function. Memory is also
 * left out once a line has stored something, which may be half of a long. */
#ifndef TESTS_DEBUGGING_COMPARE_WATCH_H
#define TESTS_DEBUGGING_COMPARE_WATCH_H

#include "emu6809/debug/values.h"
#include "emu6809/session/monitored.h"

typedef struct {
    const char *name;
    int line;
    const DataType *type;
    uint8_t *bytes;
    bool *is_known; /* NULL if all are */
} Seen;
typedef VECTOR(Seen) SeenVector;

typedef struct {
    const char *function;
    SeenVector locals;
} SeenFrame;

typedef struct {
    GuestPlace place;
    int run; /* of that instruction */
    bool is_exact, sees_memory;
    VECTOR(SeenFrame) frames; /* the innermost first */
    SeenVector globals;
    bool is_true, was_compared;
    const char *differing; /* the global that last spoiled a match, or NULL */
} Look;

typedef struct {
    int shown, all;
} Share;

typedef struct {
    MonitoredSession monitored;
    FrameView view;
    GuestVariableVector globals;
} Watched;

typedef struct {
    Watched program;
    VECTOR(Look *) looks;
    /* At the first stop on each stretch of a line, of those that have been declared by then. */
    Share parameters, locals, outer, globals;
} Looks;

/* Ends the process if the file cannot be run. */
Watched watch_file(Arena *arena, const char *path, uint64_t cycles, Tracer tracer);
void run_watched(Watched *watched);

void take_looks(Arena *arena, const char *path, uint64_t cycles, Looks *looks);
/* Marks those that are true. */
void check_looks(Arena *arena, const char *plain_path, const Looks *looks, int count);

#endif
