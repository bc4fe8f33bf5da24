/* A disk's files, whichever file system it has. What can fail returns what is wrong, or NULL. */
#ifndef FORMATS_VOLUME_H
#define FORMATS_VOLUME_H

#include <stdbool.h>

#include "formats/disk_image.h"
#include "support/vector.h"
#include "target/machine.h"

typedef struct {
    Disk disk;
    bool is_dragon_dos;
} Volume;

typedef struct {
    const char *name, *extension; /* which fit a directory */
    int type;                     /* this and the next are Disk BASIC's marks */
    bool is_text;
    const uint8_t *bytes;
    size_t size;
} VolumeFile;

typedef VECTOR(VolumeFile) VolumeFileVector;

/* An empty disk for a machine that has disks. */
Volume volume_new(Arena *arena, const Machine *machine);
Volume volume_copy(Arena *arena, const Volume *volume);

/* Those that can be read, however damaged the disk is. */
VolumeFileVector volume_files(const Volume *volume);

/* Whether neither a file nor the directory has the sector that is so far into the disk's image. */
bool volume_is_spare(const Volume *volume, size_t offset);

/* These need a disk without damage. The first removes any file of that name; for the second there
 * is none. A failure may leave the disk half changed. */
const char *volume_remove(Volume *volume, const VolumeFile *file);
const char *volume_add(Volume *volume, const VolumeFile *file);

#endif
