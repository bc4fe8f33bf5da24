/* Changing a DragonDOS disk. disk/stored.h has the rules.
 *
 * A sector of the directory is written to its own track and then to the copy's. A file's further
 * entries are never changed: new ones are written before the first entry leads to them. */
#include <stdint.h>
#include <string.h>

#include "disk/dragon/layout.h"
#include "disk/stored.h"

enum { BITMAP_SIZE = BITMAP_SECTORS / 8, MOST_SECTORS = 2 * BITMAP_SECTORS };
enum { DELETED = IS_FREE | IS_FURTHER };
/* How many sectors are set aside for a stream at a time, to spare it visits to the bitmap. */
enum { PORTION = 32 };

typedef struct {
    unsigned char flags;
    union {
        struct {
            char name[NAME_LENGTH];
            SectorRun runs[FIRST_RUNS];
        };
        SectorRun further_runs[FURTHER_RUNS];
    };
    unsigned char last;
} Entry;

_Static_assert(sizeof(Entry) == ENTRY_SIZE, "open.s has the same layout");

static unsigned char bitmap[2 * BITMAP_SIZE];
static unsigned total; /* of the disk's sectors */
static unsigned char track_sectors, loaded;

static void load(unsigned char sector)
{
    loaded = sector;
    __load_work(SECTOR_PLACE(DIRECTORY_TRACK, sector));
}

static void save(void)
{
    __save_work(SECTOR_PLACE(DIRECTORY_TRACK, loaded));
    __save_work(SECTOR_PLACE(COPY_TRACK, loaded));
}

static Entry *load_entry(unsigned char slot)
{
    unsigned char sector = FIRST_DIRECTORY_SECTOR;
    for (; slot >= SECTOR_SLOTS; slot -= SECTOR_SLOTS)
        sector++;
    load(sector);
    return (Entry *)__work_sector + slot;
}

/* The bitmap */

static void load_bitmap(void)
{
    load(1);
    memcpy(bitmap, __work_sector, BITMAP_SIZE);
    track_sectors = __work_sector[GEOMETRY + 1];
    total = __work_sector[GEOMETRY] * track_sectors;
    if (total > MOST_SECTORS ||
        (track_sectors != SIDE_SECTORS && track_sectors != 2 * SIDE_SECTORS))
        __fail_with(EIO);
    if (__disk_fault)
        total = 0;
    if (total > BITMAP_SECTORS) {
        load(2);
        memcpy(bitmap + BITMAP_SIZE, __work_sector, BITMAP_SIZE);
    }
}

static void save_half(unsigned char sector, const unsigned char *half)
{
    load(sector);
    memcpy(__work_sector, half, BITMAP_SIZE);
    save();
}

static void save_bitmap(void)
{
    if (total > BITMAP_SECTORS)
        save_half(2, bitmap + BITMAP_SIZE);
    save_half(1, bitmap);
}

static unsigned char bit_of(unsigned number)
{
    return (unsigned char)(1 << number % 8);
}

static bool is_free(unsigned number)
{
    return number < total && bitmap[number / 8] & bit_of(number);
}

/* Returns whether the disk has all of the sectors, and each was the other way before. */
static bool mark_runs(const SectorRun *run, unsigned char count, bool as_free)
{
    bool is_sound = true;
    for (; count; count--, run++) {
        for (unsigned number = run->first; number != run->first + run->count; number++) {
            if (number < total && is_free(number) != as_free)
                bitmap[number / 8] ^= bit_of(number);
            else
                is_sound = false;
        }
    }
    return is_sound;
}

static void mark_file(const DiskFile *file, bool as_free)
{
    mark_runs(file->runs, file->count, as_free);
}

/* The check frees each sector in our copy of the bitmap as it is met, so a second meeting shows. */

static void check_runs(const SectorRun *runs, unsigned char count)
{
    if (!mark_runs(runs, count, true))
        __fail_with(EIO);
}

static void check_file(const Entry *entry)
{
    check_runs(entry->runs, FIRST_RUNS);
    for (unsigned char left = SLOTS; entry->flags & GOES_ON && !__disk_fault;) {
        if (!--left || entry->last >= SLOTS)
            __fail_with(EIO);
        entry = load_entry(entry->last);
        if ((entry->flags & (DELETED | ENDS_DIRECTORY)) != IS_FURTHER)
            __fail_with(EIO);
        check_runs(entry->further_runs, FURTHER_RUNS);
    }
}

static void check_track(unsigned char track)
{
    check_runs(&(SectorRun){track * track_sectors, SIDE_SECTORS}, 1);
}

void __check_disk(void)
{
    load_bitmap();
    check_track(DIRECTORY_TRACK);
    check_track(COPY_TRACK);
    for (unsigned char slot = 0; slot < SLOTS && !__disk_fault; slot++) {
        const Entry *entry = load_entry(slot);
        if (entry->flags & ENDS_DIRECTORY)
            break;
        if (slot == __old_file.slot && entry->flags & IS_PROTECTED)
            __fail_with(EACCES);
        if (!(entry->flags & DELETED))
            check_file(entry);
    }
    __save_work(SECTOR_PLACE(COPY_TRACK, loaded)); /* which shows if the disk is protected */
}

