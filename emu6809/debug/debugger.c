/* Setting points, and deciding on a stop. breaks.c stops the board wherever a point might count.
 * Whether it does is settled here, with the board at rest: by its scope, condition and count. */
#include "emu6809/debug/debugger.h"

#include <assert.h>
#include <string.h>

#include "support/number.h"

static const char out_of_scope[] = "Its function has returned.";

Debugger *debugger_new(Arena *arena)
{
    Debugger *debugger = NEW(arena, Debugger);
    debugger->arena = arena;
    return debugger;
}

/* Returns NULL, or why the point cannot be set. */
static const char *place_watch(FrameView *view, Breakpoint *point)
{
    const CallStack *stack = &view->monitor->stack;
    Datum *watched = &point->watched;
    const char *problem;
    if (!view_evaluate_place(view, point->text, watched, &problem))
        return problem;
    if (watched->held)
        return "Optimized code does not keep that in memory, so it cannot be watched.";
    if (!watched->in_memory || !watched->type->size)
        return "Only a variable or other memory can be watched, as in: watch *0x4000";
    int size = (watched->first_bit + datum_bits(*watched) + 7) / 8;
    point->bytes = (AddressRange){watched->address, lesser(watched->address + size, ADDRESS_COUNT)};
    if (watched->is_local)
        point->depth = frame_at(view->monitor, view->frame).depth;
    if (point->depth)
        point->frame = stack->calls[point->depth - 1];
    return NULL;
}

/* A point outlasts the view, and so must its sites and its type. */
static const char *place(Debugger *debugger, const FrameView *view, Breakpoint *point)
{
    FrameView lasting = view_in(debugger->arena, view);
    point->sites.count = 0;
    if (point->is_watch)
        return place_watch(&lasting, point);
    return find_sites(debugger->arena, view->monitor, view->frame, point->text, &point->sites);
}

static bool is_on_way_to_body(const BreakSite *site, GuestAddress address)
{
    return address >= site->entry && address < site->body;
}

/* The program may be past a function's entry and short of its body, in any frame. It may also have
 * just reached the body, which is still to count unless it has stopped there. */
static void arm_sites(const Monitor *monitor, Breakpoint *point, bool has_stopped)
{
    GuestAddress last = monitor_locate(monitor, monitor->board->cpu.step_pc);
    const CallStack *stack = &monitor->stack;
    EACH(index, &point->sites) {
        BreakSite *site = &point->sites.items[index];
        site->is_armed = is_on_way_to_body(site, monitor_pc(monitor)) ||
                         (!has_stopped && is_on_way_to_body(site, last));
        for (int depth = 0; depth < stack->depth; depth++) {
            const OpenCall *call = &stack->calls[depth];
            site->is_armed |= call->is_interrupt && is_on_way_to_body(site, call->site - 1);
        }
    }
}

Breakpoint *debugger_add_point(Debugger *debugger, const FrameView *view, const Breakpoint *model,
                               const char **problem)
{
    assert(view->monitor == debugger->breaks.monitor);
    Breakpoint *point = NEW(debugger->arena, Breakpoint);
    point->text = arena_string(debugger->arena, model->text);
    point->is_watch = model->is_watch;
    point->is_temporary = model->is_temporary;
    if (model->condition)
        debugger_set_condition(debugger, point, model->condition);
    *problem = place(debugger, view, point);
    if (*problem)
        return NULL;
    arm_sites(view->monitor, point, true);
    point->number = ++debugger->points_made;
    PUSH(debugger->arena, &debugger->breaks.points, point);
    breaks_mark(&debugger->breaks);
    return point;
}

Breakpoint *debugger_point_numbered(const Debugger *debugger, long number)
{
    EACH(index, &debugger->breaks.points)
        if (debugger->breaks.points.items[index]->number == number)
            return debugger->breaks.points.items[index];
    return NULL;
}

void debugger_set_condition(Debugger *debugger, Breakpoint *point, const char *condition)
{
    condition += strspn(condition, " \t");
    point->condition = *condition ? arena_string(debugger->arena, condition) : NULL;
}

void debugger_remove_point(Debugger *debugger, const Breakpoint *point)
{
    Breaks *breaks = &debugger->breaks;
    int index = 0;
    while (index < breaks->points.count && breaks->points.items[index] != point)
        index++;
    assert(index < breaks->points.count);
    REMOVE_AT(&breaks->points, index);
    breaks_mark(breaks);
}

