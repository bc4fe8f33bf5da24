/* The storage of streams on a tape. cc6809 links it in place of that on disks if a program goes on
 * a tape with data files, and gives it a list of those. They can only be read, and only forward. */
#include <string.h>

#include "disk/stored.h"

enum { NAME_BLOCK, DATA_BLOCK };

typedef struct {
    unsigned char type, size;
    unsigned char bytes[SECTOR_SIZE - 1];
} TapeBlock;

typedef struct {
    char name[NAME_LENGTH]; /* after the last file, it starts with a zero */
    unsigned long size;
} TapeFile;

extern const TapeFile __tape_files[];

Error __read_block(TapeBlock *block);

static TapeBlock block;
static unsigned char taken;  /* of the block's bytes */
static unsigned next_sector; /* NO_SECTOR after a failure */
static bool is_in_use;

static const TapeFile *listed_file(const char *name)
{
    for (const TapeFile *file = __tape_files; *file->name; file++)
        if (memcmp(file->name, name, NAME_LENGTH) == 0)
            return file;
    return NULL;
}

/* A bad block of another file does not matter. */
static Error pass_name_block(const char *name)
{
    for (;;) {
        Error error = __read_block(&block);
        if (error == ENXIO)
            return error;
        if (!error && block.type == NAME_BLOCK && memcmp(block.bytes, name, STEM_LENGTH) == 0)
            return 0;
    }
}

Error __open_stored(FILE *stream, const char *name)
{
    Error error = __parse_name(&stream->name, name);
    if (error)
        return error;
    const TapeFile *file = listed_file(stream->name.text);
    if (!file)
        return ENOENT;
    if (is_in_use)
        return EBUSY;
    stream->size.bytes = file->size;
    error = pass_name_block(file->name);
    taken = block.size;
    next_sector = 0;
    is_in_use = !error;
    return error;
}

static Error read_sector(FILE *stream)
{
    unsigned char end = next_sector == stream->size.sector ? stream->size.offset : 0, offset = 0;
    do {
        if (taken == block.size) {
            if (__read_block(&block) || block.type != DATA_BLOCK || !block.size)
                return EIO;
            taken = 0;
        }
        stream->buffer[offset] = block.bytes[taken++];
    } while (++offset != end);
    return 0;
}

Error __fetch_sector(FILE *stream)
{
    if (stream->loaded < next_sector)
        return ESPIPE;
    for (; next_sector <= stream->loaded; next_sector++) {
        if (read_sector(stream)) {
            next_sector = NO_SECTOR;
            return EIO;
        }
    }
    return 0;
}

void __close_stored(FILE *stream)
{
    (void)stream;
    is_in_use = false;
}

Error __open_stored_to_write(FILE *stream, const char *name)
{
    (void)stream, (void)name;
    return EROFS;
}

Error __store_sector(FILE *stream)
{
    (void)stream;
    return EROFS;
}

Error __commit_stored(FILE *stream)
{
    (void)stream;
    return EROFS;
}

int remove(const char *name)
{
    (void)name;
    return __outcome(EROFS);
}

int rename(const char *old, const char *new)
{
    (void)old, (void)new;
    return __outcome(EROFS);
}
