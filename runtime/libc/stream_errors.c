/* The errors of files, and their messages. */
#include <string.h>

#include "libc/messages.h"
#include "libc/stream.h"

int __outcome(Error error)
{
    if (!error)
        return 0;
    errno = error;
    return EOF;
}

char *strerror(int number)
{
    static const struct {
        Error error;
        char *text;
    } messages[] = {
        {ENOENT, "No such file"},   {EIO, "Disk unreadable or damaged"},
        {ENXIO, "No disk or tape"}, {EBADF, "Not open for that"},
        {EACCES, "File protected"}, {EBUSY, "File in use"},
        {EEXIST, "File exists"},    {EMFILE, "Too many open files"},
        {EFBIG, "File too large"},  {ENOSPC, "Disk full"},
        {ESPIPE, "Not a file"},     {EROFS, "Disk protected"},
    };
    for (unsigned i = 0; i < sizeof messages / sizeof *messages; i++)
        if (messages[i].error == number)
            return messages[i].text;
    return usual_message(number);
}