static const char *watched_value(const FrameView *view, const Breakpoint *point)
{
    Buffer value = buffer_new(view->arena);
    datum_write(view, &value, point->watched, 0);
    return value.bytes;
}

/* Notes what each watchpoint now holds. */
static void remember_values(Debugger *debugger, const FrameView *view)
{
    EACH(index, &debugger->breaks.points) {
        Breakpoint *point = debugger->breaks.points.items[index];
        if (!point->is_watch)
            continue;
        const char *value = watched_value(view, point);
        if (!point->value || strcmp(value, point->value) != 0)
            point->value = arena_string(debugger->arena, value);
    }
}

PointEventVector debugger_attach(Debugger *debugger, FrameView *view)
{
    Breaks *breaks = &debugger->breaks;
    PointEventVector events = {0};
    breaks->monitor = view->monitor;
    view->monitor->breaks = breaks;
    debugger->repeats = 0;
    debugger->has_ended = false;
    for (int index = breaks->points.count - 1; index >= 0; index--) {
        Breakpoint *point = breaks->points.items[index];
        const char *problem = point->depth ? out_of_scope : place(debugger, view, point);
        if (problem) {
            PUSH(view->arena, &events, (PointEvent){POINT_DELETED, point, .problem = problem});
            REMOVE_AT(&breaks->points, index);
        }
    }
    remember_values(debugger, view);
    breaks_aim(breaks, GOAL_NONE, false, 0);
    return events;
}

static void go_on(Debugger *debugger, const FrameView *view)
{
    Board *board = debugger->breaks.monitor->board;
    remember_values(debugger, view);
    if (board->stop == STOP_BREAK)
        board->stop = STOP_NONE;
    breaks_enter_hidden_call(&debugger->breaks);
}

void debugger_resume(Debugger *debugger, FrameView *view, const StepRequest *request)
{
    Breaks *breaks = &debugger->breaks;
    StepGoal goal = request->goal;
    assert(!debugger->has_ended && view->monitor == breaks->monitor);
    assert((goal == GOAL_PLACE) == (request->places.count > 0));
    if ((goal == GOAL_LINE || goal == GOAL_LATER_LINE) && !view->monitor->program->lines.count)
        goal = GOAL_INSTRUCTION;
    breaks->places.count = 0;
    EACH(index, &request->places)
        PUSH(debugger->arena, &breaks->places, request->places.items[index]);
    debugger->repeats = greater(request->count, 1);
    breaks_aim(breaks, goal, request->enters_calls, request->enters_calls ? 0 : view->frame);
    go_on(debugger, view);
}

static bool is_out_of_scope(const CallStack *stack, const Breakpoint *point)
{
    if (!point->depth)
        return false;
    const OpenCall *call = &stack->calls[point->depth - 1];
    return stack->depth < point->depth || call->site != point->frame.site ||
           call->s != point->frame.s;
}

/* A condition that cannot be worked out stops the run, so that the user sees why. */
static bool meets_condition(FrameView *view, const Breakpoint *point, PointEventVector *events)
{
    Datum truth;
    const char *problem;
    if (!point->condition)
        return true;
    if (view_evaluate(view, point->condition, &truth, &problem))
        return datum_number(view, truth);
    PUSH(view->arena, events, (PointEvent){POINT_IN_DOUBT, point, .problem = problem});
    return true;
}

static bool hit_is_real(FrameView *view, const Breakpoint *point, PointEventVector *events)
{
    monitor_hide_calls(view->monitor, point->hidden);
    bool only_neighbours_changed =
        point->watched.bits && strcmp(watched_value(view, point), point->value) == 0;
    return !only_neighbours_changed && meets_condition(view, point, events);
}

static bool hit_counts(FrameView *view, Breakpoint *point, PointEventVector *events)
{
    if (!hit_is_real(view, point, events))
        return false;
    point->hits++;
    if (!point->hits_to_ignore)
        return true;
    point->hits_to_ignore--;
    return false;
}

