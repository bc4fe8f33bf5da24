/* Disk BASIC's file system, on a disk's first side. The second is another drive to BASIC.
 *
 * Files are chains of granules, two to a track; track 17 holds the table of chains and the
 * directory. Everything here needs a disk that disk_basic_can_use, and what changes a disk needs
 * one without damage. A function that can fail returns what is wrong, or NULL. */
#ifndef FORMATS_DISK_BASIC_H
#define FORMATS_DISK_BASIC_H

#include <stdbool.h>

#include "formats/disk_image.h"
#include "support/vector.h"

enum {
    DISK_BASIC_TRACKS = 35,
    DISK_BASIC_SECTORS = 18,
    DISK_BASIC_SECTOR_SIZE = 256,
    DISK_BASIC_BLANK = 0xFF, /* a disk that holds nothing else is formatted and empty */
    DIRECTORY_TRACK = 17,
};

typedef struct {
    const char *name, *extension; /* without their padding */
    int type;
    bool is_text;

    /* Of a file that is on a disk: */
    int slot, first_granule;
    size_t last_sector_size;
} DiskFile;

typedef VECTOR(DiskFile) DiskFileVector;

/* Whether the disk has the sectors that BASIC asks for, at least as far as the directory. */
bool disk_basic_can_use(const Disk *disk);
/* Checks the table, and that each file has a whole chain of its own. */
const char *disk_basic_damage(const Disk *disk);

/* In the order of the directory. */
DiskFileVector disk_basic_files(const Disk *disk);
/* Returns NULL if there is no such file. */
const DiskFile *disk_basic_find(const Disk *disk, const char *name, const char *extension);

/* Whether neither a file nor the directory has a sector. `number` counts from 0, along the side. */
bool disk_basic_is_spare(const Disk *disk, int number);

/* Adds whole sectors to `contents`, since programs disagree on how to count the last. */
const char *disk_basic_read(const Disk *disk, const DiskFile *file, Buffer *contents);

void disk_basic_remove(Disk *disk, const DiskFile *file);
/* The file's name is new to the disk, which has its 35 tracks. */
const char *disk_basic_add(Disk *disk, DiskFile file, const void *bytes, size_t size);

#endif
