/* A program on a DragonDOS disk.
 *
 * We write NAME.BIN, which DragonDOS's RUN can start with no loader, and any data files, and leave
 * the disk's other files as they are. We read the file that is most like that. */
#include <string.h>

#include "formats/codecs.h"
#include "formats/dragon_dos.h"

/* Returns what is wrong with the file, or NULL. In an image with no header, only the place of the
 * directory tells how many sides it has. */
const char *open_dragon_disk(Arena *arena, ByteSpan file, Disk *disk)
{
    const char *problem = disk_decode(arena, file.bytes, file.size, disk);
    if (problem)
        return problem;
    if (!disk->header_size && !dragon_dos_can_use(disk))
        disk->sides = 2;
    return dragon_dos_can_use(disk) ? NULL : "not a DragonDOS disk: track 20 holds no directory";
}

bool is_dragon_disk(Arena *arena, ByteSpan file)
{
    Disk disk;
    return !open_dragon_disk(arena, file, &disk);
}

/* How surely a file is the disk's program; 0 if it is none. */
static int likelihood(const Disk *disk, const DragonFile *file, const char *disk_name)
{
    enum { IS_PROGRAM = 1, IS_NAMED_BIN = 2, IS_NAMED_AS_DISK = 4 };
    Buffer contents = buffer_new(disk->arena);
    bool is_damaged = dragon_dos_read(disk, file, &contents) != NULL;
    bool is_named_bin = strcmp(file->extension, "BIN") == 0;
    if (!is_dragon_machine_code(bytes_of_buffer(&contents)) && !(is_damaged && is_named_bin))
        return 0;
    return IS_PROGRAM + IS_NAMED_BIN * is_named_bin +
           IS_NAMED_AS_DISK * (strcmp(file->name, disk_name) == 0);
}

bool read_vdk(ImageReader *reader, ByteSpan file)
{
    Disk disk;
    const char *problem = open_dragon_disk(reader->arena, file, &disk);
    if (problem)
        return reader_fail(reader, "%s", problem);
    const char *disk_name = basic_name(reader->arena, reader->file->name);
    DragonFileVector files = dragon_dos_files(&disk);
    CandidateVector candidates = {0};
    EACH(i, &files)
        PUSH(reader->arena, &candidates,
             (Candidate){files.items[i].name, files.items[i].extension,
                         likelihood(&disk, &files.items[i], disk_name)});
    int chosen = reader_choose(reader, &candidates);
    if (chosen < 0)
        return false;
    Buffer contents = buffer_new(reader->arena);
    problem = dragon_dos_read(&disk, &files.items[chosen], &contents);
    if (problem)
        return reader_fail(reader, "%s", problem);
    return read_dragon_bin(reader, bytes_of_buffer(&contents));
}

/* All that is replaced goes first, to make room. */
static const char *put_all(const ImageWriter *writer, Disk *disk, const Buffer *program)
{
    const DataFile *files = writer->files.items;
    const char *problem = dragon_dos_remove(disk, writer->name, "BIN");
    for (int i = 0; !problem && i < writer->files.count; i++)
        problem = dragon_dos_remove(disk, files[i].name, files[i].extension);
    if (!problem)
        problem = dragon_dos_add(disk, writer->name, "BIN", program->bytes, program->size);
    for (int i = 0; !problem && i < writer->files.count; i++)
        problem = dragon_dos_add(disk, files[i].name, files[i].extension, files[i].source->text,
                                 files[i].source->size);
    return problem;
}

bool write_vdk(const ImageWriter *writer)
{
    Arena *arena = writer->out->arena;
    Buffer program = buffer_new(arena);
    ImageWriter program_writer = *writer;
    program_writer.out = &program;
    if (!writer_has_disk_name(writer, "BIN") || !write_dragon_bin(&program_writer))
        return false;
    Disk disk = dragon_dos_format(arena);
    const char *problem = NULL;
    if (writer->container.size)
        problem = open_dragon_disk(arena, writer->container, &disk);
    if (!problem)
        problem = dragon_dos_damage(&disk);
    if (!problem)
        problem = put_all(writer, &disk, &program);
    return writer_finish_disk(writer, &disk.file, problem);
}
