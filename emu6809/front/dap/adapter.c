/* The table of requests, and what happens before and after each. */
#include <assert.h>
#include <string.h>

#include "emu6809/front/dap/requests.h"

bool dap_refuse(Request *request, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!request->problem)
        request->problem = arena_vprintf(request->arena, format, arguments);
    va_end(arguments);
    return false;
}

bool dap_unpack(Request *request, json_t *value, const char *format, ...)
{
    json_error_t error;
    va_list arguments;
    va_start(arguments, format);
    int failure = json_vunpack_ex(value, &error, 0, format, arguments);
    va_end(arguments);
    return !failure || dap_refuse(request, "The arguments do not fit: %s.", error.text);
}

void dap_send_event(Adapter *adapter, const char *name, json_t *body)
{
    wire_send(&adapter->wire,
              json_pack("{ss ss so}", "type", "event", "event", name, "body", body));
}

void dap_send_output(Adapter *adapter, const char *category, const char *bytes, size_t size)
{
    dap_send_event(adapter, "output",
                   json_pack("{ss so}", "category", category, "output", wire_bytes(bytes, size)));
}

void dap_pass_output(Adapter *adapter)
{
    Buffer text = buffer_new(arena_new());
    for (int of_errors = false; of_errors <= true; of_errors++) {
        text.size = 0;
        adapter->host.take_output(adapter->host.context, of_errors, &text);
        if (text.size)
            dap_send_output(adapter, of_errors ? "stderr" : "stdout", text.bytes, text.size);
    }
    arena_free(text.arena);
}

static void serve_initialize(Request *request)
{
    static const char *const abilities[] = {
        "ConfigurationDoneRequest",
        "FunctionBreakpoints",
        "ConditionalBreakpoints",
        "HitConditionalBreakpoints",
        "LogPoints",
        "DataBreakpoints",
        "InstructionBreakpoints",
        "StepBack",
        "SteppingGranularity",
        "EvaluateForHovers",
        "SetVariable",
        "SetExpression",
        "ValueFormattingOptions",
        "ExceptionInfoRequest",
        "DelayedStackTraceLoading",
        "ReadMemoryRequest",
        "WriteMemoryRequest",
        "DisassembleRequest",
        "TerminateRequest",
    };
    int counts_from_1 = true;
    if (!dap_unpack(request, request->arguments, "{s?b}", "linesStartAt1", &counts_from_1))
        return;
    request->adapter->first_line = counts_from_1;
    for (int index = 0; index < COUNT_OF(abilities); index++)
        json_object_set_new(request->body,
                            arena_printf(request->arena, "supports%s", abilities[index]),
                            json_true());
}

/* A fault always stops the program. */
static void serve_set_exception_breakpoints(Request *request)
{
    (void)request;
}

/* The states in which a request can be served, as bits. */
enum {
    WHEN_UNLAUNCHED = 1 << ADAPTER_UNLAUNCHED,
    WHEN_CONFIGURING = 1 << ADAPTER_CONFIGURING,
    WHEN_STOPPED = 1 << ADAPTER_STOPPED,
    WHEN_AT_HAND = WHEN_CONFIGURING | WHEN_STOPPED | 1 << ADAPTER_RUNNING,
    WHEN_LAUNCHED = WHEN_AT_HAND | 1 << ADAPTER_REWINDING,
    ALWAYS = WHEN_UNLAUNCHED | WHEN_LAUNCHED | 1 << ADAPTER_FINISHED,
};

