/* The bitmap and the directory, laid out as DragonDOS has them. */
#include "formats/dragon_dos.h"

#include <assert.h>
#include <string.h>

#include "formats/codecs.h"
#include "support/number.h"

enum { SECTOR_SIZE = 256, SIDE_SECTORS = 18, USUAL_TRACKS = 40, BLANK = 0xE5 };
enum { DIRECTORY_TRACK = 20, COPY_TRACK = 16, FIRST_DIRECTORY_SECTOR = 3 };

/* Each of the first two sectors has the bits of so many sectors. The first ends with the number of
 * tracks and that of the sectors in each, and then with their complements. */
enum { BITMAP_SECTORS = 1440, MOST_SECTORS = 2 * BITMAP_SECTORS };
enum { TRACKS_AT = 0xFC, TRACK_SECTORS_AT = 0xFD, TO_COMPLEMENT = 2 };

enum { SLOTS_PER_SECTOR = 10, SLOTS = 16 * SLOTS_PER_SECTOR, FIRST_RUNS = 4, FURTHER_RUNS = 7 };

enum {
    IS_FURTHER = 0x01, /* not the first slot of its file */
    IS_PROTECTED = 0x02,
    ENDS_DIRECTORY = 0x08,
    GOES_ON = 0x20,
    IS_FREE = 0x80,
    DELETED = IS_FREE | IS_FURTHER,
    NEVER_USED = DELETED | ENDS_DIRECTORY,
};

typedef struct {
    uint8_t first[2], count;
} SectorRun;

typedef struct {
    uint8_t flags;
    union {
        struct {
            uint8_t name[NAME_LENGTH], extension[EXTENSION_LENGTH];
            SectorRun runs[FIRST_RUNS];
        };
        SectorRun further_runs[FURTHER_RUNS];
    };
    uint8_t last; /* the next slot if it GOES_ON, or else the size of the last sector */
} DragonSlot;

static_assert(sizeof(DragonSlot) == 25, "a slot has no padding");

/* Where a file is. */
typedef struct {
    IntVector slots, sectors;
} Whereabouts;

static uint8_t *directory_sector(const Disk *disk, int sector)
{
    return disk_sector(disk, DIRECTORY_TRACK, 0, sector);
}

static int track_sectors(const Disk *disk)
{
    return directory_sector(disk, 1)[TRACK_SECTORS_AT];
}

static int sector_count(const Disk *disk)
{
    return directory_sector(disk, 1)[TRACKS_AT] * track_sectors(disk);
}

/* NULL if the file ends before it. */
static uint8_t *sector_numbered(const Disk *disk, int number)
{
    int in_track = number % track_sectors(disk);
    return disk_sector(disk, number / track_sectors(disk), in_track / SIDE_SECTORS,
                       1 + in_track % SIDE_SECTORS);
}

static bool is_in_track(const Disk *disk, int number, int track)
{
    int first = track * track_sectors(disk);
    return number >= first && number < first + SIDE_SECTORS;
}

static bool is_directory_or_copy(const Disk *disk, int number)
{
    return is_in_track(disk, number, DIRECTORY_TRACK) || is_in_track(disk, number, COPY_TRACK);
}

static uint8_t *bitmap_byte(const Disk *disk, int number)
{
    assert(number >= 0 && number < MOST_SECTORS);
    return directory_sector(disk, 1 + number / BITMAP_SECTORS) + number % BITMAP_SECTORS / 8;
}

static bool is_free(const Disk *disk, int number)
{
    return *bitmap_byte(disk, number) >> number % 8 & 1;
}

static void toggle_free(Disk *disk, int number)
{
    *bitmap_byte(disk, number) ^= 1 << number % 8;
}

static DragonSlot *slot_at(const Disk *disk, int index)
{
    assert(index >= 0 && index < SLOTS);
    uint8_t *sector = directory_sector(disk, FIRST_DIRECTORY_SECTOR + index / SLOTS_PER_SECTOR);
    return (DragonSlot *)sector + index % SLOTS_PER_SECTOR;
}

static int run_count(const DragonSlot *slot)
{
    return slot->flags & IS_FURTHER ? FURTHER_RUNS : FIRST_RUNS;
}

static SectorRun *runs_of(DragonSlot *slot)
{
    return slot->flags & IS_FURTHER ? slot->further_runs : slot->runs;
}

static void copy_directory(Disk *disk)
{
    for (int sector = 1; sector <= SIDE_SECTORS; sector++)
        memcpy(disk_sector(disk, COPY_TRACK, 0, sector), directory_sector(disk, sector),
               SECTOR_SIZE);
}