/* Room */

/* Returns whether it grew. */
static bool lengthen(SectorRun *run)
{
    unsigned char left = PORTION;
    for (; left && run->count != UINT8_MAX && is_free(run->first + run->count); left--)
        run->count++;
    return left != PORTION;
}

/* A file can have only so many runs, so a new one is the longest there is. */
void __add_room(DiskFile *file)
{
    load_bitmap();
    if (__disk_fault)
        return;
    for (const FILE *stream = &__first_stream; stream; stream = stream->next)
        if (holds_room(stream))
            mark_file(&stream->file, false);
    SectorRun *added = file->runs + file->count;
    if (file->count && lengthen(added - 1))
        return;
    if (file->count == MOST_RUNS) {
        __disk_fault = EFBIG;
        return;
    }
    added->count = 0;
    for (SectorRun run = {0}; run.first < total && added->count != PORTION; run.first++) {
        run.count = 0;
        lengthen(&run);
        if (run.count > added->count)
            *added = run;
        run.first += run.count;
    }
    if (added->count)
        file->count++;
    else
        __disk_fault = ENOSPC;
}

static void drop_unused_room(DiskFile *file)
{
    const Position *size = (const Position *)&file->size;
    unsigned left = size->sector + (size->offset != 0);
    file->count = 0;
    for (SectorRun *run = file->runs; left; left -= run++->count) {
        if (run->count > left)
            run->count = (unsigned char)left;
        file->count++;
    }
}

/* Entries */

/* Returns the last of so many. */
static unsigned char find_free_slots(unsigned char count)
{
    for (unsigned char slot = 0; slot < SLOTS; slot++)
        if (load_entry(slot)->flags & (IS_FREE | ENDS_DIRECTORY) && !--count)
            return slot;
    __fail_with(ENOSPC);
    return 0;
}

unsigned char __free_slot(void)
{
    return find_free_slots(1);
}

static void check_free_slots(const DiskFile *file)
{
    unsigned char needed = __old_file.slot == NO_SLOT;
    for (unsigned char listed = FIRST_RUNS; listed < file->count; listed += FURTHER_RUNS)
        needed++;
    if (needed)
        find_free_slots(needed);
}

static void set_name(Entry *entry, const char *name)
{
    for (unsigned char i = 0; i < NAME_LENGTH; i++)
        entry->name[i] = name[i] == ' ' ? 0 : name[i];
}

/* Frees the further entries that follow a first one, which is no longer on the disk. */
static void free_entries(const Entry *entry)
{
    bool goes_on = entry->flags & GOES_ON;
    while (goes_on && !__disk_fault) {
        Entry *further = load_entry(entry->last);
        goes_on = further->flags & GOES_ON;
        further->flags = DELETED;
        save();
        entry = further;
    }
}

static void replace_entry(unsigned char slot, const Entry *new)
{
    Entry *entry = load_entry(slot);
    Entry old = *entry;
    *entry = *new;
    save();
    if (slot == __old_file.slot)
        free_entries(&old);
}

/* From the last to the first, so that each can name the one after it. */
static void write_entries(const DiskFile *file, const char *name)
{
    unsigned char end = file->count, start = FIRST_RUNS;
    Entry entry = {.last = (unsigned char)file->size};
    while (start + FURTHER_RUNS < end)
        start += FURTHER_RUNS;
    for (; end > FIRST_RUNS; end = start, start -= FURTHER_RUNS) {
        entry.flags |= IS_FURTHER;
        memcpy(entry.further_runs, file->runs + start, (end - start) * sizeof(SectorRun));
        unsigned char slot = __free_slot();
        replace_entry(slot, &entry);
        entry = (Entry){.flags = GOES_ON, .last = slot};
    }
    set_name(&entry, name);
    memcpy(entry.runs, file->runs, end * sizeof(SectorRun));
    replace_entry(__old_file.slot == NO_SLOT ? __free_slot() : __old_file.slot, &entry);
}

/* The old file's runs are either the start of the new one's or apart from them. */
void __replace_file(DiskFile *file, const char *name)
{
    drop_unused_room(file);
    check_free_slots(file);
    load_bitmap();
    mark_file(file, false);
    save_bitmap();
    write_entries(file, name);
    if (!__old_file.count || (file->count && file->runs->first == __old_file.runs->first))
        return;
    mark_file(&__old_file, true);
    save_bitmap();
}

void __remove_file(void)
{
    Entry entry = *load_entry(__old_file.slot);
    entry.flags = DELETED;
    replace_entry(__old_file.slot, &entry);
    load_bitmap();
    mark_file(&__old_file, true);
    save_bitmap();
}

void __rename_file(const char *name)
{
    set_name(load_entry(__old_file.slot), name);
    save();
}
