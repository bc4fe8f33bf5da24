/* The table of granules and the directory, laid out as Disk BASIC has them. */
#include "formats/disk_basic.h"

#include <assert.h>
#include <string.h>

#include "formats/codecs.h"
#include "support/number.h"

enum {
    SECTOR_SIZE = DISK_BASIC_SECTOR_SIZE,
    GRANULE_SECTORS = DISK_BASIC_SECTORS / 2,
    USUAL_GRANULES = 2 * (DISK_BASIC_TRACKS - 1),
    TABLE_SECTOR = 2,
    DIRECTORY_SECTOR = 3,
    SLOTS_PER_SECTOR = 8,
    SLOTS = 9 * SLOTS_PER_SECTOR,
};

/* In the table, a granule has the number of the next, or one of these. */
enum { LAST_GRANULE = 0xC0 /* plus the sectors that it uses */, FREE = DISK_BASIC_BLANK };
/* The first byte of a slot without a file. BASIC looks no further than one that was never used. */
enum { DELETED = 0x00, NEVER_USED = DISK_BASIC_BLANK };

typedef struct {
    uint8_t name[NAME_LENGTH], extension[EXTENSION_LENGTH];
    uint8_t type, ascii_flag, first_granule, last_sector_size[2], reserved[16];
} DirectorySlot;

static_assert(sizeof(DirectorySlot) * SLOTS_PER_SECTOR == SECTOR_SIZE, "slots fill a sector");

static uint8_t *table_of(const Disk *disk)
{
    return disk_sector(disk, DIRECTORY_TRACK, 0, TABLE_SECTOR);
}

static DirectorySlot *slot_at(const Disk *disk, int index)
{
    assert(index >= 0 && index < SLOTS);
    uint8_t *sector =
        disk_sector(disk, DIRECTORY_TRACK, 0, DIRECTORY_SECTOR + index / SLOTS_PER_SECTOR);
    if (!sector)
        return NULL;
    return (DirectorySlot *)sector + index % SLOTS_PER_SECTOR;
}

static uint8_t *sector_of(const Disk *disk, int granule, int index)
{
    int track = granule / 2 + (granule / 2 >= DIRECTORY_TRACK);
    return disk_sector(disk, track, 0, 1 + granule % 2 * GRANULE_SECTORS + index);
}

/* Patched BASICs use the tracks after the 35th, where a disk has them. */
static int granule_count(const Disk *disk)
{
    int count = 2 * (disk_tracks(disk) - 1);
    return smaller(larger(count, USUAL_GRANULES), LAST_GRANULE);
}

static bool ends_chain(int link)
{
    return link >= LAST_GRANULE && link <= LAST_GRANULE + GRANULE_SECTORS;
}

bool disk_basic_can_use(const Disk *disk)
{
    return disk->sector_size == SECTOR_SIZE && sector_of(disk, 0, 0) &&
           sector_of(disk, 1, GRANULE_SECTORS - 1) && slot_at(disk, SLOTS - 1);
}

DiskFileVector disk_basic_files(const Disk *disk)
{
    DiskFileVector files = {0};
    for (int index = 0; index < SLOTS && *slot_at(disk, index)->name != NEVER_USED; index++) {
        const DirectorySlot *slot = slot_at(disk, index);
        if (*slot->name != DELETED)
            PUSH(
                disk->arena, &files,
                (DiskFile){unpadded_name(disk->arena, slot->name, sizeof slot->name, ' '),
                           unpadded_name(disk->arena, slot->extension, sizeof slot->extension, ' '),
                           slot->type, slot->ascii_flag != FLAG_CLEAR, index, slot->first_granule,
                           big_endian(slot->last_sector_size, sizeof slot->last_sector_size)});
    }
    return files;
}

const DiskFile *disk_basic_find(const Disk *disk, const char *name, const char *extension)
{
    DiskFileVector files = disk_basic_files(disk);
    EACH(i, &files)
        if (strcmp(files.items[i].name, name) == 0 &&
            strcmp(files.items[i].extension, extension) == 0)
            return &files.items[i];
    return NULL;
}

bool disk_basic_is_spare(const Disk *disk, int number)
{
    int track = number / DISK_BASIC_SECTORS, sector = 1 + number % DISK_BASIC_SECTORS;
    if (track == DIRECTORY_TRACK)
        return sector < TABLE_SECTOR || sector >= DIRECTORY_SECTOR + SLOTS / SLOTS_PER_SECTOR;
    int granule = number / GRANULE_SECTORS - 2 * (track > DIRECTORY_TRACK);
    return granule < granule_count(disk) && table_of(disk)[granule] == FREE;
}

static int sectors_used(const Disk *disk, int granule)
{
    int link = table_of(disk)[granule];
    return ends_chain(link) ? link - LAST_GRANULE : GRANULE_SECTORS;
}

/* Adds a file's granules to `chain`. */
static const char *follow_chain(const Disk *disk, const DiskFile *file, IntVector *chain)
{
    int count = granule_count(disk), granule = file->first_granule;
    for (int length = 0; length < count && granule < count; length++) {
        if (sectors_used(disk, granule) &&
            !sector_of(disk, granule, sectors_used(disk, granule) - 1))
            return arena_printf(disk->arena, "the disk is cut short: it ends before %s.%s does",
                                file->name, file->extension);
        PUSH(disk->arena, chain, granule);
        granule = table_of(disk)[granule];
        if (ends_chain(granule))
            return NULL;
    }
    return arena_printf(disk->arena, "the disk is damaged: %s.%s's chain of granules has no end",
                        file->name, file->extension);
}

