/* The settings of a terminal that carries bytes as they are. */
#ifndef SUPPORT_RAW_LINE_H
#define SUPPORT_RAW_LINE_H

#include <stdbool.h>
#include <termios.h>

/* Eight bits, no parity and one stop bit, with no modem and no flow control. The flags are set
 * whole, which also clears those that POSIX has no name for. */
static inline bool make_raw_line(struct termios *settings, speed_t speed)
{
    settings->c_iflag = settings->c_oflag = settings->c_lflag = 0;
    settings->c_cflag = (settings->c_cflag & HUPCL) | CS8 | CREAD | CLOCAL;
    settings->c_cc[VMIN] = 1;
    settings->c_cc[VTIME] = 0;
    return cfsetispeed(settings, speed) == 0 && cfsetospeed(settings, speed) == 0;
}

#endif
