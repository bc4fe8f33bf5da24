/* The disks in a board's drives, as the rest of the emulator knows them. */
#ifndef EMU6809_BOARDS_DISKS_H
#define EMU6809_BOARDS_DISKS_H

#include "emu6809/chips/floppy.h"

enum { DRIVE_COUNT = 4 };

/* The board takes a copy of the contents. A zeroed one leaves its drive empty. */
typedef struct {
    FloppyShape shape; /* which fits a turn */
    const uint8_t *contents;
} BoardDisk;

/* A sector has been read or written. */
typedef struct {
    bool is_write;
    int drive, track, side, sector;
} DiskAccess;

/* What the drives have done. */
typedef struct {
    long writes;           /* of sectors, to all of them */
    unsigned empty_drives; /* a bit for each that was asked for data, and has no disk */
} DiskActivity;

#endif
