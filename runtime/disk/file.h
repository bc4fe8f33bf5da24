/* Finding a file on a disk, and reading its sectors: Disk BASIC's on a CoCo, DragonDOS's on a
 * Dragon.
 *
 * This is the core of stdio's files, and serves a loader without the rest. It has no variables, and
 * uses the drive in __disk_drive. A result is 0, or else a number from <errno.h>. */
#ifndef DISK_FILE_H
#define DISK_FILE_H

#define STEM_LENGTH 8
#define NAME_LENGTH 11

/* The layout of a DiskFile, for assembly. */
#define FILE_SIZE 0
#define FILE_SLOT 4
#define FILE_TRACK_SECTORS 5
#define FILE_COUNT 6
#define FILE_PIECES 7
#define FILE_BYTES 103

#define MOST_GRANULES 78 /* on 40 tracks */
#define MOST_RUNS 32

typedef struct {
    unsigned first; /* counted from 0 across the disk */
    unsigned char count;
} SectorRun;

/* All that is needed to read a file. */
typedef struct {
    unsigned long size;
    unsigned char slot;          /* in the directory */
    unsigned char track_sectors; /* DragonDOS: of both sides */
    unsigned char count;         /* of its pieces, which are: */
    union {
        unsigned char granules[MOST_GRANULES];
        SectorRun runs[MOST_RUNS];
    };
} DiskFile;

_Static_assert(sizeof(DiskFile) == FILE_BYTES, "assembly has the same layout");

/* `name` has NAME_LENGTH characters of either case, with spaces after its stem and its extension.
 * `scratch` has room for a sector. */
unsigned char __open_file(DiskFile *file, const char *name, void *scratch);
/* Reads `count` whole sectors, from the one that has `first` before it in the file. */
unsigned char __read_file(const DiskFile *file, unsigned first, unsigned count, void *to);

/* The SECTOR_PLACE of a file's sector, or 0 if that is beyond its pieces. */
unsigned __file_place(const DiskFile *file, unsigned index);
/* The result for a status of sector.h. */
unsigned char __sector_error(unsigned char status);

#endif
