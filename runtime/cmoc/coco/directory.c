/* Finding a file on a disk, and reading the whole of it. */
#include "cmoc/coco/directory.h"

static bool is_named(const DirectoryEntry *entry, const char *name)
{
    for (byte i = 0; i < NAME_LENGTH; i++)
        if (entry->name[i] != name[i])
            return false;
    return true;
}

FileStatus __find_file(DirectoryEntry *found, byte drive, const char *name, byte *spare)
{
    for (byte sector = FIRST_DIRECTORY_SECTOR;
         sector < FIRST_DIRECTORY_SECTOR + SLOTS / SECTOR_SLOTS; sector++) {
        if (!read_sector(spare, drive, DIRECTORY_TRACK, sector))
            return BAD_DIRECTORY;
        for (const byte *entry = spare; entry != spare + SECTOR_SIZE; entry += ENTRY_SIZE) {
            if (*entry == NEVER_USED)
                return NO_SUCH_FILE;
            if (is_named((const DirectoryEntry *)entry, name)) {
                *found = *(const DirectoryEntry *)entry;
                return FILE_FOUND;
            }
        }
    }
    return NO_SUCH_FILE;
}

static bool is_sound(const DirectoryEntry *entry)
{
    return entry->first_granule < MAX_NUM_GRANULES && entry->last_sector_bytes <= SECTOR_SIZE;
}

static FileStatus read_file(byte *to, byte drive, const char *name, byte *fat, size_t *size)
{
    DirectoryEntry entry;
    FileStatus status = __find_file(&entry, drive, name, fat);
    if (status != FILE_FOUND)
        return status;
    if (!is_sound(&entry))
        return BAD_DIRECTORY;
    if (!read_sector(fat, drive, DIRECTORY_TRACK, FAT_SECTOR))
        return BAD_FAT;
    size_t total = 0;
    for (byte granule = entry.first_granule; granule < LAST_GRANULE;) {
        byte link = fat[granule], sector = sectors_before(granule);
        if (!is_link(link))
            return BAD_FAT;
        fat[granule] = MAX_NUM_GRANULES; /* which ends a chain that comes round to it again */
        int left = (int)granule_bytes(link, entry.last_sector_bytes);
        for (total += (size_t)left; left > 0; left -= SECTOR_SIZE, to += SECTOR_SIZE)
            if (!read_sector(to, drive, track_of(granule), ++sector))
                return BAD_SECTOR;
        granule = link;
    }
    if (size)
        *size = total;
    return FILE_FOUND;
}

byte readDECBFileWithDECB(void *to, byte drive, const char *name, byte *spare, size_t *size)
{
    return read_file(to, drive, name, spare, size);
}

byte readDECBFile(void *to, byte drive, const char *name, byte *spare, size_t *size)
{
    FileStatus status = read_file(to, drive, name, spare, size);
    disableInterrupts();
    return status;
}