Disk dragon_dos_format(Arena *arena)
{
    Disk disk = disk_new_vdk(arena, USUAL_TRACKS);
    disk_extend(&disk, USUAL_TRACKS, BLANK);
    for (int sector = 1; sector <= SIDE_SECTORS; sector++)
        memset(directory_sector(&disk, sector), 0, SECTOR_SIZE);
    const uint8_t size[] = {USUAL_TRACKS, SIDE_SECTORS, 0xFF - USUAL_TRACKS, 0xFF - SIDE_SECTORS};
    memcpy(directory_sector(&disk, 1) + TRACKS_AT, size, sizeof size);
    for (int number = 0; number < sector_count(&disk); number++)
        if (!is_directory_or_copy(&disk, number))
            toggle_free(&disk, number);
    for (int index = 0; index < SLOTS; index++)
        slot_at(&disk, index)->flags = NEVER_USED;
    copy_directory(&disk);
    return disk;
}

bool dragon_dos_can_use(const Disk *disk)
{
    const uint8_t *first = directory_sector(disk, 1);
    if (disk->sector_size != SECTOR_SIZE || !first || !directory_sector(disk, SIDE_SECTORS))
        return false;
    for (int at = TRACKS_AT; at <= TRACK_SECTORS_AT; at++)
        if (first[at] + first[at + TO_COMPLEMENT] != 0xFF)
            return false;
    bool has_its_sides =
        track_sectors(disk) == SIDE_SECTORS || track_sectors(disk) == disk->sides * SIDE_SECTORS;
    return has_its_sides && first[TRACKS_AT] > DIRECTORY_TRACK &&
           sector_count(disk) <= MOST_SECTORS;
}

DragonFileVector dragon_dos_files(const Disk *disk)
{
    DragonFileVector files = {0};
    for (int index = 0; index < SLOTS && !(slot_at(disk, index)->flags & ENDS_DIRECTORY); index++) {
        const DragonSlot *slot = slot_at(disk, index);
        if (!(slot->flags & DELETED))
            PUSH(
                disk->arena, &files,
                (DragonFile){unpadded_name(disk->arena, slot->name, sizeof slot->name, 0),
                             unpadded_name(disk->arena, slot->extension, sizeof slot->extension, 0),
                             slot->flags & IS_PROTECTED, index});
    }
    return files;
}

static const char *damage_to(const Disk *disk, const DragonFile *file, const char *fault)
{
    return arena_printf(disk->arena, "the disk is damaged: %s.%s %s", file->name, file->extension,
                        fault);
}

/* Returns whether the disk has them all. */
static bool add_sectors(const Disk *disk, DragonSlot *slot, IntVector *sectors)
{
    for (const SectorRun *run = runs_of(slot); run < runs_of(slot) + run_count(slot); run++) {
        int first = (int)big_endian(run->first, sizeof run->first);
        for (int number = first; number < first + run->count; number++) {
            if (number >= sector_count(disk) || !sector_numbered(disk, number))
                return false;
            PUSH(disk->arena, sectors, number);
        }
    }
    return true;
}

static const char *find_whereabouts(const Disk *disk, const DragonFile *file, Whereabouts *found)
{
    for (int index = file->slot; found->sectors.count <= MOST_SECTORS;) {
        DragonSlot *slot = slot_at(disk, index);
        PUSH(disk->arena, &found->slots, index);
        if (!add_sectors(disk, slot, &found->sectors))
            return damage_to(disk, file, "goes on past its end");
        if (!(slot->flags & GOES_ON))
            return NULL;
        index = slot->last;
        if (index >= SLOTS || found->slots.count == SLOTS ||
            (slot_at(disk, index)->flags & NEVER_USED) != IS_FURTHER)
            break;
    }
    return damage_to(disk, file, "has a broken chain of entries");
}

const char *dragon_dos_damage(const Disk *disk)
{
    DragonFileVector files = dragon_dos_files(disk);
    bool is_taken[MOST_SECTORS] = {0};
    EACH(i, &files) {
        Whereabouts where = {0};
        const char *problem = find_whereabouts(disk, &files.items[i], &where);
        if (problem)
            return problem;
        EACH(j, &where.sectors) {
            int number = where.sectors.items[j];
            if (is_taken[number] || is_free(disk, number) || is_directory_or_copy(disk, number))
                return damage_to(disk, &files.items[i], "has a sector that is not its own");
            is_taken[number] = true;
        }
    }
    return NULL;
}

const char *dragon_dos_read(const Disk *disk, const DragonFile *file, Buffer *contents)
{
    Whereabouts where = {0};
    const char *problem = find_whereabouts(disk, file, &where);
    EACH(i, &where.sectors)
        buffer_add(contents, sector_numbered(disk, where.sectors.items[i]), SECTOR_SIZE);
    return problem;
}

size_t dragon_dos_last_sector_size(const Disk *disk, const DragonFile *file)
{
    Whereabouts where = {0};
    find_whereabouts(disk, file, &where);
    size_t size = slot_at(disk, where.slots.items[where.slots.count - 1])->last;
    return size ? size : SECTOR_SIZE;
}

