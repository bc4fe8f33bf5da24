/* fopen, which keeps its IR. Where the mode is a constant the link sees which way it goes, and so
 * leaves the code for writing out of a program that only reads. */
#include "libc/stream.h"

__attribute__((always_inline)) FILE *fopen(const char *name, const char *mode)
{
    if (mode[0] == 'r' && !mode[1])
        return __open_to_read(name, MODE_READS);
    if (mode[0] == 'r' && mode[1] == 'b' && !mode[2])
        return __open_to_read(name, MODE_READS | MODE_BINARY);
    return __open_in_mode(name, mode, NULL);
}
