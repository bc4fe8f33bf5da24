/* The call stack as the editor sees it. A frame's "id" is its number and 1. */
#include "emu6809/front/dap/requests.h"
#include "emu6809/front/describe.h"
#include "support/file.h"
#include "support/number.h"

bool dap_take_frame(Request *request, int *frame)
{
    json_int_t id = 1;
    if (!dap_unpack(request, request->arguments, "{s?I}", "frameId", &id))
        return false;
    if (id < 1 || id > frame_count(request->adapter->monitor))
        return dap_refuse(request, "There is no such frame.");
    *frame = (int)id - 1;
    return true;
}

FrameView dap_view(const Adapter *adapter, Arena *arena, int frame)
{
    return (FrameView){.arena = arena, .monitor = adapter->monitor, .frame = frame};
}

const char *dap_real_path(Adapter *adapter, const char *path)
{
    Arena *arena = adapter->arena;
    if (!map_get(&adapter->real_paths, path))
        map_put(arena, &adapter->real_paths, arena_string(arena, path),
                arena_string(arena, adapter->host.real_path(arena, path)));
    return map_get(&adapter->real_paths, path);
}

bool dap_set_place(Adapter *adapter, json_t *object, const char *source_key, const GuestLine *line)
{
    if (!line || !program_source(adapter->monitor->program, line)->text)
        return false;
    const char *path = dap_real_path(adapter, line->file->path);
    json_object_set_new(
        object, source_key,
        json_pack("{so so}", "name", wire_text(path_name(path)), "path", wire_text(path)));
    json_object_set_new(object, "line", json_integer(line->number - 1 + adapter->first_line));
    return true;
}

void serve_threads(Request *request)
{
    json_object_set_new(request->body, "threads",
                        json_pack("[{si ss}]", "id", THE_THREAD, "name", "CPU"));
}

static json_t *stack_frame(Request *request, int frame)
{
    Adapter *adapter = request->adapter;
    const GuestProgram *program = adapter->monitor->program;
    GuestFrame own = frame_at(adapter->monitor, frame);
    GuestAddress pc = own.place.address;
    Buffer name = buffer_new(request->arena);
    if (own.place.name)
        buffer_add_string(&name, own.place.name);
    else
        program_add_address(program, &name, pc);
    describe_overlay(program, &name, pc);
    if (own.is_interrupted)
        buffer_add_string(&name, " (interrupted)");
    json_t *answer =
        json_pack("{si so si si so}", "id", frame + 1, "name", wire_text(name.bytes), "line", 0,
                  "column", 0, "instructionPointerReference", dap_reference(adapter, pc));
    if (dap_set_place(adapter, answer, "source", own.place.line))
        json_object_set_new(answer, "column", json_integer(1));
    else
        json_object_set_new(answer, "presentationHint", json_string("subtle"));
    return answer;
}

void serve_stack_trace(Request *request)
{
    json_int_t first = 0, wanted = 0;
    int count = frame_count(request->adapter->monitor);
    if (!dap_unpack(request, request->arguments, "{s?I s?I}", "startFrame", &first, "levels",
                    &wanted))
        return;
    json_t *frames = json_array();
    int start = (int)clamp(first, 0, count);
    int end = wanted > 0 ? start + (int)lesser(wanted, count - start) : count;
    for (int frame = start; frame < end; frame++)
        json_array_append_new(frames, stack_frame(request, frame));
    json_object_update_new(request->body,
                           json_pack("{so si}", "stackFrames", frames, "totalFrames", count));
}

void serve_scopes(Request *request)
{
    static const struct {
        const char *name, *hint;
    } scopes[] = {[HOLDS_LOCALS] = {"Locals", "locals"},
                  [HOLDS_GLOBALS] = {"Globals", NULL},
                  [HOLDS_REGISTERS] = {"Registers", "registers"}};
    int frame = 0;
    if (!dap_take_frame(request, &frame))
        return;
    json_t *answers = json_array();
    for (HolderKind kind = 0; kind < COUNT_OF(scopes); kind++)
        json_array_append_new(
            answers, json_pack("{ss ss* si sb}", "name", scopes[kind].name, "presentationHint",
                               scopes[kind].hint, "variablesReference",
                               dap_add_holder(request->adapter, (Holder){kind, .frame = frame}),
                               "expensive", false));
    json_object_set_new(request->body, "scopes", answers);
}
