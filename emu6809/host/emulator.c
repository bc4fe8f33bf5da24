/* Starting, resetting and finishing. */
#include "emu6809/host/emulator.h"

#include <signal.h>

/* The one thing that a signal handler can reach. */
static volatile sig_atomic_t last_signal;

static void note_signal(int number)
{
    last_signal = number;
}

void catch_signals(void)
{
    struct sigaction action = {.sa_handler = note_signal};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGHUP, &action, NULL);
}

int caught_signal(void)
{
    return last_signal;
}

void forget_signal(void)
{
    last_signal = 0;
}

/* The cable stays plugged in through a reset. */
static bool plug_in_cable(Emulator *emulator)
{
    const EmulatorOptions *options = &emulator->options;
    emulator->cable = (CablePlan){.baud = options->baud, .error_percent = options->baud_error};
    if (!options->serial)
        return read_files(emulator->arena, &emulator->diagnostics, &options->serial_inputs,
                          &emulator->cable.files);
    emulator->terminal = terminal_open(emulator->arena, &emulator->diagnostics);
    if (!emulator->terminal)
        return false;
    emulator->cable.peer = &emulator->terminal->peer;
    printf("serial port: %s\n", emulator->terminal->path);
    fflush(stdout);
    return true;
}

int emulator_start(Emulator *emulator)
{
    const EmulatorOptions *options = &emulator->options;
    int status = BAD_INPUT;
    if (outputs_are_writable(emulator->arena, &emulator->diagnostics, options) &&
        plug_in_cable(emulator))
        emulator->launch = launch_new(&emulator->diagnostics, options, &emulator->cable, &status);
    if (!emulator->launch)
        return status;
    if (!has_display(emulator->launch->session->board->machine) || options->headless)
        return GO_ON;
    emulator->window = window_open(emulator->arena, emulator->launch);
    if (emulator->window)
        return GO_ON;
    launch_free(emulator->launch);
    emulator->launch = NULL;
    return BAD_INPUT;
}

/* The window was made for one kind of board. Returns NULL if the program cannot be started. */
static Launch *launch_again(Emulator *emulator)
{
    int status;
    Launch *fresh =
        launch_new(&emulator->diagnostics, &emulator->options, &emulator->cable, &status);
    BoardKind kind = emulator->launch->session->board->machine->board;
    if (!fresh || fresh->session->board->machine->board == kind)
        return fresh;
    report_error(&emulator->diagnostics, NOWHERE, "the program is now for another machine");
    launch_close_trace(fresh);
    launch_free(fresh);
    return NULL;
}

bool emulator_reset(Emulator *emulator)
{
    fflush(NULL);
    launch_save_disks(emulator->launch);
    Launch *fresh = launch_again(emulator);
    if (emulator->window)
        window_notify(emulator->window, fresh ? "Started afresh" : "Cannot load: see the terminal");
    if (!fresh)
        return false;
    launch_close_trace(emulator->launch);
    fresh->has_lost_output = emulator->launch->has_lost_output;
    launch_free(emulator->launch);
    emulator->launch = fresh;
    if (emulator->window)
        window_attach(emulator->window, fresh);
    return true;
}

/* While the serial line is idle, a sender gets a field's real time to send something. */
void emulator_run_headless(Emulator *emulator)
{
    const Session *session = emulator->launch->session;
    launch_run(emulator->launch);
    if (emulator->terminal && session->progress.cable.quiet_fields)
        terminal_wait(emulator->terminal, 1 / fields_per_second(&session->board->machine->field));
}

int emulator_finish(Emulator *emulator)
{
    if (emulator->window)
        window_close(emulator->window);
    int status = launch_finish(emulator->launch);
    launch_free(emulator->launch);
    emulator->window = NULL;
    emulator->launch = NULL;
    return status;
}
