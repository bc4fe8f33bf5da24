/* A 5.25-inch drive, and the disk in it as a controller sees it: a ring of bytes on each track.
 *
 * Only the sectors' contents are kept. The rest of a track follows from the disk's shape, and is as
 * Disk BASIC's DSKINI lays it out in double density. Times are in microseconds. */
#ifndef EMU6809_CHIPS_FLOPPY_H
#define EMU6809_CHIPS_FLOPPY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { BYTE_TIME = 32, TRACK_BYTES = 6250, TURN_TIME = BYTE_TIME * TRACK_BYTES };
enum { MOST_TRACKS = 84, LARGEST_SECTOR = 1024 };

/* A sector's ID follows its mark, and its data come so many bytes after the ID's end. */
enum { ID_TRACK, ID_SIDE, ID_SECTOR, ID_SIZE_CODE, ID_FIELDS, CRC_BYTES = 2 };
enum { ID_BYTES = ID_FIELDS + CRC_BYTES, ID_TO_DATA = 38 };
enum { MARK_ID = 0xFE, MARK_DATA = 0xFB };

/* The contents are by track, then side, then sector. No disk is one of no tracks. */
typedef struct {
    int tracks, sides, sectors, sector_size, first_sector;
    bool is_protected;
} FloppyShape;

typedef struct {
    FloppyShape shape;
    int interleave; /* how many places on from a sector the next one lies */
    int head_track;
    bool has_motor_on;
    uint64_t stopped_at, at_speed_at;
} FloppyDrive;

/* What a controller has at the end of its cable. */
typedef struct {
    FloppyDrive *drive; /* NULL if none is selected */
    const uint8_t *contents;
    int side;
    bool is_single_density; /* in which nothing can be read */
} FloppyCable;

size_t floppy_size(const FloppyShape *shape);
bool floppy_fits_a_turn(const FloppyShape *shape);

/* Where a sector is in the contents, or -1. */
long floppy_offset(const FloppyShape *shape, int track, int side, int sector);

void floppy_set_motor(FloppyDrive *drive, bool is_on, uint64_t now);
void floppy_step(FloppyDrive *drive, int direction);

/* Whether the disk turns, or soon will. The index hole passes at each multiple of TURN_TIME. */
bool floppy_turns(const FloppyCable *cable);
bool floppy_is_at_index(const FloppyCable *cable, uint64_t now);

/* The rest is for a disk that turns. A position counts the bytes since time 0. */

/* The first position from `now` on at which an index pulse begins. */
uint64_t floppy_next_index(const FloppyCable *cable, uint64_t now);
/* The same for the start of an ID that can be read whole; or an index pulse, if that is sooner. */
uint64_t floppy_next_mark(const FloppyCable *cable, uint64_t now);

/* What is at a position of the track that is under the head. This is for any cable. */
uint8_t floppy_byte(const FloppyCable *cable, uint64_t position);

#endif
