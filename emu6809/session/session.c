/* A session's fields: what happens before each, and what is decided after it. */
#include "emu6809/session/session.h"

#include <assert.h>

#include "support/number.h"

/* Without fields, the host gets a turn after so many cycles. */
enum { MOMENT = 1 << 20 };

SessionPlan session_plan(const Machine *machine, const Image *image)
{
    const MemoryMap *map = machine_map(machine, machine->usual_kilobytes, false);
    assert(map);
    return (SessionPlan){
        .board = {machine, map, image, .stack = map_entry_stack(machine, map)},
        .cable = {.baud = USUAL_BAUD},
        .held = CONTROLS_AT_REST,
    };
}

Session *session_start(Arena *arena, const SessionPlan *plan, BootProblem *problem)
{
    Board *board = board_start(arena, &plan->board, problem);
    if (!board)
        return NULL;
    Session *session = NEW(arena, Session);
    *session = (Session){arena, *plan, board, .player = CONTROLS_AT_REST};
    return session;
}

static void begin_field(Session *session)
{
    const SessionPlan *plan = &session->plan;
    Board *board = session->board;
    long field = session->progress.fields_begun++;
    Controls planned = controls_join(plan->held, script_controls(&plan->script, field));
    board->controls = controls_join(planned, session->player);
    bool is_new = !session->played.moves.count || field > script_last_field(&session->played);
    if (plan->records_input && is_new)
        script_record(session->arena, &session->played, field, board->controls);
    cable_serve(&plan->cable, &session->progress.cable, board);
}

bool session_is_between_fields(const Session *session)
{
    return session->progress.fields_begun == session->board->fields;
}

static bool run_field(Session *session, uint64_t limit)
{
    if (session_is_between_fields(session))
        begin_field(session);
    assert(session->progress.fields_begun == session->board->fields + 1);
    session->board->sound.count = 0;
    board_run(session->board, limit);
    return session_is_between_fields(session);
}

static bool has_run_its_fields(const Session *session)
{
    const SessionPlan *plan = &session->plan;
    if (plan->waits_for_cable && cable_is_sending(&plan->cable, &session->progress.cable))
        return false;
    return plan->field_limit && session->board->fields >= plan->field_limit;
}

bool session_run(Session *session)
{
    return session_run_to(session, NEVER);
}

bool session_run_to(Session *session, uint64_t cycle)
{
    Board *board = session->board;
    uint64_t limit = session->plan.cycle_limit ? session->plan.cycle_limit : NEVER;
    bool ends_field = false;
    assert(!session->progress.end);
    if (has_display(board->machine))
        ends_field = run_field(session, lesser(limit, cycle));
    else
        board_run(board, lesser(board->cpu.cycles + MOMENT, lesser(limit, cycle)));

    if (board->stop && board->stop != STOP_BREAK)
        session->progress.end = END_STOP;
    else if (ends_field && has_run_its_fields(session))
        session->progress.end = END_FIELDS;
    else if (board->cpu.cycles >= limit)
        session->progress.end = END_CYCLES;
    return ends_field;
}

void session_quit(Session *session)
{
    if (!session->progress.end)
        session->progress.end = END_QUIT;
}

SessionSnapshot session_save(Arena *arena, const Session *session)
{
    return (SessionSnapshot){board_save(arena, session->board), session->progress,
                             session->played.moves.count};
}

void session_restore(Session *session, const SessionSnapshot *snapshot)
{
    assert(snapshot->moves_played <= session->played.moves.count);
    board_restore(session->board, snapshot->board);
    session->progress = snapshot->progress;
    session->played.moves.count = snapshot->moves_played;
}
