/* The command line. */
#ifndef EMU6809_HOST_OPTIONS_H
#define EMU6809_HOST_OPTIONS_H

#include "emu6809/boards/controls.h"
#include "emu6809/chips/screen.h"
#include "support/command.h"
#include "support/vector.h"
#include "target/cpu.h"
#include "target/machine.h"

extern const char *const artifact_names[ARTIFACTS_COUNT];

/* What was not given has its default, or else is zero. Addresses stay text until there are symbols
 * to look up. An output of "-" is standard output, but for the trace it is standard error. */
typedef struct {
    const char *program;
    const Machine *machine;
    const Processor *processor;
    int ram;
    bool is_pal;
    StringVector roms;
    long gmc_slot; /* -1 if not given */
    const char *files;
    const char *entry, *stack;

    StringVector disks;
    bool protects_disks, logs_disks;
    long power_cut; /* -1 if not given */

    bool headless;
    long frames;
    long max_cycles;
    const char *until;
    StringVector dumps, listings;

    Controls held;
    const char *input;

    Artifacts artifacts; /* ARTIFACTS_COUNT if not given */
    long scale;
    bool full_screen;
    const char *screenshot, *gif, *audio, *input_record;
    long gif_from;

    bool serial;
    StringVector serial_inputs;
    long baud;
    double baud_error;

    bool debug, dap, no_faults;
    const char *profile, *annotate, *callgrind;
    long profile_from;
    const char *trace;
    StringVector logged;
} EmulatorOptions;

/* Returns GO_ON, or the status to exit with. */
int options_parse(Arena *arena, Diagnostics *diagnostics, int count, char **arguments,
                  EmulatorOptions *options);

#endif
