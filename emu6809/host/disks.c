/* Reading disks from their files, and saving them. */
#include "emu6809/host/disks.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/file.h"
#include "support/number.h"

/* A file may end before its disk does. */
enum { FEWEST_TRACKS = 35, UNUSED = 0xFF };

/* The writes of one save come closer together than this. */
enum { QUIET_FIELDS = 120 };

static bool is_read_only(Arena *arena, const char *path)
{
    struct stat status;
    Diagnostics silent = {0};
    return stat(path, &status) || !S_ISREG(status.st_mode) ||
           !(status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) || access(path, W_OK) ||
           !file_can_be_written(arena, &silent, path);
}

static FloppyShape shape_of(const Disk *disk)
{
    return (FloppyShape){.sides = disk->sides,
                         .sectors = disk->sectors,
                         .sector_size = disk->sector_size,
                         .first_sector = disk->first_sector};
}

/* `path` is NULL for a disk that is not to be saved. */
static bool insert(DiskFiles *disks, const EmulatorOptions *options, const Source *source,
                   const char *path, BoardPlan *plan)
{
    Disk disk;
    const char *problem = disk_of_file(disks->arena, source, &disk);
    if (problem)
        return report_error(disks->diagnostics, (Location){.source = source}, "%s", problem);
    FloppyShape shape = shape_of(&disk);
    if (!floppy_fits_a_turn(&shape))
        return report_error(disks->diagnostics, (Location){.source = source},
                            "not a floppy disk's image: %d sectors of %d bytes do not fit a track",
                            shape.sectors, shape.sector_size);
    bool ends_in_track = disk_sector(&disk, disk_tracks(&disk), 0, disk.first_sector);
    shape.tracks = (int)clamp(disk_tracks(&disk) + ends_in_track, FEWEST_TRACKS, MOST_TRACKS);
    shape.is_protected = options->protects_disks || disk_is_protected(&disk) ||
                         (path && is_read_only(disks->arena, path));
    disk_extend(&disk, shape.tracks, UNUSED);
    bool is_program = path && options->program && is_same_file(path, options->program);
    plan->disks[disks->count] = (BoardDisk){shape, disk_sector(&disk, 0, 0, disk.first_sector)};
    disks->files[disks->count++] =
        (DiskFileInDrive){path, is_program, disk, source->size, floppy_size(&shape)};
    return true;
}

static bool attach(DiskFiles *disks, const EmulatorOptions *options, const char *path,
                   BoardPlan *plan)
{
    if (disks->count == DRIVE_COUNT)
        return report_error(disks->diagnostics, NOWHERE, "no drive is left for '%s': there are %d",
                            path, DRIVE_COUNT);
    for (int drive = 0; drive < disks->count; drive++)
        if (is_same_file(path, disks->files[drive].path))
            return report_error(disks->diagnostics, NOWHERE, "'%s' is in drive %d already", path,
                                drive);
    const Source *source = file_read(disks->arena, disks->diagnostics, NOWHERE, path);
    return source && insert(disks, options, source, path, plan);
}

/* An image that no drive could turn still has a program to run. */
static bool attach_program(DiskFiles *disks, const EmulatorOptions *options, BoardPlan *plan)
{
    const Source *source = file_read(disks->arena, disks->diagnostics, NOWHERE, options->program);
    if (!source)
        return false;
    Disk disk;
    if (!disk_of_file(disks->arena, source, &disk)) {
        FloppyShape shape = shape_of(&disk);
        if (!floppy_fits_a_turn(&shape))
            return true;
    }
    return insert(disks, options, source, options->program, plan);
}

bool disks_attach(DiskFiles *disks, const EmulatorOptions *options, const Source *held,
                  BoardPlan *plan)
{
    if (held->size && !options->disks.count && has_display(plan->machine))
        return insert(disks, options, held, NULL, plan);
    const char *program = options->program;
    bool is_on_disk =
        program && has_display(plan->machine) && format_is_container(format_of_path(program));
    EACH(index, &options->disks)
        is_on_disk = is_on_disk && !is_same_file(program, options->disks.items[index]);
    if (is_on_disk && !attach_program(disks, options, plan))
        return false;
    EACH(index, &options->disks)
        if (!attach(disks, options, options->disks.items[index], plan))
            return false;
    return true;
}

