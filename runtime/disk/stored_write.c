/* The storage of streams on a disk: the changes, as far as they are alike on either kind. */
#include <string.h>

#include "disk/stored.h"

Error __disk_fault;
DiskFile __old_file;
unsigned char __work_sector[SECTOR_SIZE];

static unsigned work_place; /* 0 for none */
static unsigned char usual_drive;

void __fail_with(Error error)
{
    if (!__disk_fault)
        __disk_fault = error;
}

void __load_work(unsigned place)
{
    if (!__disk_fault && place != work_place)
        __disk_fault = __sector_error(__read_sector(place, __work_sector));
    work_place = place;
}

static void write_sector(unsigned place, const void *bytes)
{
    if (!__disk_fault)
        __disk_fault = __sector_error(__write_sector(place, bytes));
}

void __save_work(unsigned place)
{
    write_sector(place, __work_sector);
}

/* The disk may be another than last time. */
static void begin(const DiskName *name)
{
    __disk_fault = 0;
    work_place = 0;
    usual_drive = __disk_drive;
    __disk_drive = name->drive;
}

static Error finish(void)
{
    __disk_drive = usual_drive;
    return __disk_fault;
}

/* Returns whether there is one. It comes before any use of the work sector. */
static bool find_old_file(const DiskName *name)
{
    Error error = __open_file(&__old_file, name->text, __work_sector);
    if (error != ENOENT) {
        __fail_with(error);
        return true;
    }
    __old_file.slot = NO_SLOT;
    __old_file.count = 0;
    return false;
}

/* Two entries might come to share their room if a file changed under a stream that writes it. */
static void begin_alone(const DiskName *name)
{
    begin(name);
    for (const FILE *stream = &__first_stream; stream; stream = stream->next)
        if (stream->mode & MODE_WRITES && &stream->name != name &&
            memcmp(&stream->name, name, sizeof *name) == 0)
            __fail_with(EBUSY);
}

Error __open_stored_to_write(FILE *stream, const char *name)
{
    Error error = __parse_name(&stream->name, name);
    if (error)
        return error;
    begin_alone(&stream->name);
    bool is_there = find_old_file(&stream->name);
    if (is_there && stream->mode & MODE_EXCLUSIVE)
        __fail_with(EEXIST);
    if (!is_there && !(stream->mode & MODE_CREATES))
        __fail_with(ENOENT);
    __check_disk();
    if (!is_there)
        __free_slot();
    stream->file = __old_file;
    if (!is_there || stream->mode & MODE_EMPTIES) {
        stream->size.bytes = 0;
        stream->file.count = 0;
        __add_room(&stream->file);
        stream->is_changed = !__disk_fault;
    }
    return finish();
}

Error __store_sector(FILE *stream)
{
    begin(&stream->name);
    if (!__file_place(&stream->file, stream->loaded))
        __add_room(&stream->file);
    write_sector(__file_place(&stream->file, stream->loaded), stream->buffer);
    return finish();
}

Error __commit_stored(FILE *stream)
{
    begin(&stream->name);
    find_old_file(&stream->name);
    __replace_file(&stream->file, stream->name.text);
    return finish();
}

static void begin_with_old_file(const DiskName *name)
{
    begin_alone(name);
    if (!find_old_file(name))
        __fail_with(ENOENT);
    __check_disk();
}

int remove(const char *text)
{
    DiskName name;
    if (__outcome(__parse_name(&name, text)))
        return EOF;
    begin_with_old_file(&name);
    __remove_file();
    return __outcome(finish());
}

int rename(const char *old_text, const char *new_text)
{
    DiskName old, new;
    if (__parse_name(&old, old_text) || __parse_name(&new, new_text) || old.drive != new.drive)
        return __outcome(EINVAL);
    begin_alone(&new);
    if (find_old_file(&new))
        __fail_with(EEXIST);
    if (!finish()) {
        begin_with_old_file(&old);
        __rename_file(new.text);
    }
    return __outcome(finish());
}
