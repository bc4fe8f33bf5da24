/* The debug adapter: an editor's requests in the Debug Adapter Protocol, as a front end to the
 * debugger. It answers on a stream, and leaves the reading, the launching and the running to its
 * host. It outlives a reset. */
#ifndef EMU6809_FRONT_DAP_ADAPTER_H
#define EMU6809_FRONT_DAP_ADAPTER_H

#include <stdio.h>

#include "emu6809/session/history.h"

typedef struct Adapter Adapter;

typedef struct {
    const char *program, *folder; /* the latter may be NULL */
    StringVector options;         /* as on the command line */
    bool is_headless;
} LaunchRequest;

typedef struct {
    void *context;
    Diagnostics *diagnostics; /* what it reports is among the errors of `take_output` */
    /* Returns the program at its start; or NULL, having reported why. */
    History *(*launch)(void *context, const LaunchRequest *request);
    /* Ends what was launched, and returns its exit status. */
    int (*finish)(void *context);
    /* Adds what has been printed since it was last asked. */
    void (*take_output)(void *context, bool of_errors, Buffer *text);
    /* The same path for any that leads to the same file. */
    const char *(*real_path)(Arena *arena, const char *path);
} AdapterHost;

typedef enum {
    ADAPTER_UNLAUNCHED,
    ADAPTER_CONFIGURING, /* the editor is still sending its breakpoints */
    ADAPTER_STOPPED,
    ADAPTER_RUNNING, /* the host is to run the session */
    ADAPTER_REWINDING,
    ADAPTER_FINISHED,
    ADAPTER_DISCONNECTED,
} AdapterState;

Adapter *adapter_new(Arena *arena, const AdapterHost *host, FILE *out);
/* Finishes any program. */
void adapter_free(Adapter *adapter);

AdapterState adapter_state(const Adapter *adapter);

/* Serves the requests that these bytes complete. */
void adapter_receive(Adapter *adapter, const void *bytes, size_t size);

/* For after each run, and while it is rewinding: tells the editor what has happened. */
void adapter_turn(Adapter *adapter);

/* For what the user does in the window. After a reset the program runs. */
void adapter_pause(Adapter *adapter);
void adapter_reset(Adapter *adapter, History *fresh);
void adapter_finish(Adapter *adapter);

#endif