/* It reads the stream that has the lock, since to close any other would release that. */
static bool is_as_it_was(Arena *scratch, const DiskFileInDrive *file, FILE *locked)
{
    struct stat held, named;
    if (fstat(fileno(locked), &held) || stat(file->path, &named) || held.st_ino != named.st_ino)
        return false;
    char *now = arena_allocate(scratch, file->file_size + 1);
    return fread(now, 1, file->file_size + 1, locked) == file->file_size &&
           memcmp(now, file->disk.file.bytes, file->file_size) == 0;
}

/* Not every file system has locks, and the file is returned all the same. */
static FILE *open_locked(const char *path)
{
    FILE *stream = fopen(path, "r+b");
    if (stream)
        fcntl(fileno(stream), F_SETLKW, &(struct flock){.l_type = F_WRLCK, .l_whence = SEEK_SET});
    return stream;
}

/* game.dsk gives the first of game-1.dsk, game-2.dsk and so on that is not there. */
static const char *unused_name(Arena *arena, const char *path)
{
    const char *extension = path_extension(path);
    for (int number = 1;; number++) {
        const char *name = arena_printf(arena, "%.*s-%d%s", (int)(strlen(path) - strlen(extension)),
                                        path, number, extension);
        struct stat status;
        if (lstat(name, &status))
            return name;
    }
}

static void move_aside(DiskFiles *disks, DiskFileInDrive *file)
{
    const char *name = unused_name(disks->arena, file->path);
    report_error(disks->diagnostics, NOWHERE,
                 "'%s' has changed since it was read, so the disk that the program wrote to is "
                 "saved as '%s'",
                 file->path, name);
    file->path = name;
    file->is_program = false;
    disks->has_failed = true;
}

/* The lock keeps another emu6809 from coming between the check and the replacement. */
static void save(DiskFiles *disks, DiskFileInDrive *file, const uint8_t *contents)
{
    const Buffer *old = &file->disk.file;
    size_t start = file->disk.header_size;
    if (!file->path || memcmp(old->bytes + start, contents, file->size) == 0)
        return;
    Arena *scratch = arena_new();
    char *bytes = arena_copy(scratch, old->bytes, old->size);
    memcpy(bytes + start, contents, file->size);
    FILE *locked = open_locked(file->path);
    if (!locked || !is_as_it_was(scratch, file, locked))
        move_aside(disks, file);
    else
        disks->has_saved_program |= file->is_program;
    if (file_write(disks->diagnostics, file->path, bytes, old->size)) {
        memcpy(old->bytes, bytes, old->size);
        file->file_size = old->size;
    } else {
        disks->has_failed = true;
    }
    if (locked)
        fclose(locked);
    arena_free(scratch);
}

void disks_save(DiskFiles *disks, Board *board)
{
    for (int drive = 0; drive < disks->count; drive++)
        save(disks, &disks->files[drive], board_disk(board, drive));
    disks->writes_saved = board->disks.writes;
}

static void tell_of_empty_drives(DiskFiles *disks, const Board *board)
{
    for (int drive = 0; drive < DRIVE_COUNT; drive++)
        if (board->disks.empty_drives & ~disks->empty_drives_told & 1U << drive)
            report_warning(disks->diagnostics, NOWHERE,
                           "the program has looked for a disk in drive %d, which is empty; "
                           "--disk puts one in",
                           drive);
    disks->empty_drives_told |= board->disks.empty_drives;
}

void disks_tend(DiskFiles *disks, Board *board)
{
    tell_of_empty_drives(disks, board);
    if (board->disks.writes != disks->writes_seen)
        disks->last_write_field = board->fields;
    disks->writes_seen = board->disks.writes;
    bool is_quiet = board->fields >= disks->last_write_field + QUIET_FIELDS ||
                    (board->stop && board->stop != STOP_BREAK);
    if (disks->writes_seen != disks->writes_saved && is_quiet)
        disks_save(disks, board);
}
