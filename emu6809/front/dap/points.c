/* The editor's breakpoints and watchpoints. A point that is sent again is kept, with its count. */
#include <string.h>

#include "emu6809/front/dap/requests.h"
#include "support/command.h"
#include "support/file.h"
#include "support/number.h"

/* A point as the editor has asked for it. */
typedef struct {
    const char *key; /* by which it is known again */
    Breakpoint model;
    int frame;
    const char *problem; /* if it cannot be set */
} PointWish;

/* Reads what is particular to a kind of point. It may refuse the request. */
typedef PointWish WishReader(Request *request, json_t *item, const char *group);

const EditorPoint *dap_editor_point(const Adapter *adapter, const Breakpoint *point)
{
    EACH(index, &adapter->points)
        if (adapter->points.items[index].point == point)
            return &adapter->points.items[index];
    return NULL;
}

static EditorPoint *find_point(Adapter *adapter, const char *group, const char *key)
{
    EACH(index, &adapter->points) {
        EditorPoint *own = &adapter->points.items[index];
        if (!own->is_wanted && strcmp(own->group, group) == 0 && strcmp(own->key, key) == 0)
            return own;
    }
    return NULL;
}

/* Returns NULL, with the wish's problem, if it cannot be set. */
static EditorPoint *add_point(Request *request, EditorPoint own, PointWish *wish)
{
    Adapter *adapter = request->adapter;
    FrameView view = dap_view(adapter, request->arena, wish->frame);
    own.point = debugger_add_point(adapter->debugger, &view, &wish->model, &wish->problem);
    if (!own.point)
        return NULL;
    own.point->is_disabled = adapter->ignores_points;
    own.group = arena_string(adapter->arena, own.group);
    own.key = arena_string(adapter->arena, wish->key);
    PUSH(adapter->arena, &adapter->points, own);
    return &LAST(&adapter->points);
}

/* The number of the first hit that stops, as in "5" or ">= 5"; or -1. */
static long first_hit(const char *text)
{
    return *text ? parse_decimal(text + strspn(text, ">= ")) : 0;
}

static json_t *describe_point(Adapter *adapter, const Breakpoint *point)
{
    json_t *answer = json_pack("{sb si}", "verified", true, "id", point->number);
    if (!point->sites.count)
        return answer;
    GuestPlace place = site_place(adapter->monitor->program, &point->sites.items[0], true);
    json_object_set_new(answer, "instructionReference", dap_reference(adapter, place.address));
    dap_set_place(adapter, answer, "source", place.line);
    return answer;
}

static json_t *set_point(Request *request, json_t *item, EditorPoint kind, WishReader *read)
{
    Adapter *adapter = request->adapter;
    const char *condition = "", *hit_condition = "", *message = "";
    PointWish wish = read(request, item, kind.group);
    if (request->problem || !dap_unpack(request, item, "{s?s s?s s?s}", "condition", &condition,
                                        "hitCondition", &hit_condition, "logMessage", &message))
        return json_null();
    EditorPoint *own = find_point(adapter, kind.group, wish.key);
    if (first_hit(hit_condition) < 0) {
        wish.problem = "A hit count is the number of the first hit that stops.";
        own = NULL;
    }
    if (!own && !wish.problem)
        own = add_point(request, kind, &wish);
    if (!own)
        return json_pack("{sb so}", "verified", false, "message", wire_text(wish.problem));
    own->is_wanted = true;
    own->point->hits_to_ignore = greater(first_hit(hit_condition) - 1 - own->point->hits, 0);
    own->point->message = *message ? arena_string(adapter->arena, message) : NULL;
    debugger_set_condition(adapter->debugger, own->point, condition);
    return describe_point(adapter, own->point);
}

static void set_group(Request *request, const char *group, const char *reason, WishReader *read)
{
    Adapter *adapter = request->adapter;
    json_t *items = NULL, *answers = json_array();
    json_object_set_new(request->body, "breakpoints", answers);
    if (dap_unpack(request, request->arguments, "{s?o}", "breakpoints", &items) && items &&
        !json_is_array(items))
        dap_refuse(request, "\"breakpoints\" is a list.");
    EACH(index, &adapter->points)
        adapter->points.items[index].is_wanted =
            strcmp(adapter->points.items[index].group, group) != 0;
    for (size_t index = 0; index < json_array_size(items) && !request->problem; index++)
        json_array_append_new(answers, set_point(request, json_array_get(items, index),
                                                 (EditorPoint){group, .reason = reason}, read));
    for (int index = adapter->points.count - 1; index >= 0 && !request->problem; index--) {
        if (!adapter->points.items[index].is_wanted) {
            debugger_remove_point(adapter->debugger, adapter->points.items[index].point);
            REMOVE_AT(&adapter->points, index);
        }
    }
}

/* The program's own name for a file, or NULL. */
static const char *path_in_program(Adapter *adapter, const char *real_path)
{
    const GuestProgram *program = adapter->monitor->program;
    EACH(index, &program->lines) {
        const char *path = program->lines.items[index]->file->path;
        if (strcmp(dap_real_path(adapter, path), real_path) == 0)
            return path;
    }
    return NULL;
}

