/* A session as the command line asks for it, with the files that it reads and those that it leaves.
 * A reset or a reload is a new launch. */
#ifndef EMU6809_HOST_LAUNCH_H
#define EMU6809_HOST_LAUNCH_H

#include "emu6809/host/addresses.h"
#include "emu6809/host/capture.h"
#include "emu6809/host/disks.h"
#include "emu6809/host/folder.h"
#include "emu6809/host/options.h"
#include "emu6809/session/history.h"

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    const EmulatorOptions *options;

    GuestProgram *program;
    OptionAddresses addresses;
    Folder *folder;
    Session *session;
    MonitoredSession monitored;
    History *history; /* if the debugger may be wanted */

    DiskFiles disks;
    FILE *trace;
    Film *film;
    Buffer samples;       /* as a WAV file holds them */
    bool has_lost_output; /* a write has failed, here or before a reset, and has been reported */
} Launch;

/* launch.c */

/* Returns a launch at its program's first instruction; or NULL, with the exit status. */
Launch *launch_new(Diagnostics *diagnostics, const EmulatorOptions *options, const CablePlan *cable,
                   int *status);
void launch_free(Launch *launch);

/* Reports the first that cannot be read. */
bool read_files(Arena *arena, Diagnostics *diagnostics, const StringVector *paths,
                SourceVector *files);

/* results.c */

/* Whether the files that the options ask for have somewhere to go, asked before a long run. */
bool outputs_are_writable(Arena *arena, Diagnostics *diagnostics, const EmulatorOptions *options);

/* As session_run, and keeps the picture and the sound if they are to be saved. */
void launch_run(Launch *launch);

/* Brings the disks' files up to the present, as must be done before they are read again. */
void launch_save_disks(Launch *launch);

/* Ends the trace, and reports it if any of that was lost. */
void launch_close_trace(Launch *launch);

/* Ends the session in the present, and prints and saves what the options ask for. Returns the
 * status. */
int launch_finish(Launch *launch);

#endif
