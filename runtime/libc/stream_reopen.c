/* freopen, which is apart because it brings in the code for writing. */
#include "libc/stream.h"

FILE *freopen(const char *name, const char *mode, FILE *stream)
{
    if (!is_file(stream) || !name) {
        errno = EINVAL;
        return NULL;
    }
    fclose(stream);
    return __open_in_mode(name, mode, stream);
}
