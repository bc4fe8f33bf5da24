/* The requests that start, move and end the program, and the events that tell of its stops. */
#include <string.h>

#include "emu6809/front/dap/requests.h"
#include "emu6809/front/describe.h"
#include "emu6809/front/ending.h"

static Session *session_of(const Adapter *adapter)
{
    return adapter->history->monitored->session;
}

static void enter_state(Adapter *adapter, AdapterState state)
{
    arena_free(adapter->stop);
    adapter->stop = arena_new();
    adapter->holders.items = NULL;
    adapter->holders.count = adapter->holders.capacity = 0;
    adapter->state = state;
}

static void attach(Adapter *adapter, History *history)
{
    adapter->history = history;
    adapter->monitor = history->monitored->monitor;
    FrameView view = dap_view(adapter, adapter->stop, 0);
    PointEventVector events = debugger_attach(adapter->debugger, &view);
    dap_tell_of_points(adapter, &view, &events);
}

static bool take_options(Request *request, json_t *list, StringVector *options)
{
    if (list && !json_is_array(list))
        return dap_refuse(request, "\"args\" is a list of emu6809's options.");
    for (size_t index = 0; index < json_array_size(list); index++) {
        const char *option;
        if (!dap_unpack(request, json_array_get(list, index), "s", &option))
            return false;
        PUSH(request->arena, options, option);
    }
    return true;
}

static void ask_for_points(Adapter *adapter)
{
    dap_pass_output(adapter);
    dap_send_event(adapter, "initialized", json_object());
}

void serve_launch(Request *request)
{
    Adapter *adapter = request->adapter;
    LaunchRequest launch = {0};
    json_t *options = NULL;
    int is_headless = false, stops = false, ignores_points = false;
    if (!dap_unpack(request, request->arguments, "{ss s?s s?o s?b s?b s?b}", "program",
                    &launch.program, "cwd", &launch.folder, "args", &options, "headless",
                    &is_headless, "stopOnEntry", &stops, "noDebug", &ignores_points) ||
        !take_options(request, options, &launch.options))
        return;
    launch.is_headless = is_headless;
    History *history = adapter->host.launch(adapter->host.context, &launch);
    if (!history) {
        Buffer errors = buffer_new(request->arena);
        adapter->host.take_output(adapter->host.context, true, &errors);
        dap_refuse(request, "%.*s", (int)strcspn(errors.bytes, "\n"), errors.bytes);
        return;
    }
    adapter->stops_on_entry = stops && !ignores_points;
    adapter->ignores_points = ignores_points;
    attach(adapter, history);
    enter_state(adapter, ADAPTER_CONFIGURING);
    request->then = ask_for_points;
}

/* It takes the body over. */
static void stop(Adapter *adapter, const char *reason, json_t *body)
{
    if (adapter->entry)
        debugger_remove_point(adapter->debugger, adapter->entry);
    adapter->entry = NULL;
    json_object_update_new(body, json_pack("{ss si sb}", "reason", reason, "threadId", THE_THREAD,
                                           "allThreadsStopped", true));
    dap_send_event(adapter, "stopped", body);
    enter_state(adapter, ADAPTER_STOPPED);
}

static void resume(Adapter *adapter, StepRequest step)
{
    FrameView view = dap_view(adapter, adapter->stop, 0);
    debugger_resume(adapter->debugger, &view, &step);
    enter_state(adapter, ADAPTER_RUNNING);
}

/* To a programmer, the entry is main. */
static void begin(Adapter *adapter)
{
    FrameView view = dap_view(adapter, adapter->stop, 0);
    const char *problem;
    if (adapter->stops_on_entry)
        adapter->entry =
            debugger_add_point(adapter->debugger, &view, &(Breakpoint){.text = "main"}, &problem);
    if (adapter->stops_on_entry && !adapter->entry)
        stop(adapter, "entry", json_object());
    else
        resume(adapter, (StepRequest){0});
}

void serve_configuration_done(Request *request)
{
    request->then = begin;
}

void adapter_finish(Adapter *adapter)
{
    if (!adapter->history)
        return;
    int status = adapter->host.finish(adapter->host.context);
    adapter->history = NULL;
    adapter->monitor = NULL;
    enter_state(adapter, ADAPTER_FINISHED);
    dap_pass_output(adapter);
    dap_send_event(adapter, "exited", json_pack("{si}", "exitCode", status));
    dap_send_event(adapter, "terminated", json_object());
}

void serve_terminate(Request *request)
{
    request->then = adapter_finish;
}

/* An editor may kill the adapter once it has the response, so the disks are saved first. */
void serve_disconnect(Request *request)
{
    adapter_finish(request->adapter);
    request->adapter->state = ADAPTER_DISCONNECTED;
}

void serve_continue(Request *request)
{
    json_object_set_new(request->body, "allThreadsContinued", json_true());
    if (request->adapter->debugger->has_ended)
        request->then = adapter_finish;
    else
        resume(request->adapter, (StepRequest){0});
}

static bool take_granularity(Request *request, StepGoal *goal)
{
    const char *granularity = "line";
    if (!dap_unpack(request, request->arguments, "{s?s}", "granularity", &granularity))
        return false;
    if (*goal == GOAL_LINE && strcmp(granularity, "instruction") == 0)
        *goal = GOAL_INSTRUCTION;
    return true;
}

static void step(Request *request, StepGoal goal, bool enters_calls)
{
    Adapter *adapter = request->adapter;
    if (adapter->debugger->has_ended)
        dap_refuse(request, "The program cannot go on from here, only back.");
    else if (take_granularity(request, &goal))
        resume(adapter, (StepRequest){goal, .enters_calls = enters_calls});
}

