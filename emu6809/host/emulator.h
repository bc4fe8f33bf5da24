/* The emulator as a process has it: a launch, its cable and its window. Either of two loops moves
 * it on, the one with the prompt or the one that serves an editor. */
#ifndef EMU6809_HOST_EMULATOR_H
#define EMU6809_HOST_EMULATOR_H

#include "emu6809/host/terminal.h"
#include "emu6809/host/window.h"

typedef struct {
    Arena *arena;
    Diagnostics diagnostics;
    EmulatorOptions options;
    CablePlan cable;
    PseudoTerminal *terminal; /* or NULL */
    Launch *launch;           /* NULL unless it has been started and not finished */
    Window *window;           /* or NULL */
} Emulator;

/* emulator.c */

/* Launches what the options ask for. Returns GO_ON, or the status to exit with. */
int emulator_start(Emulator *emulator);
/* Returns whether there is a new launch; if not, the old one stays. */
bool emulator_reset(Emulator *emulator);
void emulator_run_headless(Emulator *emulator);
/* Returns the status to exit with. */
int emulator_finish(Emulator *emulator);

/* From then on, the signals that would end the process are noted instead. */
void catch_signals(void);
/* The last to come, or 0. */
int caught_signal(void);
void forget_signal(void);

/* Each loop returns the status to exit with. */
int run_at_console(Emulator *emulator); /* console.c */
int serve_editor(Emulator *emulator);   /* editor.c */

#endif
