/* Takes down what the debugger shows as an optimized program runs. */
#include <string.h>

#include "tests/debugging/compare/watch.h"

enum { FIRST_RUNS = 3, LEAP = 7, MOST_FRAMES = 12 };

typedef struct {
    Looks *looks;
    int *runs, *next_look; /* by GuestAddress */
    Seen *last_globals;
    GuestPlace last_statement;
    bool has_stored; /* since its line began */
} Looker;

/* Returns whether any of it is shown. */
static bool see(const FrameView *view, const GuestVariable *variable, Seen *seen)
{
    static const DataType byte = {DATA_INTEGER, .size = 1};
    Datum part = variable->datum;
    int size = part.type->size, known = 0;
    if (variable->is_lost)
        return false;
    *seen = (Seen){variable->name, variable->line, part.type,
                   .bytes = NEW_ARRAY(view->arena, uint8_t, size)};
    if (datum_is_lost(view, part))
        seen->is_known = NEW_ARRAY(view->arena, bool, size);
    part.type = &byte;
    for (int i = 0; i < size; i++, part.address++) {
        seen->bytes[i] = (uint8_t)datum_number(view, part);
        if (seen->is_known)
            seen->is_known[i] = !datum_is_lost(view, part);
        known += !seen->is_known || seen->is_known[i];
    }
    return known;
}

static void count(Share *share, bool is_shown)
{
    share->all++;
    share->shown += is_shown;
}

/* A variable in memory holds anything until its declaration has run. */
static void look_at_frame(const Looker *looker, Look *look, int frame, bool counts)
{
    Looks *looks = looker->looks;
    FrameView *view = &looks->program.view;
    GuestPlace place = frame_at(view->monitor, view->frame = frame).place;
    GuestVariableVector locals = view_locals(view);
    SeenFrame seen_frame = {.function = place.body->name};
    EACH(i, &locals) {
        const GuestVariable *local = &locals.items[i];
        bool is_declared = local->is_parameter || (place.line && local->line < place.line->number);
        Seen seen;
        bool is_shown = see(view, local, &seen);
        if (is_shown && (local->datum.held || (is_declared && look->sees_memory)))
            PUSH(view->arena, &seen_frame.locals, seen);
        if (counts && is_declared && frame)
            count(&looks->outer, is_shown);
        else if (counts && is_declared)
            count(local->is_parameter ? &looks->parameters : &looks->locals, is_shown);
    }
    if (seen_frame.locals.count || !frame)
        PUSH(view->arena, &look->frames, seen_frame);
}

static bool is_unchanged(const FrameView *view, Datum datum, const Seen *last)
{
    if (!last->bytes || last->is_known || !datum.in_memory || datum_is_lost(view, datum))
        return false;
    for (int i = 0; i < datum.type->size; i++)
        if (board_peek(view->monitor->board, datum.address + i) != last->bytes[i])
            return false;
    return true;
}

static void look_at_globals(const Looker *looker, Look *look, bool counts)
{
    Watched *program = &looker->looks->program;
    program->view.frame = 0;
    EACH(i, &program->globals) {
        const GuestVariable *global = &program->globals.items[i];
        Seen *last = &looker->last_globals[i];
        bool is_shown =
            is_unchanged(&program->view, global->datum, last) || see(&program->view, global, last);
        if (is_shown)
            PUSH(program->view.arena, &look->globals, *last);
        if (counts)
            count(&looker->looks->globals, is_shown);
    }
}

static bool is_in_prologue(const GuestPlace *place, const GuestProgram *program)
{
    const GuestSymbol *function = program->symbol_at[place->address];
    return !place->body->outer && place->line == program->line_at[function->address] &&
           !(program->row_at[function->address] & ROW_ENDS_PROLOGUE);
}

static void take_look(Looker *looker, GuestPlace place, int run, bool is_new_line)
{
    FrameView *view = &looker->looks->program.view;
    const GuestProgram *program = view->monitor->program;
    Look *look = NEW(view->arena, Look);
    *look = (Look){place, run,
                   .is_exact = place.body && !is_in_prologue(&place, program) &&
                               program_is_statement(program, place.address)};
    look->sees_memory = look->is_exact && !looker->has_stored;
    bool counts = look->is_exact && is_new_line && run == 1;
    for (int frame = 0; frame < frame_count(view->monitor) && frame < MOST_FRAMES; frame++)
        if (frame_at(view->monitor, frame).place.body)
            look_at_frame(looker, look, frame, counts);
    if (look->sees_memory)
        look_at_globals(looker, look, counts);
    if (!look->is_exact && look->frames.count && !look->frames.items[0].locals.count)
        REMOVE_AT(&look->frames, 0);
    if (look->frames.count)
        PUSH(view->arena, &looker->looks->looks, look);
}

static void arrive(void *context)
{
    Looker *looker = context;
    const Monitor *monitor = looker->looks->program.view.monitor;
    GuestPlace place = program_place(monitor->program, monitor_pc(monitor), 0);
    int run = ++looker->runs[place.address], *next = &looker->next_look[place.address];
    bool is_new_line =
        place.line != looker->last_statement.line || place.body != looker->last_statement.body;
    if (place.body && program_is_statement(monitor->program, place.address)) {
        looker->has_stored &= !is_new_line;
        looker->last_statement = place;
    }
    if (run < *next || !place.line || (!place.body && run > 1))
        return;
    *next = run < FIRST_RUNS ? run + 1 : run * LEAP;
    take_look(looker, place, run, is_new_line);
}

static void note_store(void *context, BusAccess access)
{
    Looker *looker = context;
    looker->has_stored |= access.is_write;
}

void take_looks(Arena *arena, const char *path, uint64_t cycles, Looks *looks)
{
    Looker looker = {.looks = looks};
    looks->program = watch_file(arena, path, cycles, (Tracer){&looker, arrive, note_store});
    int addresses = looks->program.view.monitor->program->address_count;
    looker.runs = NEW_ARRAY(arena, int, addresses);
    looker.next_look = NEW_ARRAY(arena, int, addresses);
    looker.last_globals = NEW_ARRAY(arena, Seen, looks->program.globals.count);
    run_watched(&looks->program);
}