static PointWish read_line(Request *request, json_t *item, const char *real_path)
{
    Adapter *adapter = request->adapter;
    json_int_t line = 0;
    dap_unpack(request, item, "{sI}", "line", &line);
    const char *path = path_in_program(adapter, real_path);
    int number = (int)clamp(line, 0, LARGEST_FILE) + 1 - adapter->first_line;
    const char *text = arena_printf(request->arena, "%s:%d", path ? path : "", number);
    return (PointWish){
        text, {.text = text}, .problem = path ? NULL : "The program has no code from this file."};
}

void serve_set_breakpoints(Request *request)
{
    const char *path;
    if (dap_unpack(request, request->arguments, "{s{ss}}", "source", "path", &path))
        set_group(request, request->adapter->host.real_path(request->arena, path), "breakpoint",
                  read_line);
}

static PointWish read_function(Request *request, json_t *item, const char *group)
{
    const char *name = "";
    (void)group;
    dap_unpack(request, item, "{ss}", "name", &name);
    return (PointWish){name, {.text = name}, .problem = *name ? NULL : "It has no name."};
}

void serve_set_function_breakpoints(Request *request)
{
    set_group(request, "functions", "function breakpoint", read_function);
}

static PointWish read_instruction(Request *request, json_t *item, const char *group)
{
    const GuestProgram *program = request->adapter->monitor->program;
    MemoryPlace place = {0};
    (void)group;
    dap_take_place(request, item, "instructionReference", &place);
    GuestAddress address = address_in(place.overlay, place.address);
    const char *text =
        arena_printf(request->arena, "*0x%X", program_linked_address(program, address));
    bool exists = place.address >= 0 && place.address < ADDRESS_COUNT;
    return (PointWish){
        exists ? text : "", {.text = text}, .problem = exists ? NULL : "There is no such address."};
}

void serve_set_instruction_breakpoints(Request *request)
{
    set_group(request, "instructions", "instruction breakpoint", read_instruction);
}

/* A "dataId" is the number of frames outside the expression's own, a colon, and the expression. */
static PointWish read_data(Request *request, json_t *item, const char *group)
{
    const char *identity = "", *access = "write";
    (void)group;
    dap_unpack(request, item, "{ss s?s}", "dataId", &identity, "accessType", &access);
    size_t digits = strcspn(identity, ":");
    long outside = parse_decimal(arena_copy(request->arena, identity, digits));
    if (outside < 0 || !identity[digits] || strcmp(access, "write") != 0)
        return (PointWish){"", .problem = "Only a write can be watched, with a \"dataId\" from "
                                          "\"dataBreakpointInfo\"."};
    int frame = (int)greater(frame_count(request->adapter->monitor) - 1 - outside, 0);
    return (PointWish){identity, {.text = identity + digits + 1, .is_watch = true}, .frame = frame};
}

void serve_set_data_breakpoints(Request *request)
{
    set_group(request, "data", "data breakpoint", read_data);
}

/* Each {EXPRESSION} in it stands for its value. */
static void log_message(Adapter *adapter, FrameView *view, const char *message)
{
    Buffer text = buffer_new(view->arena);
    for (const char *at = message; *at; at++) {
        const char *end = strchr(at, '}'), *problem;
        Datum value;
        if (*at != '{' || !end) {
            buffer_add_byte(&text, *at);
            continue;
        }
        if (view_evaluate(view, arena_copy(view->arena, at + 1, end - at - 1), &value, &problem))
            datum_write(view, &text, value, 0);
        else
            buffer_printf(&text, "<%s>", problem);
        at = end;
    }
    buffer_add_byte(&text, '\n');
    dap_send_output(adapter, "console", text.bytes, text.size);
}

static void forget_point(Adapter *adapter, const PointEvent *event)
{
    const EditorPoint *own = dap_editor_point(adapter, event->point);
    if (event->point == adapter->entry)
        adapter->entry = NULL;
    if (!own)
        return;
    dap_send_event(adapter, "breakpoint",
                   json_pack("{ss s{si sb so}}", "reason", "changed", "breakpoint", "id",
                             event->point->number, "verified", false, "message",
                             wire_text(event->problem)));
    REMOVE_AT(&adapter->points, (int)(own - adapter->points.items));
}

void dap_tell_of_points(Adapter *adapter, FrameView *view, const PointEventVector *events)
{
    EACH(index, events) {
        const PointEvent *event = &events->items[index];
        if (event->kind == POINT_DELETED) {
            forget_point(adapter, event);
        } else if (event->kind == POINT_IN_DOUBT) {
            const char *text = arena_printf(view->arena, "The condition %s has no value. %s\n",
                                            event->point->condition, event->problem);
            dap_send_output(adapter, "console", text, strlen(text));
        } else if (event->kind == POINT_LOGGED && !history_is_in_past(adapter->history)) {
            log_message(adapter, view, event->point->message);
        }
    }
}