static const struct {
    const char *command;
    RequestServer *serve;
    int states;
} servers[] = {
    {"initialize", serve_initialize, WHEN_UNLAUNCHED},
    {"launch", serve_launch, WHEN_UNLAUNCHED},
    {"configurationDone", serve_configuration_done, WHEN_CONFIGURING},
    {"terminate", serve_terminate, ALWAYS},
    {"disconnect", serve_disconnect, ALWAYS},
    {"setBreakpoints", serve_set_breakpoints, WHEN_LAUNCHED},
    {"setFunctionBreakpoints", serve_set_function_breakpoints, WHEN_LAUNCHED},
    {"setInstructionBreakpoints", serve_set_instruction_breakpoints, WHEN_LAUNCHED},
    {"setDataBreakpoints", serve_set_data_breakpoints, WHEN_LAUNCHED},
    {"setExceptionBreakpoints", serve_set_exception_breakpoints, ALWAYS},
    {"dataBreakpointInfo", serve_data_breakpoint_info, WHEN_AT_HAND},
    {"continue", serve_continue, WHEN_STOPPED},
    {"next", serve_next, WHEN_STOPPED},
    {"stepIn", serve_step_in, WHEN_STOPPED},
    {"stepOut", serve_step_out, WHEN_STOPPED},
    {"stepBack", serve_step_back, WHEN_STOPPED},
    {"reverseContinue", serve_reverse_continue, WHEN_STOPPED},
    {"pause", serve_pause, WHEN_LAUNCHED},
    {"exceptionInfo", serve_exception_info, WHEN_STOPPED},
    {"threads", serve_threads, ALWAYS},
    {"stackTrace", serve_stack_trace, WHEN_STOPPED},
    {"scopes", serve_scopes, WHEN_STOPPED},
    {"variables", serve_variables, WHEN_STOPPED},
    {"setVariable", serve_set_variable, WHEN_STOPPED},
    {"evaluate", serve_evaluate, WHEN_AT_HAND},
    {"setExpression", serve_set_expression, WHEN_STOPPED},
    {"readMemory", serve_read_memory, WHEN_AT_HAND},
    {"writeMemory", serve_write_memory, WHEN_STOPPED},
    {"disassemble", serve_disassemble, WHEN_AT_HAND},
};

static void serve(Request *request, const char *command)
{
    static const char *const state_names[] = {
        [ADAPTER_UNLAUNCHED] = "has not been launched",
        [ADAPTER_CONFIGURING] = "has not begun",
        [ADAPTER_STOPPED] = "is stopped",
        [ADAPTER_RUNNING] = "is running",
        [ADAPTER_REWINDING] = "is going back",
        [ADAPTER_FINISHED] = "has ended",
    };
    AdapterState state = request->adapter->state;
    int index = 0;
    assert(state != ADAPTER_DISCONNECTED);
    while (index < COUNT_OF(servers) && strcmp(servers[index].command, command) != 0)
        index++;
    if (index == COUNT_OF(servers))
        dap_refuse(request, "emu6809 has no request \"%s\".", command);
    else if (!(servers[index].states & 1 << state))
        dap_refuse(request, "The program %s, so \"%s\" cannot be done.", state_names[state],
                   command);
    else
        servers[index].serve(request);
}

/* The message may be NULL, or anything. */
static void respond(Request *request, const json_t *message)
{
    const char *command = json_string_value(json_object_get(message, "command"));
    json_t *response = json_pack("{ss sI ss sb}", "type", "response", "request_seq",
                                 json_integer_value(json_object_get(message, "seq")), "command",
                                 command ? command : "", "success", !request->problem);
    if (request->problem)
        json_object_set_new(response, "message", wire_text(request->problem));
    if (request->problem)
        json_object_clear(request->body);
    json_object_set(response, "body", request->body);
    wire_send(&request->adapter->wire, response);
}

static void handle(Request *request, json_t *message)
{
    const char *type = json_string_value(json_object_get(message, "type"));
    const char *command = json_string_value(json_object_get(message, "command"));
    json_t *given = json_object_get(message, "arguments");
    request->body = json_object();
    request->arguments = given && !json_is_null(given) ? json_incref(given) : json_object();
    if (type && strcmp(type, "request") == 0 && command &&
        json_is_integer(json_object_get(message, "seq")))
        serve(request, command);
    else
        dap_refuse(request, "A request has a \"seq\", a \"command\" and the \"type\" \"request\".");
    respond(request, message);
    if (request->then && !request->problem)
        request->then(request->adapter);
    json_decref(request->arguments);
    json_decref(request->body);
    json_decref(message);
}

void adapter_receive(Adapter *adapter, const void *bytes, size_t size)
{
    wire_receive(&adapter->wire, bytes, size);
    for (bool has_message = true; has_message && adapter->state != ADAPTER_DISCONNECTED;) {
        Request request = {adapter, .arena = arena_new()};
        json_t *message;
        has_message = wire_take(&adapter->wire, request.arena, &message, &request.problem);
        if (has_message)
            handle(&request, message);
        arena_free(request.arena);
    }
}

Adapter *adapter_new(Arena *arena, const AdapterHost *host, FILE *out)
{
    Adapter *adapter = NEW(arena, Adapter);
    *adapter = (Adapter){arena,
                         *host,
                         wire_new(arena, out),
                         .first_line = 1,
                         .debugger = debugger_new(arena),
                         .stop = arena_new()};
    return adapter;
}

void adapter_free(Adapter *adapter)
{
    adapter_finish(adapter);
    arena_free(adapter->stop);
}

AdapterState adapter_state(const Adapter *adapter)
{
    return adapter->state;
}
