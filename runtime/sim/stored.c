/* The storage of streams on the sim machine: a folder of the host, through the ports that
 * emu6809/host/folder.h describes. */
#include "libc/stream.h"
#include "sim/hardware.h"

enum { OPEN = 1, FETCH, STORE, COMMIT, CLOSE, REMOVE, RENAME };

#define DATA (*(volatile unsigned char *)FILE_DATA_PORT)
#define COMMAND (*(volatile unsigned char *)FILE_COMMAND_PORT)

static void send(const void *bytes, unsigned size)
{
    for (const unsigned char *next = bytes; size; size--)
        DATA = *next++;
}

static void send_name(const char *name)
{
    do
        DATA = (unsigned char)*name;
    while (*name++);
}

static void receive(void *bytes, unsigned size)
{
    for (unsigned char *next = bytes; size; size--)
        *next++ = DATA;
}

static Error ask(unsigned char command)
{
    COMMAND = command;
    return DATA;
}

Error __open_stored(FILE *stream, const char *name)
{
    DATA = stream->mode;
    send_name(name);
    Error error = ask(OPEN);
    stream->file.slot = DATA;
    receive(&stream->size, sizeof stream->size);
    stream->is_changed = DATA;
    return error;
}

Error __open_stored_to_write(FILE *stream, const char *name)
{
    return __open_stored(stream, name);
}

static void send_place(const FILE *stream)
{
    DATA = stream->file.slot;
    send(&stream->loaded, sizeof stream->loaded);
}

Error __fetch_sector(FILE *stream)
{
    send_place(stream);
    Error error = ask(FETCH);
    receive(stream->buffer, SECTOR_SIZE);
    return error;
}

Error __store_sector(FILE *stream)
{
    send_place(stream);
    send(stream->buffer, SECTOR_SIZE);
    return ask(STORE);
}

Error __commit_stored(FILE *stream)
{
    DATA = stream->file.slot;
    send(&stream->size, sizeof stream->size);
    return ask(COMMIT);
}

void __close_stored(FILE *stream)
{
    DATA = stream->file.slot;
    ask(CLOSE);
}

int remove(const char *name)
{
    send_name(name);
    return __outcome(ask(REMOVE));
}

int rename(const char *old, const char *new)
{
    send_name(old);
    send_name(new);
    return __outcome(ask(RENAME));
}
