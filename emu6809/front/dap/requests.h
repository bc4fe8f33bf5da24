/* The adapter's state and its requests, private to adapter.c and the files named below. */
#ifndef EMU6809_FRONT_DAP_REQUESTS_H
#define EMU6809_FRONT_DAP_REQUESTS_H

#include "emu6809/front/dap/adapter.h"
#include "emu6809/front/dap/wire.h"
#include "emu6809/session/rewind.h"

/* The protocol wants one. */
enum { THE_THREAD = 1 };

/* A point of the editor's. It always sends all of a group, which is a source file or a kind. */
typedef struct {
    const char *group, *key;
    const char *reason; /* for a stop there */
    Breakpoint *point;
    bool is_wanted;
} EditorPoint;

typedef enum { HOLDS_LOCALS, HOLDS_GLOBALS, HOLDS_REGISTERS, HOLDS_PARTS } HolderKind;

/* What a "variablesReference" stands for. */
typedef struct {
    HolderKind kind;
    int frame;
    Datum datum;            /* whose parts it holds */
    const char *expression; /* of that */
} Holder;

struct Adapter {
    Arena *arena;
    AdapterHost host;
    Wire wire;
    AdapterState state;
    int first_line; /* as the editor counts */
    bool stops_on_entry, ignores_points;

    History *history;
    Monitor *monitor;
    Debugger *debugger;
    Rewind rewind;
    VECTOR(EditorPoint) points;
    const Breakpoint *entry; /* the point that stops at main, or NULL */
    Map real_paths;

    /* Until the program next moves. */
    Arena *stop;
    VECTOR(Holder) holders;
};

typedef struct Request Request;

/* Fills in the body, or else refuses. */
typedef void RequestServer(Request *request);

struct Request {
    Adapter *adapter;
    Arena *arena;
    json_t *arguments, *body;
    const char *problem;
    void (*then)(Adapter *adapter); /* what follows the response, or NULL */
};

/* adapter.c */
/* Each returns false. */
bool dap_refuse(Request *request, const char *format, ...) PRINTF_LIKE(2, 3);
/* As json_unpack; it refuses what does not fit. */
bool dap_unpack(Request *request, json_t *value, const char *format, ...);
/* Takes the body over. */
void dap_send_event(Adapter *adapter, const char *name, json_t *body);
void dap_send_output(Adapter *adapter, const char *category, const char *bytes, size_t size);
/* Sends what the host has printed. */
void dap_pass_output(Adapter *adapter);

/* running.c */
RequestServer serve_launch, serve_configuration_done, serve_terminate, serve_disconnect,
    serve_continue, serve_next, serve_step_in, serve_step_out, serve_step_back,
    serve_reverse_continue, serve_pause, serve_exception_info;

/* points.c */
RequestServer serve_set_breakpoints, serve_set_function_breakpoints,
    serve_set_instruction_breakpoints, serve_set_data_breakpoints;
/* Returns NULL if it is not the editor's. */
const EditorPoint *dap_editor_point(const Adapter *adapter, const Breakpoint *point);
/* Tells of those that were deleted or are in doubt, and prints the messages of those that log. */
void dap_tell_of_points(Adapter *adapter, FrameView *view, const PointEventVector *events);

/* frames.c */
RequestServer serve_threads, serve_stack_trace, serve_scopes;
/* Reads any "frameId", and otherwise gives the innermost. */
bool dap_take_frame(Request *request, int *frame);
FrameView dap_view(const Adapter *adapter, Arena *arena, int frame);
const char *dap_real_path(Adapter *adapter, const char *path);
/* Sets "source" and "line", and returns whether the file is at hand. */
bool dap_set_place(Adapter *adapter, json_t *object, const char *source_key, const GuestLine *line);

/* variables.c */
RequestServer serve_variables, serve_set_variable, serve_evaluate, serve_set_expression,
    serve_data_breakpoint_info;
/* Returns its reference. */
int dap_add_holder(Adapter *adapter, Holder holder);

/* memory.c */
RequestServer serve_read_memory, serve_write_memory, serve_disassemble;
json_t *dap_reference(const Adapter *adapter, GuestAddress address);

/* An address of the CPU's, which an offset may have taken out of range, in an overlay or none. */
typedef struct {
    const GuestOverlay *overlay;
    int address;
} MemoryPlace;

/* Reads the reference under a key, and any "offset". */
bool dap_take_place(Request *request, json_t *object, const char *key, MemoryPlace *place);

#endif
