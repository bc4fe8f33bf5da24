/* emu6809: reads the command line, and runs the loop that it asks for. */
#include <signal.h>

#include "emu6809/host/emulator.h"

int main(int count, char **arguments)
{
    Emulator emulator = {.arena = arena_new(), .diagnostics = diagnostics_for("emu6809")};
    int status =
        options_parse(emulator.arena, &emulator.diagnostics, count, arguments, &emulator.options);
    if (status == GO_ON)
        status = emulator.options.dap ? serve_editor(&emulator) : run_at_console(&emulator);
    status = close_output(&emulator.diagnostics, status);
    arena_free(emulator.arena);
    if (caught_signal()) { /* the files are saved; now end as the signal would have ended us */
        signal(caught_signal(), SIG_DFL);
        raise(caught_signal());
    }
    return status;
}
