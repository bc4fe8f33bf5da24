/* The loop of --dap. The protocol has standard input and output to itself, so the program reads
 * nothing, and all that is printed goes to two files from which the adapter takes it. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "emu6809/front/dap/adapter.h"
#include "emu6809/host/emulator.h"

enum { CHUNK = 1 << 16 };

typedef struct {
    Emulator *emulator;
    Adapter *adapter;
    int requests;
    FILE *responses;
    FILE *printed[2]; /* in place of standard output, and of standard error */
    bool has_gone;
} Editor;

static History *launch(void *context, const LaunchRequest *request)
{
    Emulator *emulator = ((Editor *)context)->emulator;
    Arena *arena = emulator->arena;
    VECTOR(char *) words = {0};
    if (request->folder && chdir(request->folder)) {
        report_error(&emulator->diagnostics, NOWHERE, "cannot go to '%s': %s", request->folder,
                     strerror(errno));
        return NULL;
    }
    PUSH(arena, &words, arena_string(arena, "emu6809"));
    PUSH(arena, &words,
         arena_printf(arena, "%s%s", *request->program == '-' ? "./" : "", request->program));
    EACH(index, &request->options)
        PUSH(arena, &words, arena_string(arena, request->options.items[index]));
    PUSH(arena, &words, NULL);
    int status = options_parse(arena, &emulator->diagnostics, words.count - 1, words.items,
                               &emulator->options);
    if (status == EXIT_SUCCESS)
        report_error(&emulator->diagnostics, NOWHERE, "--help and --version launch nothing");
    emulator->options.headless |= request->is_headless;
    emulator->options.debug = true;
    if (status != GO_ON || emulator_start(emulator) != GO_ON)
        return NULL;
    return emulator->launch->history;
}

static int finish(void *context)
{
    return emulator_finish(((Editor *)context)->emulator);
}

static void take_output(void *context, bool of_errors, Buffer *text)
{
    FILE *file = ((Editor *)context)->printed[of_errors];
    char bytes[BUFSIZ];
    ssize_t size;
    off_t taken = 0;
    fflush(of_errors ? file : stdout);
    for (; (size = pread(fileno(file), bytes, sizeof bytes, taken)) > 0; taken += size)
        buffer_add(text, bytes, size);
    if (taken && ftruncate(fileno(file), 0))
        ((Editor *)context)->has_gone = true;
}

static const char *real_path(Arena *arena, const char *path)
{
    char *real = realpath(path, NULL);
    const char *copy = arena_string(arena, real ? real : path);
    free(real);
    return copy;
}

/* Returns false, with errno, if they cannot be had. */
static bool take_streams(Editor *editor)
{
    editor->requests = dup(STDIN_FILENO);
    editor->responses = fdopen(dup(STDOUT_FILENO), "w");
    for (int index = 0; index < COUNT_OF(editor->printed); index++) {
        editor->printed[index] = tmpfile();
        if (!editor->printed[index] || fcntl(fileno(editor->printed[index]), F_SETFL, O_APPEND))
            return false;
    }
    return editor->requests >= 0 && editor->responses && freopen("/dev/null", "r", stdin) &&
           dup2(fileno(editor->printed[0]), STDOUT_FILENO) >= 0;
}

static void read_requests(Editor *editor, bool waits)
{
    struct pollfd input = {editor->requests, POLLIN, 0};
    char bytes[CHUNK];
    if (poll(&input, 1, waits ? -1 : 0) <= 0)
        return;
    ssize_t size = read(editor->requests, bytes, sizeof bytes);
    if (size > 0)
        adapter_receive(editor->adapter, bytes, size);
    else if (size == 0 || errno != EINTR)
        editor->has_gone = true;
}

static void turn_window(Editor *editor, bool may_run)
{
    Emulator *emulator = editor->emulator;
    WindowRequest request = window_turn(emulator->window, may_run);
    adapter_turn(editor->adapter);
    if (!emulator->launch)
        return;
    if (request == REQUEST_QUIT)
        adapter_finish(editor->adapter);
    else if (request == REQUEST_DEBUGGER)
        adapter_pause(editor->adapter);
    else if (request == REQUEST_RESET && emulator_reset(emulator))
        adapter_reset(editor->adapter, emulator->launch->history);
}

static bool is_over(const Editor *editor)
{
    return editor->has_gone || caught_signal() ||
           adapter_state(editor->adapter) == ADAPTER_DISCONNECTED;
}

static void turn(Editor *editor)
{
    Emulator *emulator = editor->emulator;
    AdapterState state = adapter_state(editor->adapter);
    if (emulator->window && state != ADAPTER_REWINDING) {
        turn_window(editor, state == ADAPTER_RUNNING);
    } else {
        if (state == ADAPTER_RUNNING)
            emulator_run_headless(emulator);
        adapter_turn(editor->adapter);
    }
    state = adapter_state(editor->adapter);
    read_requests(editor,
                  !emulator->window && state != ADAPTER_RUNNING && state != ADAPTER_REWINDING);
}

int serve_editor(Emulator *emulator)
{
    Editor editor = {.emulator = emulator};
    Diagnostics own = emulator->diagnostics;
    if (!take_streams(&editor)) {
        report_error(&own, NOWHERE, "cannot set up the streams of --dap: %s", strerror(errno));
        return BAD_INPUT;
    }
    emulator->diagnostics = (Diagnostics){own.command, .stream = editor.printed[1]};
    AdapterHost host = {&editor, &emulator->diagnostics, launch, finish, take_output, real_path};
    editor.adapter = adapter_new(emulator->arena, &host, editor.responses);
    catch_signals();
    signal(SIGPIPE, SIG_IGN); /* so that the disks are saved if the editor has gone */
    while (!is_over(&editor))
        turn(&editor);
    adapter_free(editor.adapter);
    emulator->diagnostics = own;
    return EXIT_SUCCESS;
}
