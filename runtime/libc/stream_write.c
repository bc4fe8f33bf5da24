/* Writing to files. */
#include <stdint.h>

#include "libc/stream.h"

/* Returns 0 if it is none. */
static unsigned char parse_mode(const char *text)
{
    unsigned char mode;
    if (*text == 'r')
        mode = MODE_READS;
    else if (*text == 'w')
        mode = MODE_WRITES | MODE_CREATES | MODE_EMPTIES;
    else if (*text == 'a')
        mode = MODE_WRITES | MODE_CREATES | MODE_APPENDS;
    else
        return 0;
    while (*++text) {
        if (*text == '+')
            mode |= MODE_READS | MODE_WRITES;
        if (*text == 'b')
            mode |= MODE_BINARY;
        if (*text == 'x')
            mode |= MODE_EXCLUSIVE;
    }
    return mode;
}

static Error open_as(FILE *stream, const char *name)
{
    unsigned char mode = stream->mode;
    if (!mode)
        return EINVAL;
    if (!(mode & MODE_WRITES))
        return __open_stored(stream, name);
    __asm__(".require __flush_at_exit");
    Error error = __open_stored_to_write(stream, name);
    if (!(mode & (MODE_READS | MODE_EMPTIES)))
        stream->at = stream->size;
    return error;
}

FILE *__open_in_mode(const char *name, const char *mode, FILE *stream)
{
    if (!stream)
        stream = __unused_stream();
    if (!stream)
        return NULL;
    __clear_stream(stream, parse_mode(mode));
    return __opened(stream, open_as(stream, name));
}

Error __store_buffer(FILE *stream)
{
    if (stream->is_dirty && !stream->fault) {
        if (stream->loaded == stream->size.sector)
            for (unsigned char offset = stream->size.offset; offset; offset++)
                stream->buffer[offset] = 0;
        stream->fault = __store_sector(stream);
    }
    stream->is_dirty = false;
    stream->room = 0;
    return stream->fault;
}

Error __flush_file(FILE *stream)
{
    if (!__store_buffer(stream))
        stream->fault = __commit_stored(stream);
    stream->is_changed = stream->fault != 0;
    return stream->fault;
}

void __flush_files(void)
{
    for (FILE *stream = &__first_stream; stream; stream = stream->next)
        if (stream->is_changed)
            __flush_file(stream);
}

/* `at` is not beyond the end. */
static Error find_room(FILE *stream)
{
    if (stream->at.sector != stream->size.sector || stream->size.offset)
        return __load_sector(stream);
    if (stream->at.sector == NO_SECTOR)
        return EFBIG;
    Error error = __store_buffer(stream);
    stream->loaded = stream->at.sector;
    return error;
}

static void put_slowly(FILE *stream, unsigned char byte)
{
    stream->is_changed = true;
    if (!stream->fault)
        stream->fault = find_room(stream);
    if (stream->fault)
        return;
    stream->is_dirty = true;
    stream->buffer[stream->at.offset] = byte;
    if (!++stream->at.offset)
        stream->at.sector++;
    if (stream->at.bytes > stream->size.bytes)
        stream->size = stream->at;
}

unsigned char __fill_room(FILE *stream, const unsigned char *from, size_t most)
{
    unsigned char count = stream->room;
    if (most < count)
        count = (unsigned char)most;
    unsigned char *to = stream->buffer + stream->at.offset;
    stream->room -= count;
    stream->at.offset += count;
    if (count && stream->at.sector == stream->size.sector &&
        stream->at.offset > stream->size.offset)
        stream->size.offset = stream->at.offset;
    for (unsigned char left = count; left; left--)
        *to++ = *from++;
    return count;
}

/* A place beyond the end is reached through zeros. */
Error __put_in_file(FILE *stream, unsigned char byte)
{
    if (__fill_room(stream, &byte, 1))
        return 0;
    stream->ready = 0;
    stream->is_holding = false;
    Position wanted = stream->at;
    if (stream->mode & MODE_APPENDS)
        stream->at = wanted = stream->size;
    while (!stream->fault && wanted.bytes > stream->size.bytes) {
        stream->at = stream->size;
        put_slowly(stream, 0);
    }
    put_slowly(stream, byte);
    if (stream->at.offset && !stream->fault)
        stream->room = UINT8_MAX - stream->at.offset;
    return stream->fault;
}