static PointEvent hit_event(const FrameView *view, const Breakpoint *point)
{
    const Monitor *monitor = view->monitor;
    if (!point->is_watch)
        return (PointEvent){POINT_HIT, point, .address = monitor_pc(monitor)};
    return (PointEvent){POINT_HIT, point,
                        .address = monitor_locate(monitor, monitor->board->cpu.step_pc),
                        .old_value = point->value, .new_value = watched_value(view, point)};
}

/* Returns -1 unless a point was hit that counts, and else the fewest calls that such a one hides.
 */
static int examine_points(Debugger *debugger, FrameView *view, PointEventVector *events)
{
    int hidden = -1;
    EACH(index, &debugger->breaks.points) {
        Breakpoint *point = debugger->breaks.points.items[index];
        bool is_gone = is_out_of_scope(&view->monitor->stack, point);
        if (is_gone) {
            PUSH(view->arena, events, (PointEvent){POINT_DELETED, point, .problem = out_of_scope});
        } else if (point->was_hit && hit_counts(view, point, events)) {
            PUSH(view->arena, events, hit_event(view, point));
            if (point->message)
                LAST(events).kind = POINT_LOGGED;
            else if (hidden < 0 || point->hidden < hidden)
                hidden = point->hidden;
            is_gone = point->is_temporary;
        }
        point->was_hit = false;
        if (is_gone) {
            debugger_remove_point(debugger, point);
            index--;
        }
    }
    return hidden;
}

static PauseCause find_cause(Debugger *debugger, FrameView *view, PointEventVector *events)
{
    const Breaks *breaks = &debugger->breaks;
    bool any_was_hit = false;
    EACH(index, &breaks->points)
        any_was_hit |= breaks->points.items[index]->was_hit;
    int hidden = examine_points(debugger, view, events);
    monitor_hide_calls(view->monitor, hidden >= 0 ? hidden : breaks->was_reached * breaks->hidden);
    if (hidden >= 0)
        return PAUSE_AT_POINT;
    if (breaks->was_reached)
        return PAUSE_AT_GOAL;
    return any_was_hit ? PAUSE_NONE : PAUSE_ON_REQUEST;
}

PauseReport debugger_examine_stop(Debugger *debugger, FrameView *view)
{
    Breaks *breaks = &debugger->breaks;
    assert(view->monitor == breaks->monitor && view->monitor->board->stop);
    PauseReport report = {.goal = breaks->goal};
    report.cause = find_cause(debugger, view, &report.events);
    bool is_one_of_count = report.cause == PAUSE_AT_GOAL ||
                           (report.cause == PAUSE_AT_POINT && breaks->goal == GOAL_NONE);
    if (is_one_of_count && --debugger->repeats > 0) {
        breaks_aim(breaks, breaks->goal, breaks->enters_calls, 0);
        report.cause = PAUSE_NONE;
    }
    breaks->was_reached = false;
    if (report.cause == PAUSE_NONE) {
        go_on(debugger, view);
    } else {
        breaks->goal = GOAL_NONE;
        view->monitor->passed_at = view->monitor->board->cpu.cycles;
    }
    return report;
}

void debugger_note_leap(Debugger *debugger, const FrameView *view, bool stays)
{
    Monitor *monitor = debugger->breaks.monitor;
    EACH(index, &debugger->breaks.points) {
        debugger->breaks.points.items[index]->was_hit = false;
        arm_sites(monitor, debugger->breaks.points.items[index], stays);
    }
    remember_values(debugger, view);
    breaks_aim(&debugger->breaks, GOAL_NONE, false, 0);
    debugger->has_ended = monitor->board->stop && monitor->board->stop != STOP_BREAK;
    if (stays) {
        monitor->passed_at = monitor->board->cpu.cycles;
        board_stop(monitor->board, STOP_BREAK);
    }
}

PointEventVector debugger_probe_stop(Debugger *debugger, FrameView *view)
{
    PointEventVector events = {0};
    EACH(index, &debugger->breaks.points) {
        Breakpoint *point = debugger->breaks.points.items[index];
        if (point->was_hit && !point->message && !is_out_of_scope(&view->monitor->stack, point) &&
            hit_is_real(view, point, &events))
            PUSH(view->arena, &events, hit_event(view, point));
        point->was_hit = false;
    }
    go_on(debugger, view);
    return events;
}

void debugger_note_end(Debugger *debugger)
{
    debugger->has_ended = true;
    debugger->breaks.goal = GOAL_NONE;
}
