/* <load.h>. */
#include <errno.h>
#include <load.h>
#include <string.h>

#include "libc/stream.h"

void *__unpack(void *to, const void *packed);

static size_t read_whole(const char *name, void *to, size_t room)
{
    FILE *file = __open_to_read(name, MODE_READS | MODE_BINARY);
    if (!file)
        return 0;
    size_t size = fread(to, 1, room, file);
    if (file->has_failed) {
        size = 0;
    } else if (!size || size != file->size.bytes) {
        errno = file->size.bytes ? EFBIG : EIO;
        size = 0;
    }
    fclose(file);
    return size;
}

size_t load_file(const char *name, void *to, size_t room)
{
    return read_whole(name, to, room);
}

/* From the far end of the room, the stream is read before it is overwritten. */
size_t load_packed(const char *name, void *to, size_t room)
{
    char *start = to;
    size_t size = read_whole(name, to, room);
    if (!size)
        return 0;
    return (size_t)((char *)__unpack(to, memmove(start + room - size, to, size)) - start);
}