const char *disk_basic_damage(const Disk *disk)
{
    for (int granule = 0; granule < USUAL_GRANULES; granule++) {
        int link = table_of(disk)[granule];
        if (link == granule || (link >= granule_count(disk) && !ends_chain(link) && link != FREE))
            return "the disk is damaged, or was not formatted by Disk BASIC: its table of "
                   "granules makes no sense";
    }
    DiskFileVector files = disk_basic_files(disk);
    const DiskFile *owners[LAST_GRANULE] = {0};
    EACH(i, &files) {
        const DiskFile *file = &files.items[i];
        IntVector chain = {0};
        const char *problem = follow_chain(disk, file, &chain);
        if (problem)
            return problem;
        EACH(j, &chain) {
            const DiskFile **owner = &owners[chain.items[j]];
            if (*owner)
                return arena_printf(
                    disk->arena, "the disk is damaged: %s.%s and %s.%s share a granule",
                    (*owner)->name, (*owner)->extension, file->name, file->extension);
            *owner = file;
        }
    }
    return NULL;
}

const char *disk_basic_read(const Disk *disk, const DiskFile *file, Buffer *contents)
{
    IntVector chain = {0};
    const char *problem = follow_chain(disk, file, &chain);
    EACH(i, &chain)
        for (int index = 0; index < sectors_used(disk, chain.items[i]); index++)
            buffer_add(contents, sector_of(disk, chain.items[i], index), SECTOR_SIZE);
    return problem;
}

/* The sectors are blanked, so that a disk does not depend on what was built on it before. */
void disk_basic_remove(Disk *disk, const DiskFile *file)
{
    IntVector chain = {0};
    follow_chain(disk, file, &chain);
    EACH(i, &chain) {
        for (int index = 0; index < sectors_used(disk, chain.items[i]); index++)
            memset(sector_of(disk, chain.items[i], index), DISK_BASIC_BLANK, SECTOR_SIZE);
        table_of(disk)[chain.items[i]] = FREE;
    }
    *slot_at(disk, file->slot)->name = DELETED;
}

/* Tandy's BASIC reads only 35 tracks, and what follows them in the file may be another disk. So the
 * rest is used only where a file shows that it belongs to this one. */
static IntVector free_granules(const Disk *disk)
{
    DiskFileVector files = disk_basic_files(disk);
    IntVector used = {0}, free = {0};
    int count = USUAL_GRANULES;
    EACH(i, &files)
        follow_chain(disk, &files.items[i], &used);
    EACH(i, &used)
        if (used.items[i] >= USUAL_GRANULES)
            count = granule_count(disk);
    for (int granule = 0; granule < count; granule++)
        if (table_of(disk)[granule] == FREE)
            PUSH(disk->arena, &free, granule);
    return free;
}

/* Returns NULL if the directory is full. */
static DirectorySlot *take_slot(Disk *disk)
{
    for (int index = 0; index < SLOTS; index++) {
        DirectorySlot *slot = slot_at(disk, index);
        if (*slot->name == NEVER_USED && index + 1 < SLOTS)
            *slot_at(disk, index + 1)->name = NEVER_USED; /* whatever lay behind the end */
        if (*slot->name == NEVER_USED || *slot->name == DELETED)
            return slot;
    }
    return NULL;
}

const char *disk_basic_add(Disk *disk, DiskFile file, const void *bytes, size_t size)
{
    assert(disk_tracks(disk) >= DISK_BASIC_TRACKS);
    int sectors = (int)((size + SECTOR_SIZE - 1) / SECTOR_SIZE);
    int needed = larger(sectors - 1, 0) / GRANULE_SECTORS + 1;
    size_t last_size = size - (size_t)larger(sectors - 1, 0) * SECTOR_SIZE;
    IntVector free = free_granules(disk);
    if (free.count < needed)
        return arena_printf(disk->arena, "the disk is full: %s.%s needs %d granules, with %d free",
                            file.name, file.extension, needed, free.count);
    DirectorySlot *slot = take_slot(disk);
    if (!slot)
        return "the disk's directory is full";
    *slot = (DirectorySlot){.type = file.type,
                            .ascii_flag = file.is_text ? FLAG_SET : FLAG_CLEAR,
                            .first_granule = free.items[0],
                            .last_sector_size = {last_size >> 8, last_size & 0xFF}};
    pad_name(slot->name, sizeof slot->name, file.name, ' ');
    pad_name(slot->extension, sizeof slot->extension, file.extension, ' ');
    table_of(disk)[free.items[0]] = LAST_GRANULE; /* as an empty file has it */
    for (int sector = 0; sector < sectors; sector++) {
        int granule = free.items[sector / GRANULE_SECTORS], index = sector % GRANULE_SECTORS;
        size_t done = (size_t)sector * SECTOR_SIZE;
        memcpy(sector_of(disk, granule, index), (const uint8_t *)bytes + done,
               smaller_size(size - done, SECTOR_SIZE));
        if (sector + 1 == sectors)
            table_of(disk)[granule] = LAST_GRANULE + index + 1;
        else
            table_of(disk)[granule] = free.items[(sector + 1) / GRANULE_SECTORS];
    }
    return NULL;
}
