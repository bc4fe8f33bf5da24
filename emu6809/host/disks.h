/* The image files whose disks are in a launch's drives.
 *
 * A file is replaced whole, and only if its disk has changed. One that something else has changed
 * meanwhile is left alone, and the disk goes to a new file beside it. */
#ifndef EMU6809_HOST_DISKS_H
#define EMU6809_HOST_DISKS_H

#include "emu6809/boards/board.h"
#include "emu6809/host/options.h"
#include "formats/disk_image.h"

typedef struct {
    const char *path; /* or NULL */
    bool is_program;
    Disk disk;        /* as it was last read or saved, with any tracks that the file lacks */
    size_t file_size; /* then */
    size_t size;      /* of what is in the drive */
} DiskFileInDrive;

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    DiskFileInDrive files[DRIVE_COUNT];
    int count;
    long writes_seen, writes_saved;
    long last_write_field;
    unsigned empty_drives_told;
    bool has_saved_program; /* for whoever watches that file to clear */
    bool has_failed;
} DiskFiles;

/* Gives the plan the program's own disk, if it is on one, and then those of --disk. Without
 * those, it gets the one that an ELF file holds, which is never saved. */
bool disks_attach(DiskFiles *disks, const EmulatorOptions *options, const Source *held,
                  BoardPlan *plan);

/* For after each field: saves once the writes have paused, and warns of a drive that is empty. */
void disks_tend(DiskFiles *disks, Board *board);

void disks_save(DiskFiles *disks, Board *board);

#endif
