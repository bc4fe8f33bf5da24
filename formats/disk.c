/* A program on a Disk BASIC disk.
 *
 * We write NAME.BIN, any data files, and NAME.BAS, a BASIC program that loads and starts it, and
 * leave the disk's other files as they are. We read the file that is most like one of those. */
#include <ctype.h>
#include <string.h>

#include "formats/codecs.h"
#include "formats/disk_basic.h"

enum { PAGES_AT_POWER_ON = 4, MOST_PAGES = 8 };

static bool has_files(const Disk *disk)
{
    return disk_basic_can_use(disk) && disk_basic_files(disk).count && !disk_basic_damage(disk);
}

/* Returns what is wrong with the file, or NULL. Not every image of two sides has a header that says
 * so, and the place of its directory then tells. */
static const char *open_disk(Arena *arena, ByteSpan file, Disk *disk)
{
    const char *problem = disk_decode(arena, file.bytes, file.size, disk);
    if (problem)
        return problem;
    Disk two_sided = *disk;
    two_sided.sides = 2;
    if (!disk->header_size && !has_files(disk) && disk_tracks(&two_sided) >= DISK_BASIC_TRACKS &&
        has_files(&two_sided))
        *disk = two_sided;
    if (disk_basic_can_use(disk))
        return NULL;
    if (disk_tracks(disk) > DIRECTORY_TRACK + 1)
        return "not a Disk BASIC disk: its tracks lack sectors 1 to 18 of 256 bytes";
    return arena_printf(arena, "not a Disk BASIC disk: it has %zu bytes, not %d", file.size,
                        DISK_BASIC_TRACKS * DISK_BASIC_SECTORS * DISK_BASIC_SECTOR_SIZE);
}

const char *disk_of_file(Arena *arena, const Source *file, Disk *disk)
{
    ByteSpan bytes = bytes_of_source(file);
    if (!open_dragon_disk(arena, bytes, disk) || !open_disk(arena, bytes, disk))
        return NULL;
    return disk_decode(arena, bytes.bytes, bytes.size, disk);
}

/* How surely a file is the disk's program; 0 if it is none. Tools that copy a text to a disk often
 * give it the type of machine code. */
static int likelihood(const Disk *disk, const DiskFile *file, const char *disk_name)
{
    enum { IS_PROGRAM = 1, HAS_LOADER = 2, IS_NAMED_AS_DISK = 4, IS_NAMED_BIN = 8 };
    bool is_named_bin = strcmp(file->extension, "BIN") == 0;
    if (file->type != TYPE_MACHINE_CODE || (file->is_text && !is_named_bin))
        return 0;
    return IS_PROGRAM + HAS_LOADER * (disk_basic_find(disk, file->name, "BAS") != NULL) +
           IS_NAMED_AS_DISK * (strcmp(file->name, disk_name) == 0) + IS_NAMED_BIN * is_named_bin;
}

static const DiskFile *find_program(ImageReader *reader, const Disk *disk)
{
    const char *disk_name = basic_name(reader->arena, reader->file->name);
    DiskFileVector files = disk_basic_files(disk);
    CandidateVector candidates = {0};
    EACH(i, &files)
        PUSH(reader->arena, &candidates,
             (Candidate){files.items[i].name, files.items[i].extension,
                         likelihood(disk, &files.items[i], disk_name)});
    int chosen = reader_choose(reader, &candidates);
    return chosen < 0 ? NULL : &files.items[chosen];
}

bool read_dsk(ImageReader *reader, ByteSpan file)
{
    Disk disk;
    const char *problem = open_disk(reader->arena, file, &disk);
    if (problem)
        return reader_fail(reader, "%s", problem);
    const DiskFile *program = find_program(reader, &disk);
    if (!program)
        return false;
    Buffer contents = buffer_new(reader->arena);
    problem = disk_basic_read(&disk, program, &contents);
    if (problem)
        return reader_fail(reader, "%s", problem);
    return read_bin(reader, bytes_of_buffer(&contents));
}

/* BASIC keeps its program after its graphics pages, so their number decides where the loader lies
 * while it runs. Returns a number that keeps it clear of the image, or 0. */
static int pages_before_loader(const Image *image)
{
    enum { FIRST_PAGE = 0x0E00, PAGE_SIZE = 0x600, LOADER_SIZE = 0x80 };
    static const int choices[] = {4, 1, 2, 3, 5, 6, 7, 8};
    for (int i = 0; i < COUNT_OF(choices); i++) {
        unsigned loader = FIRST_PAGE + choices[i] * PAGE_SIZE;
        if (!image_overlaps(image, loader, loader + LOADER_SIZE))
            return choices[i];
    }
    return 0;
}

