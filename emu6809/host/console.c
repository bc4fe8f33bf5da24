/* The usual loop: it moves a session on, headless or in the window, and turns to the debugger's
 * prompt whenever the board has stopped for it. */
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "emu6809/front/ending.h"
#include "emu6809/front/prompt/prompt.h"
#include "emu6809/host/emulator.h"

typedef struct {
    Emulator *emulator;
    Prompt *prompt; /* NULL until it is first wanted */
    bool is_prompting, is_rewinding, has_prompted, end_was_told, is_done;
    char *line, *last_line;
    size_t line_capacity;
} Console;

static void reset(Console *console)
{
    if (!emulator_reset(console->emulator))
        return;
    console->is_prompting = console->end_was_told = false;
    if (console->prompt)
        prompt_attach(console->prompt, console->emulator->launch->history);
}

static void break_in(Console *console)
{
    const Session *session = console->emulator->launch->session;
    if (console->is_prompting)
        return;
    if (!console->prompt) {
        console->prompt = prompt_new(console->emulator->arena, stdout);
        prompt_attach(console->prompt, console->emulator->launch->history);
    }
    console->has_prompted = false;
    if (session->progress.end) {
        prompt_ended(console->prompt);
        console->is_prompting = true;
        return;
    }
    board_stop(session->board, STOP_BREAK);
    console->is_prompting = prompt_stopped(console->prompt) == ACTION_PROMPT;
}

static void turn_window(Console *console, bool may_run)
{
    WindowRequest request = window_turn(console->emulator->window, may_run);
    if (request == REQUEST_QUIT)
        console->is_done = true;
    else if (request == REQUEST_RESET)
        reset(console);
    else if (request == REQUEST_DEBUGGER)
        break_in(console);
}

/* At a terminal an empty line repeats the last; from a pipe, each line is echoed. */
static const char *read_command(Console *console)
{
    if (getline(&console->line, &console->line_capacity, stdin) < 0) {
        clearerr(stdin);
        putchar('\n');
        if (caught_signal())
            return "";
        return console->emulator->options.debug ? "quit" : NULL;
    }
    char *line = console->line;
    line[strcspn(line, "\r\n")] = '\0';
    if (!isatty(STDIN_FILENO))
        puts(line);
    else if (*line || !console->last_line)
        console->last_line = arena_string(console->emulator->arena, line);
    else
        return console->last_line;
    return line;
}

static void take_command(Console *console)
{
    struct pollfd input = {STDIN_FILENO, POLLIN, 0};
    if (!console->has_prompted) {
        fputs("(emu6809) ", stdout);
        fflush(stdout);
        console->has_prompted = true;
    }
    if (console->emulator->window && poll(&input, 1, 0) <= 0) {
        turn_window(console, false);
        return;
    }
    /* If the debugger was not asked for and there is nobody to ask, the game goes on. */
    const char *command = read_command(console);
    PromptAction action = prompt_command(console->prompt, command ? command : "continue");
    console->has_prompted = false;
    console->is_prompting = command && action != ACTION_RESUME;
    console->is_rewinding = action == ACTION_REWIND;
    console->is_done = action == ACTION_QUIT;
    if (action == ACTION_RESTART)
        reset(console);
}

/* The window stays open on a program that has ended by itself, unless the run was to be short. */
static void tell_end(Console *console)
{
    Launch *launch = console->emulator->launch;
    const EmulatorOptions *options = &console->emulator->options;
    console->end_was_told = true;
    fflush(stdout);
    report_ending(&launch->monitored, &console->emulator->diagnostics);
    if (options->debug) {
        Buffer line = buffer_new(launch->arena);
        describe_ending(launch->session, &line);
        fputs(line.bytes, stdout);
        break_in(console);
    } else {
        console->is_done =
            !console->emulator->window || options->frames || options->until || options->max_cycles;
    }
}

/* Ctrl-C gives the search up. An end that has been left behind is told again when it is reached. */
static void rewind_a_little(Console *console)
{
    bool gives_up = caught_signal();
    if (caught_signal() == SIGINT)
        forget_signal();
    console->is_rewinding = prompt_rewind(console->prompt, gives_up) == ACTION_REWIND;
    console->end_was_told = console->emulator->launch->session->progress.end;
}

static void turn(Console *console)
{
    const Session *session = console->emulator->launch->session;
    if (console->is_rewinding) {
        rewind_a_little(console);
    } else if (caught_signal() == SIGINT && console->emulator->options.debug) {
        forget_signal();
        break_in(console);
    } else if (caught_signal()) {
        console->is_done = true;
    } else if (console->is_prompting) {
        take_command(console);
    } else if (session->progress.end && !console->end_was_told) {
        tell_end(console);
    } else if (!session->progress.end && session->board->stop == STOP_BREAK) {
        break_in(console);
    } else if (console->emulator->window) {
        turn_window(console, true);
    } else {
        emulator_run_headless(console->emulator);
    }
}

int run_at_console(Emulator *emulator)
{
    Console console = {.emulator = emulator};
    int status = emulator_start(emulator);
    if (status != GO_ON)
        return status;
    if (emulator->window)
        setvbuf(stdin, NULL, _IONBF, 0); /* so that poll sees all that is unread */
    catch_signals();
    if (emulator->options.debug)
        break_in(&console);
    while (!console.is_done)
        turn(&console);
    free(console.line);
    return emulator_finish(emulator);
}
