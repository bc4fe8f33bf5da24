/* Saves are a hash of the rest, their version, a hash of the fresh disk, the number of changed
 * sectors, each of those after its offset in the disk's image, and then each changed file. */
#include "emu6809/web/saves.h"

#include <assert.h>
#include <string.h>

#include "formats/codecs.h"
#include "support/cursor.h"
#include "support/hash.h"

enum { VERSION = 1, SECTOR_SIZE = 256 };

typedef struct {
    size_t offset;
    const uint8_t *bytes;
} SectorChange;

typedef VECTOR(SectorChange) SectorChangeVector;

static uint32_t hash_of(const Volume *volume)
{
    return hash_bytes(volume->disk.file.bytes, volume->disk.file.size);
}

static void add_sectors(const Disk *fresh, const Disk *used, Buffer *out)
{
    IntVector offsets = {0};
    assert(fresh->file.size == used->file.size && fresh->sector_size == SECTOR_SIZE);
    for (size_t at = fresh->header_size; at < fresh->file.size; at += SECTOR_SIZE)
        if (memcmp(fresh->file.bytes + at, used->file.bytes + at, SECTOR_SIZE) != 0)
            PUSH(out->arena, &offsets, (int)at);
    buffer_add_long(out, offsets.count);
    EACH(i, &offsets) {
        buffer_add_long(out, offsets.items[i]);
        buffer_add(out, used->file.bytes + offsets.items[i], SECTOR_SIZE);
    }
}

static void add_counted(Buffer *out, const void *bytes, size_t size)
{
    buffer_add_long(out, size);
    buffer_add(out, bytes, size);
}

static void add_change(Buffer *out, const VolumeFile *file, bool is_removed)
{
    add_counted(out, file->name, strlen(file->name));
    add_counted(out, file->extension, strlen(file->extension));
    buffer_add_long(out, file->type);
    buffer_add_long(out, file->is_text);
    buffer_add_long(out, is_removed);
    add_counted(out, file->bytes, is_removed ? 0 : file->size);
}

static const VolumeFile *namesake(const VolumeFileVector *files, const VolumeFile *file)
{
    EACH(i, files)
        if (strcmp(files->items[i].name, file->name) == 0 &&
            strcmp(files->items[i].extension, file->extension) == 0)
            return &files->items[i];
    return NULL;
}

static bool has_file(const VolumeFileVector *files, const VolumeFile *file)
{
    const VolumeFile *found = namesake(files, file);
    return found && found->size == file->size && memcmp(found->bytes, file->bytes, file->size) == 0;
}

/* What was removed comes first, to make room. */
static void add_files(const Volume *fresh, const Volume *used, const FileChangeVector *waiting,
                      Buffer *out)
{
    VolumeFileVector before = volume_files(fresh), after = volume_files(used);
    EACH(i, &before)
        if (!namesake(&after, &before.items[i]))
            add_change(out, &before.items[i], true);
    EACH(i, &after)
        if (!has_file(&before, &after.items[i]))
            add_change(out, &after.items[i], false);
    EACH(i, waiting) {
        const FileChange *change = &waiting->items[i];
        const VolumeFile *now = namesake(&after, &change->file);
        bool is_replaced = now && !has_file(&before, now);
        if (!is_replaced)
            add_change(out, &change->file, change->is_removed);
    }
}

void saves_make(const Volume *fresh, const Volume *used, const FileChangeVector *waiting,
                Buffer *out)
{
    Buffer rest = buffer_new(out->arena);
    buffer_add_long(&rest, VERSION);
    buffer_add_long(&rest, hash_of(fresh));
    add_sectors(&fresh->disk, &used->disk, &rest);
    add_files(fresh, used, waiting, &rest);
    buffer_add_long(out, hash_bytes(rest.bytes, rest.size));
    buffer_add(out, rest.bytes, rest.size);
}

static SectorChangeVector take_sectors(Cursor *cursor, const Disk *disk)
{
    SectorChangeVector sectors = {0};
    for (uint32_t count = cursor_take_long(cursor); count && !cursor->has_overrun; count--) {
        size_t offset = cursor_take_long(cursor);
        const uint8_t *bytes = cursor_take(cursor, SECTOR_SIZE);
        bool is_on_disk = offset < disk->file.size && offset % SECTOR_SIZE == disk->header_size;
        if (bytes && is_on_disk)
            PUSH(disk->arena, &sectors, (SectorChange){offset, bytes});
    }
    return sectors;
}

static void put_sector(Volume *volume, SectorChange sector)
{
    memcpy(volume->disk.file.bytes + sector.offset, sector.bytes, SECTOR_SIZE);
}

static const char *take_name(Arena *arena, Cursor *cursor, size_t longest)
{
    size_t length = cursor_take_long(cursor);
    cursor->has_overrun |= length > longest;
    const uint8_t *name = cursor_take(cursor, length);
    return name ? arena_copy(arena, name, length) : "";
}

static FileChange take_change(Arena *arena, Cursor *cursor)
{
    FileChange change;
    change.file.name = take_name(arena, cursor, NAME_LENGTH);
    change.file.extension = take_name(arena, cursor, EXTENSION_LENGTH);
    change.file.type = (uint8_t)cursor_take_long(cursor);
    change.file.is_text = cursor_take_long(cursor);
    change.is_removed = cursor_take_long(cursor);
    change.file.size = cursor_take_long(cursor);
    change.file.bytes = cursor_take(cursor, change.file.size);
    return change;
}

static bool is_made(const Volume *volume, const FileChange *change)
{
    VolumeFileVector files = volume_files(volume);
    return change->is_removed ? !namesake(&files, &change->file) : has_file(&files, &change->file);
}

/* It is made in full or not at all. */
static bool make_change(Volume *volume, const FileChange *change)
{
    Volume changed = volume_copy(volume->disk.arena, volume);
    if (volume_remove(&changed, &change->file) ||
        (!change->is_removed && volume_add(&changed, &change->file)))
        return false;
    *volume = changed;
    return true;
}

/* Returns the names of those that must wait. */
static Buffer make_changes(Volume *volume, Cursor *cursor, FileChangeVector *waiting)
{
    Arena *arena = volume->disk.arena;
    Buffer names = buffer_new(arena);
    while (cursor->left && !cursor->has_overrun) {
        FileChange change = take_change(arena, cursor);
        if (cursor->has_overrun || is_made(volume, &change) || make_change(volume, &change))
            continue;
        PUSH(arena, waiting, change);
        buffer_add_item(&names, ", ", "%s.%s", change.file.name, change.file.extension);
    }
    return names;
}

const char *saves_apply(Volume *volume, const uint8_t *saves, size_t size,
                        FileChangeVector *waiting)
{
    Cursor cursor = {saves, size, false};
    uint32_t hash = cursor_take_long(&cursor);
    if (hash != hash_bytes(cursor.next, cursor.left) || cursor_take_long(&cursor) != VERSION)
        return "What this game saved earlier cannot be read.";
    bool is_same_disk = cursor_take_long(&cursor) == hash_of(volume);
    SectorChangeVector sectors = take_sectors(&cursor, &volume->disk);
    if (is_same_disk)
        EACH(i, &sectors)
            put_sector(volume, sectors.items[i]);
    Buffer names = make_changes(volume, &cursor, waiting);
    EACH(i, &sectors)
        if (volume_is_spare(volume, sectors.items[i].offset))
            put_sector(volume, sectors.items[i]);
    if (!names.size)
        return NULL;
    return arena_printf(volume->disk.arena,
                        "This version of the game has no room for what was saved in %s.",
                        names.bytes);
}
