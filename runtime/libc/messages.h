/* What strerror says of the errors that a program without files can meet. */
#ifndef LIBC_MESSAGES_H
#define LIBC_MESSAGES_H

#include <errno.h>

static inline char *usual_message(int number)
{
    switch (number) {
    case 0:
        return "Success";
    case ENOMEM:
        return "Out of memory";
    case EINVAL:
        return "Invalid argument";
    case EDOM:
        return "Argument out of domain";
    case ERANGE:
        return "Result out of range";
    case EILSEQ:
        return "Invalid character";
    default:
        return "Unknown error";
    }
}

#endif
