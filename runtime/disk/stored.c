/* The storage of streams on a disk: reading. */
#include "disk/stored.h"

Error __open_stored(FILE *stream, const char *name)
{
    Error error = __parse_name(&stream->name, name);
    if (error)
        return error;
    unsigned char usual = __disk_drive;
    __disk_drive = stream->name.drive;
    error = __open_file(&stream->file, stream->name.text, stream->buffer);
    __disk_drive = usual;
    return error;
}

Error __fetch_sector(FILE *stream)
{
    unsigned char usual = __disk_drive;
    __disk_drive = stream->name.drive;
    Error error = __read_file(&stream->file, stream->loaded, 1, stream->buffer);
    __disk_drive = usual;
    return error;
}

void __close_stored(FILE *stream)
{
    (void)stream;
}