/* The sectors are blanked, so that a disk does not depend on what was built on it before. */
static void remove_file(Disk *disk, const DragonFile *file)
{
    Whereabouts where = {0};
    find_whereabouts(disk, file, &where);
    EACH(i, &where.sectors) {
        memset(sector_numbered(disk, where.sectors.items[i]), BLANK, SECTOR_SIZE);
        toggle_free(disk, where.sectors.items[i]);
    }
    EACH(i, &where.slots)
        *slot_at(disk, where.slots.items[i]) = (DragonSlot){.flags = DELETED};
}

bool dragon_dos_is_spare(const Disk *disk, int number)
{
    return is_free(disk, number) && !is_directory_or_copy(disk, number);
}

static IntVector free_sectors(const Disk *disk)
{
    IntVector free = {0};
    for (int number = 0; number < sector_count(disk); number++)
        if (dragon_dos_is_spare(disk, number))
            PUSH(disk->arena, &free, number);
    return free;
}

/* Returns its index, or -1 if the directory is full. */
static int take_slot(Disk *disk, uint8_t flags)
{
    for (int index = 0; index < SLOTS; index++) {
        DragonSlot *slot = slot_at(disk, index);
        if (slot->flags & ENDS_DIRECTORY && index + 1 < SLOTS)
            slot_at(disk, index + 1)->flags = NEVER_USED; /* whatever lay behind the end */
        if (slot->flags & (IS_FREE | ENDS_DIRECTORY)) {
            *slot = (DragonSlot){.flags = flags};
            return index;
        }
    }
    return -1;
}

/* Gives a slot as many of the sectors from `next` on as it can list. Returns the first that is
 * left. */
static int list_sectors(DragonSlot *slot, const IntVector *sectors, int next)
{
    SectorRun *end = runs_of(slot) + run_count(slot);
    for (SectorRun *run = runs_of(slot); run < end && next < sectors->count; run++) {
        int first = sectors->items[next];
        *run = (SectorRun){{first >> 8, first & 0xFF}, 0};
        for (; next < sectors->count && run->count < UINT8_MAX; next++, run->count++)
            if (sectors->items[next] != first + run->count)
                break;
    }
    return next;
}

/* Returns the file's first slot, still without a name; or NULL if the directory is full. */
static DragonSlot *enter_file(Disk *disk, const IntVector *sectors, size_t size)
{
    int first = take_slot(disk, 0), listed = 0;
    for (int index = first; index >= 0;) {
        DragonSlot *slot = slot_at(disk, index);
        listed = list_sectors(slot, sectors, listed);
        if (listed == sectors->count) {
            slot->last = size % SECTOR_SIZE;
            return slot_at(disk, first);
        }
        index = take_slot(disk, IS_FURTHER);
        slot->flags |= GOES_ON;
        slot->last = (uint8_t)index;
    }
    return NULL;
}

static void store_contents(Disk *disk, const IntVector *sectors, ByteSpan contents)
{
    EACH(i, sectors) {
        size_t done = (size_t)i * SECTOR_SIZE;
        memcpy(sector_numbered(disk, sectors->items[i]), contents.bytes + done,
               smaller_size(contents.size - done, SECTOR_SIZE));
        toggle_free(disk, sectors->items[i]);
    }
}

const char *dragon_dos_remove(Disk *disk, const char *name, const char *extension)
{
    DragonFileVector files = dragon_dos_files(disk);
    EACH(i, &files) {
        const DragonFile *file = &files.items[i];
        if (strcmp(file->name, name) != 0 || strcmp(file->extension, extension) != 0)
            continue;
        if (file->is_protected)
            return arena_printf(disk->arena, "the disk's %s.%s is protected", name, extension);
        remove_file(disk, file);
    }
    return NULL;
}

const char *dragon_dos_add(Disk *disk, const char *name, const char *extension, const void *bytes,
                           size_t size)
{
    disk_extend(disk, directory_sector(disk, 1)[TRACKS_AT], BLANK);
    IntVector sectors = free_sectors(disk);
    int needed = (int)((size + SECTOR_SIZE - 1) / SECTOR_SIZE);
    if (sectors.count < needed)
        return arena_printf(disk->arena, "the disk is full: %s.%s needs %d sectors, with %d free",
                            name, extension, needed, sectors.count);
    sectors.count = needed;
    DragonSlot *slot = enter_file(disk, &sectors, size);
    if (!slot)
        return "the disk's directory is full";
    pad_name(slot->name, sizeof slot->name, name, 0);
    pad_name(slot->extension, sizeof slot->extension, extension, 0);
    store_contents(disk, &sectors, (ByteSpan){bytes, size});
    copy_directory(disk);
    return NULL;
}
