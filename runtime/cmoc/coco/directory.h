/* What CMOC's file calls share. They take the disk's layout from stdio's files, but not their code:
 * they go through DSKCON, and their callers own the FAT and the directory's entries. */
#ifndef CMOC_COCO_DIRECTORY_H
#define CMOC_COCO_DIRECTORY_H

#include <disk.h>

#include "cmoc/coco/machine.h"
#include "disk/basic/layout.h"
#include "disk/file.h"
#include "disk/sector.h"

enum { DRIVES = 4, TRACKS = 35 };

/* What DSKCON works on. */
typedef struct {
    byte operation, drive, track, sector;
    byte *buffer;
} SectorRequest;

/* Returns DSKCON's status, which is 0 for success. */
byte __disk_sector(const SectorRequest *request);

static inline bool read_sector(byte *buffer, byte drive, byte track, byte sector)
{
    return !__disk_sector(&(SectorRequest){DSKCON_READ, drive, track, sector, buffer});
}

/* These results are also those of readDECBFile. */
typedef enum { FILE_FOUND, BAD_DIRECTORY, NO_SUCH_FILE, BAD_FAT, BAD_SECTOR } FileStatus;

/* `name` is padded, and `spare` has room for a sector. */
FileStatus __find_file(DirectoryEntry *found, byte drive, const char *name, byte *spare);

static inline byte track_of(byte granule)
{
    byte track = granule / 2;
    return track < DIRECTORY_TRACK ? track : track + 1;
}

static inline byte sectors_before(byte granule)
{
    return granule % 2 ? GRANULE_SECTORS : 0;
}

/* `link` is what the FAT says of the granule. */
static inline word granule_bytes(byte link, word last_sector_bytes)
{
    if (link < LAST_GRANULE)
        return GRANULE_SIZE;
    byte sectors = link - LAST_GRANULE;
    return sectors ? (sectors - 1) * SECTOR_SIZE + last_sector_bytes : 0;
}

static inline bool is_link(byte link)
{
    return link < MAX_NUM_GRANULES || (byte)(link - LAST_GRANULE) <= GRANULE_SECTORS;
}

#endif
