/* Changing a Disk BASIC disk. disk/stored.h has the rules. */
#include <string.h>

#include "disk/basic/layout.h"
#include "disk/stored.h"

enum { TYPE_DATA = 1, IS_TEXT = 0xFF };

/* BASIC has no use for the first sector of the directory's track. */
enum {
    SPARE_PLACE = SECTOR_PLACE(DIRECTORY_TRACK, 1),
    FAT_PLACE = SECTOR_PLACE(DIRECTORY_TRACK, FAT_SECTOR)
};

static unsigned place_of(unsigned char slot)
{
    return SECTOR_PLACE(DIRECTORY_TRACK, FIRST_DIRECTORY_SECTOR) + slot / SECTOR_SLOTS;
}

static DirectoryEntry *load_entry(unsigned char slot)
{
    __load_work(place_of(slot));
    return (DirectoryEntry *)(__work_sector + (unsigned char)(slot * ENTRY_SIZE));
}

static void load_fat(void)
{
    __load_work(FAT_PLACE);
}

/* Each granule is freed in a copy of the FAT as it is met, so a second meeting ends a chain badly.
 */
void __check_disk(void)
{
    unsigned char fat[MOST_GRANULES];
    load_fat();
    memcpy(fat, __work_sector, sizeof fat);
    for (unsigned char slot = 0; slot < SLOTS; slot++) {
        const DirectoryEntry *entry = load_entry(slot);
        if ((unsigned char)*entry->name == NEVER_USED)
            break;
        if (*entry->name == DELETED)
            continue;
        unsigned char granule = entry->first_granule;
        while (granule < MOST_GRANULES) {
            unsigned char next = fat[granule];
            fat[granule] = FREE_GRANULE;
            granule = next;
        }
        if ((unsigned char)(granule - LAST_GRANULE) > GRANULE_SECTORS ||
            entry->first_granule >= MOST_GRANULES)
            __fail_with(EIO);
    }
    __load_work(SPARE_PLACE);
    __save_work(SPARE_PLACE);
}

unsigned char __free_slot(void)
{
    for (unsigned char slot = 0; slot < SLOTS; slot++) {
        unsigned char first = (unsigned char)*load_entry(slot)->name;
        if (first == DELETED || first == NEVER_USED)
            return slot;
    }
    __fail_with(ENOSPC);
    return 0;
}

static void mark_granules(const DiskFile *file, unsigned char mark)
{
    for (unsigned char i = 0; i < file->count; i++)
        __work_sector[file->granules[i]] = mark;
}

/* The search goes on from the file's last granule, and at first from the directory. */
void __add_room(DiskFile *file)
{
    load_fat();
    if (__disk_fault)
        return;
    for (const FILE *stream = &__first_stream; stream; stream = stream->next)
        if (holds_room(stream))
            mark_granules(&stream->file, LAST_GRANULE);
    unsigned char granule = USUAL_GRANULES / 2 - 1;
    if (file->count)
        granule = file->granules[file->count - 1];
    for (unsigned char left = USUAL_GRANULES; left; left--) {
        if (++granule >= USUAL_GRANULES)
            granule = 0;
        if (__work_sector[granule] == FREE_GRANULE) {
            file->granules[file->count++] = granule;
            return;
        }
    }
    __disk_fault = ENOSPC;
}

/* A granule is added only to be written, so the last is where the file ends. */
static void link_granules(const DiskFile *file)
{
    const Position *size = (const Position *)&file->size;
    unsigned char link = LAST_GRANULE + size->sector + (size->offset != 0);
    const unsigned char *granule = file->granules;
    load_fat();
    for (unsigned char left = file->count; --left; granule++) {
        __work_sector[*granule] = granule[1];
        link -= GRANULE_SECTORS;
    }
    __work_sector[*granule] = link;
    __save_work(FAT_PLACE);
}

static void free_old_granules(void)
{
    load_fat();
    mark_granules(&__old_file, FREE_GRANULE);
    __save_work(FAT_PLACE);
}

/* A new file is marked as BASIC's OPEN marks one. The old one's chain is either the start of the
 * new one's or apart from it. */
void __replace_file(DiskFile *file, const char *name)
{
    bool is_new = __old_file.slot == NO_SLOT;
    unsigned char slot = is_new ? __free_slot() : __old_file.slot;
    link_granules(file);
    DirectoryEntry *entry = load_entry(slot);
    if (is_new) {
        memset(entry, 0, ENTRY_SIZE);
        memcpy(entry->name, name, NAME_LENGTH);
        entry->type = TYPE_DATA;
        entry->is_text = IS_TEXT;
    }
    const Position *size = (const Position *)&file->size;
    entry->first_granule = file->granules[0];
    entry->last_sector_bytes = size->sector && !size->offset ? SECTOR_SIZE : size->offset;
    __save_work(place_of(slot));
    if (!is_new && __old_file.granules[0] != file->granules[0])
        free_old_granules();
}

void __remove_file(void)
{
    *load_entry(__old_file.slot)->name = DELETED;
    __save_work(place_of(__old_file.slot));
    free_old_granules();
}

void __rename_file(const char *name)
{
    memcpy(load_entry(__old_file.slot)->name, name, NAME_LENGTH);
    __save_work(place_of(__old_file.slot));
}
