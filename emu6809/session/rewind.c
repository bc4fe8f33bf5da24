/* The two searches of a step back, and the landing. */
#include "emu6809/session/rewind.h"

/* The last time in a stretch that points were hit. */
typedef struct {
    uint64_t moment;
    bool is_write; /* that ends at the moment; or else the arrival there */
    PointEventVector events;
} LastHit;

static FrameView innermost_view(const Rewind *rewind, Arena *arena)
{
    return (FrameView){.arena = arena, .monitor = rewind->history->monitored->monitor};
}

static void begin_step(Rewind *rewind, int frame)
{
    const StepRequest *request = &rewind->request;
    rewind->history->refusal = "Nothing can be set on the way back.";
    rewind->start = rewind->searched = history_moment(rewind->history);
    rewind->floor = history_beginning(rewind->history);
    rewind->seeks_goal = request->goal != GOAL_NONE;
    rewind->step = back_step_new(rewind->history->monitored->monitor, request->goal,
                                 request->enters_calls, request->enters_calls ? 0 : frame);
}

void rewind_start(Rewind *rewind, History *history, Debugger *debugger, const FrameView *view,
                  const StepRequest *request)
{
    *rewind = (Rewind){history, debugger, .request = *request};
    if (request->goal == GOAL_LINE && !view->monitor->program->lines.count)
        rewind->request.goal = GOAL_INSTRUCTION;
    history_keep_present(history);
    begin_step(rewind, view->frame);
}

static void seek_goal(Rewind *rewind)
{
    History *history = rewind->history;
    uint64_t end = rewind->searched;
    history_go_to_checkpoint(history, end);
    rewind->searched = history_moment(history);
    back_step_begin_stretch(&rewind->step);
    while (history_moment(history) < end)
        history_replay(history, end);
    back_step_end_stretch(&rewind->step);
}

/* A stretch may hit a point a million times, so only the last hit's events outlast their turn. */
static void keep_hit(Arena *arena, LastHit *last, uint64_t moment, const PointEventVector *events)
{
    *last = (LastHit){moment, .is_write = LAST(events).point->is_watch};
    EACH(index, events) {
        PointEvent event = events->items[index];
        const char **texts[] = {&event.problem, &event.old_value, &event.new_value};
        for (int text = 0; text < COUNT_OF(texts); text++)
            if (*texts[text])
                *texts[text] = arena_string(arena, *texts[text]);
        PUSH(arena, &last->events, event);
    }
}

static LastHit seek_points(Rewind *rewind, Arena *arena)
{
    History *history = rewind->history;
    uint64_t end = rewind->searched, moment = 0;
    PointEventVector events = {0};
    Arena *kept = arena_new();
    history_go_to_checkpoint(history, end);
    rewind->searched = history_moment(history);
    FrameView view = innermost_view(rewind, arena);
    debugger_note_leap(rewind->debugger, &view, false);
    while (history_moment(history) < end) {
        history_replay(history, end);
        if (!view.monitor->board->stop)
            continue;
        view = innermost_view(rewind, arena_new());
        PointEventVector hits = debugger_probe_stop(rewind->debugger, &view);
        if (!hits.count) {
            arena_free(view.arena);
            continue;
        }
        arena_free(kept);
        kept = view.arena;
        events = hits;
        moment = history_moment(history);
    }
    LastHit last = {0};
    if (events.count)
        keep_hit(arena, &last, moment, &events);
    arena_free(kept);
    return last;
}

static PauseReport land(Rewind *rewind, Arena *arena, PauseCause cause, PointEventVector events)
{
    FrameView view = innermost_view(rewind, arena);
    rewind->history->refusal = NULL;
    debugger_note_leap(rewind->debugger, &view, true);
    int hidden = cause == PAUSE_AT_GOAL ? rewind->step.hidden : 0;
    monitor_hide_calls(view.monitor, events.count ? LAST(&events).point->hidden : hidden);
    return (PauseReport){cause, rewind->request.goal, events};
}

static PauseReport end_step(Rewind *rewind, Arena *arena, PauseCause cause, PointEventVector events)
{
    PauseReport report = land(rewind, arena, cause, events);
    bool is_one_of_count =
        cause == PAUSE_AT_GOAL || (cause == PAUSE_AT_POINT && report.goal == GOAL_NONE);
    if (is_one_of_count && --rewind->request.count > 0) {
        begin_step(rewind, 0);
        report.cause = PAUSE_NONE;
    }
    return report;
}

static void turn_for_goal(Rewind *rewind)
{
    if (rewind->searched > rewind->floor)
        seek_goal(rewind);
    if (!rewind->step.is_found && rewind->searched > rewind->floor)
        return;
    if (rewind->step.is_found)
        rewind->floor = rewind->step.moment;
    rewind->seeks_goal = false;
    rewind->searched = rewind->start;
}

PauseReport rewind_turn(Rewind *rewind, Arena *arena)
{
    History *history = rewind->history;
    if (rewind->seeks_goal) {
        turn_for_goal(rewind);
        return (PauseReport){PAUSE_NONE};
    }
    if (rewind->searched <= rewind->floor || !rewind->debugger->breaks.points.count) {
        history_go_to(history, rewind->floor);
        return end_step(rewind, arena, rewind->step.is_found ? PAUSE_AT_GOAL : PAUSE_AT_BEGINNING,
                        (PointEventVector){0});
    }
    LastHit hit = seek_points(rewind, arena);
    if (!hit.events.count || hit.moment < rewind->floor + hit.is_write)
        return (PauseReport){PAUSE_NONE};
    if (hit.is_write)
        history_go_before(history, hit.moment);
    else
        history_go_to(history, hit.moment);
    return end_step(rewind, arena, PAUSE_AT_POINT, hit.events);
}

PauseReport rewind_abandon(Rewind *rewind, Arena *arena)
{
    history_go_to(rewind->history, rewind->start);
    return land(rewind, arena, PAUSE_ON_REQUEST, (PointEventVector){0});
}