void serve_next(Request *request)
{
    step(request, GOAL_LINE, false);
}

void serve_step_in(Request *request)
{
    step(request, GOAL_LINE, true);
}

void serve_step_out(Request *request)
{
    if (frame_count(request->adapter->monitor) == 1)
        dap_refuse(request, "The outermost frame has no caller to return to.");
    else
        step(request, GOAL_RETURN, false);
}

/* The protocol has one kind of step back. By lines it goes over calls, as an editor's usual step.
 */
static void go_back(Request *request, StepGoal goal)
{
    Adapter *adapter = request->adapter;
    FrameView view = dap_view(adapter, request->arena, 0);
    if (!take_granularity(request, &goal))
        return;
    rewind_start(&adapter->rewind, adapter->history, adapter->debugger, &view,
                 &(StepRequest){goal, .enters_calls = goal == GOAL_INSTRUCTION});
    enter_state(adapter, ADAPTER_REWINDING);
}

void serve_step_back(Request *request)
{
    go_back(request, GOAL_LINE);
}

void serve_reverse_continue(Request *request)
{
    go_back(request, GOAL_NONE);
}

static void describe_write(Adapter *adapter, const FrameView *view, const PointEvent *hit,
                           json_t *body)
{
    Buffer text = buffer_new(view->arena);
    buffer_printf(&text, "%s changed from %s to %s, in ", hit->point->text, hit->old_value,
                  hit->new_value);
    describe_place(adapter->monitor->program, &text,
                   program_place(adapter->monitor->program, hit->address, 0));
    json_object_set_new(body, "text", wire_text(text.bytes));
    buffer_add_byte(&text, '\n');
    dap_send_output(adapter, "console", text.bytes, text.size);
}

static void stop_at_points(Adapter *adapter, const FrameView *view, const PointEventVector *events)
{
    json_t *numbers = json_array(), *body = json_pack("{so}", "hitBreakpointIds", numbers);
    const char *reason = "entry";
    EACH(index, events) {
        const PointEvent *event = &events->items[index];
        const EditorPoint *own = dap_editor_point(adapter, event->point);
        if (event->kind != POINT_HIT || !own)
            continue;
        reason = own->reason;
        json_array_append_new(numbers, json_integer(event->point->number));
        if (event->point->is_watch)
            describe_write(adapter, view, event, body);
    }
    stop(adapter, reason, body);
}

static void tell_of_pause(Adapter *adapter, FrameView *view, const PauseReport *report)
{
    dap_tell_of_points(adapter, view, &report->events);
    if (report->cause == PAUSE_AT_POINT)
        stop_at_points(adapter, view, &report->events);
    else if (report->cause == PAUSE_AT_GOAL)
        stop(adapter, "step", json_object());
    else if (report->cause == PAUSE_ON_REQUEST)
        stop(adapter, "pause", json_object());
    else if (report->cause == PAUSE_AT_BEGINNING)
        stop(adapter, "entry", json_pack("{ss}", "description", "As far back as the run is known"));
}

static void tell_of_end(Adapter *adapter)
{
    report_ending(adapter->history->monitored, adapter->host.diagnostics);
    debugger_note_end(adapter->debugger);
    dap_pass_output(adapter);
    if (adapter->monitor->fault)
        stop(adapter, "exception",
             json_pack("{ss so}", "description", "Stopped by a fault", "text",
                       wire_text(adapter->monitor->fault)));
    else
        adapter_finish(adapter);
}

static void examine(Adapter *adapter, bool wants_pause)
{
    FrameView view = dap_view(adapter, arena_new(), 0);
    PauseReport report = {PAUSE_NONE};
    if (adapter->state == ADAPTER_REWINDING && wants_pause)
        report = rewind_abandon(&adapter->rewind, view.arena);
    else if (adapter->state == ADAPTER_REWINDING)
        report = rewind_turn(&adapter->rewind, view.arena);
    else if (session_of(adapter)->progress.end)
        tell_of_end(adapter);
    else if (adapter->monitor->board->stop == STOP_BREAK)
        report = debugger_examine_stop(adapter->debugger, &view);
    tell_of_pause(adapter, &view, &report);
    arena_free(view.arena);
}

static bool is_moving(const Adapter *adapter)
{
    return adapter->state == ADAPTER_RUNNING || adapter->state == ADAPTER_REWINDING;
}

void adapter_turn(Adapter *adapter)
{
    dap_pass_output(adapter);
    if (is_moving(adapter))
        examine(adapter, false);
}

void adapter_pause(Adapter *adapter)
{
    if (adapter->state == ADAPTER_RUNNING)
        board_stop(adapter->monitor->board, STOP_BREAK);
    if (is_moving(adapter))
        examine(adapter, true);
}

void serve_pause(Request *request)
{
    request->then = adapter_pause;
}

void adapter_reset(Adapter *adapter, History *fresh)
{
    attach(adapter, fresh);
    if (adapter->state == ADAPTER_CONFIGURING)
        return;
    dap_send_event(adapter, "continued", json_pack("{si}", "threadId", THE_THREAD));
    resume(adapter, (StepRequest){0});
}

void serve_exception_info(Request *request)
{
    const char *fault = request->adapter->monitor->fault;
    if (!fault)
        dap_refuse(request, "There has been no fault.");
    else
        json_object_update_new(request->body,
                               json_pack("{ss so ss}", "exceptionId", "fault", "description",
                                         wire_text(fault), "breakMode", "always"));
}
