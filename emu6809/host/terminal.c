/* The emulator holds the far end of its pseudo-terminal open too, so that senders can come and go,
 * and reads the rate that they set from it. */
#include "emu6809/host/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#include "support/number.h"
#include "support/raw_line.h"

static const struct {
    speed_t code;
    long baud;
} rates[] = {{B300, 300},   {B600, 600},     {B1200, 1200},   {B2400, 2400},   {B4800, 4800},
             {B9600, 9600}, {B19200, 19200}, {B38400, 38400}, {B57600, 57600}, {B115200, 115200}};

static long sender_baud(void *context)
{
    const PseudoTerminal *terminal = context;
    struct termios settings;
    if (tcgetattr(terminal->far_end, &settings) == 0)
        for (int index = 0; index < COUNT_OF(rates); index++)
            if (rates[index].code == cfgetospeed(&settings))
                return rates[index].baud;
    return 0;
}

static size_t read_bytes(void *context, uint8_t *bytes, size_t room)
{
    const PseudoTerminal *terminal = context;
    return greater(read(terminal->near_end, bytes, room), 0);
}

/* What nobody takes from the far end is lost, as on a wire. */
static void write_bytes(void *context, const uint8_t *bytes, size_t size)
{
    const PseudoTerminal *terminal = context;
    ssize_t taken = write(terminal->near_end, bytes, size);
    (void)taken;
}

static bool open_ends(PseudoTerminal *terminal)
{
    struct termios settings;
    terminal->near_end = posix_openpt(O_RDWR | O_NOCTTY);
    if (terminal->near_end < 0 || grantpt(terminal->near_end) || unlockpt(terminal->near_end) ||
        fcntl(terminal->near_end, F_SETFL, O_NONBLOCK))
        return false;
    terminal->far_end = open(ptsname(terminal->near_end), O_RDWR | O_NOCTTY);
    if (terminal->far_end < 0 || tcgetattr(terminal->far_end, &settings))
        return false;
    /* Until a sender sets a speed, --baud counts. */
    return make_raw_line(&settings, B0) && tcsetattr(terminal->far_end, TCSANOW, &settings) == 0;
}

PseudoTerminal *terminal_open(Arena *arena, Diagnostics *diagnostics)
{
    PseudoTerminal *terminal = NEW(arena, PseudoTerminal);
    if (!open_ends(terminal)) {
        report_error(diagnostics, NOWHERE, "cannot open a pseudo-terminal: %s", strerror(errno));
        return NULL;
    }
    terminal->peer = (SerialPeer){terminal, sender_baud, read_bytes, write_bytes};
    terminal->path = arena_string(arena, ptsname(terminal->near_end));
    return terminal;
}

void terminal_wait(const PseudoTerminal *terminal, double seconds)
{
    struct pollfd watched = {terminal->near_end, POLLIN, 0};
    poll(&watched, 1, (int)(1000 * seconds));
}
