/* emu6809: one loop that moves a session on, headless or in the window, and turns to the
 * debugger's prompt whenever the board has stopped for it. */
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "emu6809/front/ending.h"
#include "emu6809/front/prompt/prompt.h"
#include "emu6809/host/terminal.h"
#include "emu6809/host/window.h"

typedef struct {
    Arena *arena;
    Diagnostics diagnostics;
    EmulatorOptions options;
    CablePlan cable;
    PseudoTerminal *terminal; /* or NULL */
    Launch *launch;
    Window *window; /* or NULL */
    Prompt *prompt; /* NULL until it is first wanted */
    bool is_prompting, is_rewinding, has_prompted, end_was_told, is_done;
    char *line, *last_line;
    size_t line_capacity;
} Emulator;

/* The one thing that a signal handler can reach. */
static volatile sig_atomic_t caught_signal;

static void catch_signal(int number)
{
    caught_signal = number;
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

static void reset(Emulator *emulator)
{
    fflush(NULL);
    launch_save_disks(emulator->launch);
    Launch *fresh = launch_again(emulator);
    if (emulator->window)
        window_notify(emulator->window, fresh ? "Started afresh" : "Cannot load: see the terminal");
    if (!fresh)
        return;
    launch_close_trace(emulator->launch);
    fresh->has_lost_output = emulator->launch->has_lost_output;
    launch_free(emulator->launch);
    emulator->launch = fresh;
    emulator->is_prompting = emulator->end_was_told = false;
    if (emulator->window)
        window_attach(emulator->window, fresh);
    if (emulator->prompt)
        prompt_attach(emulator->prompt, fresh->history);
}

static void break_in(Emulator *emulator)
{
    const Session *session = emulator->launch->session;
    if (emulator->is_prompting)
        return;
    if (!emulator->prompt) {
        emulator->prompt = prompt_new(emulator->arena, stdout);
        prompt_attach(emulator->prompt, emulator->launch->history);
    }
    emulator->has_prompted = false;
    if (session->progress.end) {
        prompt_ended(emulator->prompt);
        emulator->is_prompting = true;
        return;
    }
    board_stop(session->board, STOP_BREAK);
    emulator->is_prompting = prompt_stopped(emulator->prompt) == ACTION_PROMPT;
}

static void turn_window(Emulator *emulator, bool may_run)
{
    WindowRequest request = window_turn(emulator->window, may_run);
    if (request == REQUEST_QUIT)
        emulator->is_done = true;
    else if (request == REQUEST_RESET)
        reset(emulator);
    else if (request == REQUEST_DEBUGGER)
        break_in(emulator);
}

/* At a terminal an empty line repeats the last; from a pipe, each line is echoed. */
static const char *read_command(Emulator *emulator)
{
    if (getline(&emulator->line, &emulator->line_capacity, stdin) < 0) {
        clearerr(stdin);
        putchar('\n');
        if (caught_signal)
            return "";
        return emulator->options.debug ? "quit" : NULL;
    }
    char *line = emulator->line;
    line[strcspn(line, "\r\n")] = '\0';
    if (!isatty(STDIN_FILENO))
        puts(line);
    else if (*line || !emulator->last_line)
        emulator->last_line = arena_string(emulator->arena, line);
    else
        return emulator->last_line;
    return line;
}

static void take_command(Emulator *emulator)
{
    struct pollfd input = {STDIN_FILENO, POLLIN, 0};
    if (!emulator->has_prompted) {
        fputs("(emu6809) ", stdout);
        fflush(stdout);
        emulator->has_prompted = true;
    }
    if (emulator->window && poll(&input, 1, 0) <= 0) {
        turn_window(emulator, false);
        return;
    }
    /* If the debugger was not asked for and there is nobody to ask, the game goes on. */
    const char *command = read_command(emulator);
    PromptAction action = prompt_command(emulator->prompt, command ? command : "continue");
    emulator->has_prompted = false;
    emulator->is_prompting = command && action != ACTION_RESUME;
    emulator->is_rewinding = action == ACTION_REWIND;
    emulator->is_done = action == ACTION_QUIT;
    if (action == ACTION_RESTART)
        reset(emulator);
}

/* The window stays open on a program that has ended by itself, unless the run was to be short. */
static void tell_end(Emulator *emulator)
{
    Launch *launch = emulator->launch;
    const EmulatorOptions *options = &emulator->options;
    emulator->end_was_told = true;
    fflush(stdout);
    report_ending(&launch->monitored, &emulator->diagnostics);
    if (options->debug) {
        Buffer line = buffer_new(launch->arena);
        describe_ending(launch->session, &line);
        fputs(line.bytes, stdout);
        break_in(emulator);
    } else {
        emulator->is_done =
            !emulator->window || options->frames || options->until || options->max_cycles;
    }
}

/* While the serial line is idle, a sender gets a field's real time to send something. */
static void run_headless(Emulator *emulator)
{
    const Session *session = emulator->launch->session;
    launch_run(emulator->launch);
    if (emulator->terminal && session->progress.cable.quiet_fields)
        terminal_wait(emulator->terminal, 1 / fields_per_second(&session->board->machine->field));
}

/* Ctrl-C gives the search up. An end that has been left behind is told again when it is reached. */
static void rewind_a_little(Emulator *emulator)
{
    bool gives_up = caught_signal;
    if (caught_signal == SIGINT)
        caught_signal = 0;
    emulator->is_rewinding = prompt_rewind(emulator->prompt, gives_up) == ACTION_REWIND;
    emulator->end_was_told = emulator->launch->session->progress.end;
}

static void turn(Emulator *emulator)
{
    const Session *session = emulator->launch->session;
    if (emulator->is_rewinding) {
        rewind_a_little(emulator);
    } else if (caught_signal == SIGINT && emulator->options.debug) {
        caught_signal = 0;
        break_in(emulator);
    } else if (caught_signal) {
        emulator->is_done = true;
    } else if (emulator->is_prompting) {
        take_command(emulator);
    } else if (session->progress.end && !emulator->end_was_told) {
        tell_end(emulator);
    } else if (!session->progress.end && session->board->stop == STOP_BREAK) {
        break_in(emulator);
    } else if (emulator->window) {
        turn_window(emulator, true);
    } else {
        run_headless(emulator);
    }
}

static int run(Emulator *emulator)
{
    const EmulatorOptions *options = &emulator->options;
    if (has_display(emulator->launch->session->board->machine) && !options->headless) {
        emulator->window = window_open(emulator->arena, emulator->launch);
        if (!emulator->window)
            return BAD_INPUT;
        setvbuf(stdin, NULL, _IONBF, 0); /* so that poll sees all that is unread */
    }
    struct sigaction action = {.sa_handler = catch_signal};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGHUP, &action, NULL);
    if (options->debug)
        break_in(emulator);
    while (!emulator->is_done)
        turn(emulator);
    if (emulator->window)
        window_close(emulator->window);
    return launch_finish(emulator->launch);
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

static int start(Emulator *emulator)
{
    int status = BAD_INPUT;
    if (outputs_are_writable(emulator->arena, &emulator->diagnostics, &emulator->options) &&
        plug_in_cable(emulator))
        emulator->launch =
            launch_new(&emulator->diagnostics, &emulator->options, &emulator->cable, &status);
    if (emulator->launch) {
        status = run(emulator);
        launch_free(emulator->launch);
    }
    return status;
}

int main(int count, char **arguments)
{
    Emulator emulator = {.arena = arena_new(), .diagnostics = diagnostics_for("emu6809")};
    int status =
        options_parse(emulator.arena, &emulator.diagnostics, count, arguments, &emulator.options);
    if (status == GO_ON)
        status = start(&emulator);
    status = close_output(&emulator.diagnostics, status);
    free(emulator.line);
    arena_free(emulator.arena);
    if (caught_signal) { /* the files are saved; now end as the signal would have ended us */
        signal(caught_signal, SIG_DFL);
        raise(caught_signal);
    }
    return status;
}
