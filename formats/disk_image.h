/* A floppy disk as a file: a header, if any, and then the sectors of each track in the order of
 * their numbers, the sides of a track one after the other. It knows no file system.
 *
 * A Disk holds a copy of the whole file, header included, so saving `file` changes only the sectors
 * that were written. The file may end before the disk does. */
#ifndef FORMATS_DISK_IMAGE_H
#define FORMATS_DISK_IMAGE_H

#include <stdint.h>

#include "support/buffer.h"

typedef struct {
    Arena *arena;
    Buffer file;
    size_t header_size;
    int sides, sectors, sector_size, first_sector; /* `sectors` on one side of a track */
} Disk;

/* A disk without a header or any track yet: one side, and sectors 1 to 18 of 256 bytes. */
Disk disk_new(Arena *arena);
/* The same after a VDK header, which says that it has so many tracks. */
Disk disk_new_vdk(Arena *arena, int tracks);

/* Takes a file with a JVC header, a VDK header or none. Returns what is wrong with it, or NULL. */
const char *disk_decode(Arena *arena, const uint8_t *bytes, size_t size, Disk *disk);

/* Whether its header says that it is not to be written. */
bool disk_is_protected(const Disk *disk);

/* How many tracks the file holds in full. */
int disk_tracks(const Disk *disk);

/* Makes the file hold at least so many tracks. That may move the sectors. */
void disk_extend(Disk *disk, int tracks, uint8_t filling);

/* A sector's bytes, or NULL if the disk or the file has no such sector. */
uint8_t *disk_sector(const Disk *disk, int track, int side, int sector);

#endif
