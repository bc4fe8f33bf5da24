/* Opens a serial device through termios, and tells the user what to do when that fails. */
#include "tools/serio/port.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

#include "support/raw_line.h"

static speed_t speed_of(int baud)
{
    switch (baud) {
    case 4800:
        return B4800;
    case 9600:
        return B9600;
    default:
        return B0;
    }
}

bool port_supports(int baud)
{
    return speed_of(baud) != B0;
}

static void suggest_permission(const Port *port)
{
    struct stat status;
    const struct group *group = stat(port->path, &status) == 0 ? getgrgid(status.st_gid) : NULL;
    if (group && group->gr_gid != 0 && status.st_mode & S_IWGRP)
        report_note(port->diagnostics, NOWHERE,
                    "join its group with 'sudo usermod -aG %s $USER', then log in again",
                    group->gr_name);
    else
        report_note(
            port->diagnostics, NOWHERE,
            "have its owner let you write to it; serial ports belong to the group 'dialout'");
}

static bool is_in_use(int error)
{
    return error == EWOULDBLOCK || error == EBUSY;
}

static const char *cause_of(int error)
{
    if (is_in_use(error))
        return "another program is using it";
    if (error == ENOTTY)
        return "it is not a serial port";
    return strerror(error);
}

static bool fail_to_open(const Port *port, int error)
{
    report_error(port->diagnostics, NOWHERE, "cannot use '%s': %s", port->path, cause_of(error));
    if (is_in_use(error))
        report_note(port->diagnostics, NOWHERE,
                    "close that program; 'fuser -v' on the port names it");
    else if (error == EACCES || error == EPERM)
        suggest_permission(port);
    else
        report_note(port->diagnostics, NOWHERE,
                    "plug the adapter in; 'ls -l /dev/serial/by-id' shows its name, such as "
                    "/dev/ttyUSB0");
    return false;
}

static bool configure(const Port *port)
{
    assert(port_supports(port->baud));
    struct termios settings;
    return tcgetattr(port->descriptor, &settings) == 0 &&
           make_raw_line(&settings, speed_of(port->baud)) &&
           tcsetattr(port->descriptor, TCSANOW, &settings) == 0;
}

bool port_open(Port *port)
{
    /* O_NONBLOCK, until CLOCAL is set, keeps open from waiting for a modem's carrier. */
    port->descriptor = open(port->path, O_WRONLY | O_NOCTTY | O_NONBLOCK);
    if (port->descriptor < 0)
        return fail_to_open(port, errno);
    /* flock is not in POSIX, but it is the lock that terminal programs take. */
    if (flock(port->descriptor, LOCK_EX | LOCK_NB) == 0 && configure(port) &&
        fcntl(port->descriptor, F_SETFL, 0) == 0)
        return true;
    fail_to_open(port, errno);
    port_close(port);
    return false;
}

static bool fail_to_send(const Port *port)
{
    return report_error(port->diagnostics, NOWHERE,
                        "sending to '%s' failed: %s; check the cable and send again", port->path,
                        strerror(errno));
}

bool port_write(const Port *port, const char *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t written = write(port->descriptor, bytes + done, size - done);
        if (written < 0)
            return fail_to_send(port);
        done += (size_t)written;
    }
    return true;
}

bool port_drain(const Port *port)
{
    return tcdrain(port->descriptor) == 0 || fail_to_send(port);
}

void port_close(const Port *port)
{
    close(port->descriptor);
}
