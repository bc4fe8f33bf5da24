/* DragonDOS's file system.
 *
 * Sectors are numbered from 0 across the disk, and a file is a list of runs of them. Track 20 holds
 * a bitmap of the free sectors and the directory, and track 16 a copy. Everything here needs a disk
 * that dragon_dos_can_use, and what changes a disk needs one without damage. A function that can
 * fail returns what is wrong, or NULL. */
#ifndef FORMATS_DRAGON_DOS_H
#define FORMATS_DRAGON_DOS_H

#include <stdbool.h>

#include "formats/disk_image.h"
#include "support/vector.h"

typedef struct {
    const char *name, *extension; /* without their padding */
    bool is_protected;
    int slot; /* the first of those that it has in the directory */
} DragonFile;

typedef VECTOR(DragonFile) DragonFileVector;

/* An empty disk of 40 tracks and one side, with a VDK header. */
Disk dragon_dos_format(Arena *arena);

/* Whether the disk has a directory that says what its own size is. */
bool dragon_dos_can_use(const Disk *disk);
/* Checks that each file is whole, and has sectors of its own that are not marked as free. */
const char *dragon_dos_damage(const Disk *disk);

/* In the order of the directory. */
DragonFileVector dragon_dos_files(const Disk *disk);
/* Whether neither a file nor the directory has a sector. */
bool dragon_dos_is_spare(const Disk *disk, int number);
/* Adds whole sectors to `contents`. */
const char *dragon_dos_read(const Disk *disk, const DragonFile *file, Buffer *contents);
/* How many bytes of the last are in use, in a file that can be read. */
size_t dragon_dos_last_sector_size(const Disk *disk, const DragonFile *file);

/* Removes any file of that name. A failure of either may leave the disk half changed. */
const char *dragon_dos_remove(Disk *disk, const char *name, const char *extension);
/* The name is new to the disk. */
const char *dragon_dos_add(Disk *disk, const char *name, const char *extension, const void *bytes,
                           size_t size);

#endif