static Buffer loader_text(const ImageWriter *writer, int pages)
{
    Buffer loader = buffer_new(writer->out->arena);
    if (pages != PAGES_AT_POWER_ON)
        buffer_printf(&loader, "10 PCLEAR %d\r", pages);
    buffer_printf(&loader, "20 LOADM\"%s\":EXEC\r", writer->name);
    return loader;
}

static bool is_our_loader(const ImageWriter *writer, const Disk *disk, const DiskFile *file)
{
    Buffer text = buffer_new(disk->arena);
    if (disk_basic_read(disk, file, &text) || text.size != DISK_BASIC_SECTOR_SIZE)
        return false;
    for (int pages = 1; pages <= MOST_PAGES; pages++) {
        Buffer ours = loader_text(writer, pages);
        if (file->last_sector_size == ours.size && memcmp(text.bytes, ours.bytes, ours.size) == 0)
            return true;
    }
    return false;
}

/* Returns what went wrong, or NULL. The disk is a copy, so a failure may leave it half changed. */
static const char *put_program(const ImageWriter *writer, Disk *disk, Buffer loader)
{
    const DiskFile *old_loader = disk_basic_find(disk, writer->name, "BAS");
    const DiskFile *old_program = disk_basic_find(disk, writer->name, "BIN");
    bool has_users_loader = old_loader && !is_our_loader(writer, disk, old_loader);
    if (old_program)
        disk_basic_remove(disk, old_program);
    const char *problem = NULL;
    if (has_users_loader) {
        report_note(writer->diagnostics, writer->where,
                    "%s.BAS is your own, so it is kept in place of our loader", writer->name);
    } else {
        if (old_loader)
            disk_basic_remove(disk, old_loader);
        problem = disk_basic_add(disk, (DiskFile){writer->name, "BAS", TYPE_BASIC, .is_text = true},
                                 loader.bytes, loader.size);
    }
    if (problem)
        return problem;
    ByteSpan program = bin_file(writer);
    DiskFile file = {writer->name, "BIN", .type = TYPE_MACHINE_CODE};
    return disk_basic_add(disk, file, program.bytes, program.size);
}

static bool is_text(ByteSpan contents)
{
    for (size_t i = 0; i < contents.size; i++)
        if (!isprint(contents.bytes[i]) && !isspace(contents.bytes[i]))
            return false;
    return true;
}

/* LOADM and LOAD refuse a file that is not marked as theirs. */
static DiskFile marked_for_basic(const DataFile *data)
{
    DiskFile file = {data->name, data->extension, TYPE_DATA,
                     .is_text = is_text(bytes_of_source(data->source))};
    if (strcmp(data->extension, "BAS") == 0)
        file.type = TYPE_BASIC;
    if (strcmp(data->extension, "BIN") == 0 && !file.is_text)
        file.type = TYPE_MACHINE_CODE;
    return file;
}

/* All that is replaced goes first, to make room. */
static const char *put_all(const ImageWriter *writer, Disk *disk, Buffer loader)
{
    const DataFileVector *files = &writer->files;
    EACH(i, files) {
        const DiskFile *old =
            disk_basic_find(disk, files->items[i].name, files->items[i].extension);
        if (old)
            disk_basic_remove(disk, old);
    }
    const char *problem = put_program(writer, disk, loader);
    for (int i = 0; !problem && i < files->count; i++) {
        const Source *source = files->items[i].source;
        problem =
            disk_basic_add(disk, marked_for_basic(&files->items[i]), source->text, source->size);
    }
    return problem;
}

bool write_dsk(const ImageWriter *writer)
{
    Arena *arena = writer->out->arena;
    if (!writer_has_disk_name(writer, "BIN") || !writer_has_disk_name(writer, "BAS"))
        return false;
    int pages = pages_before_loader(&writer->image);
    if (!pages)
        return report_error(writer->diagnostics, writer->where,
                            "the program leaves no room for the disk's BASIC loader; keep "
                            "$2600-$267F free");
    Disk disk = disk_new(arena);
    const char *problem = NULL;
    if (writer->container.size) {
        problem = open_disk(arena, writer->container, &disk);
        if (!problem)
            problem = disk_basic_damage(&disk);
    }
    if (!problem) {
        disk_extend(&disk, DISK_BASIC_TRACKS, DISK_BASIC_BLANK);
        problem = put_all(writer, &disk, loader_text(writer, pages));
    }
    return writer_finish_disk(writer, &disk.file, problem);
}
