/* ELF is read here, since it holds more than an image. Every other format is left to formats/. */
#include "emu6809/session/load.h"

#include <elfutils/libdw.h>
#include <string.h>
#include <strings.h>

#include "support/file.h"

static bool is_elf(const Source *file)
{
    return strncmp(file->text, ELFMAG, SELFMAG) == 0 ||
           strcasecmp(path_extension(file->name), ".elf") == 0;
}

static GuestProgram *read_program(Arena *arena, Diagnostics *diagnostics, const Source *file)
{
    GuestProgram *program = program_new(arena, file->name);
    if (is_elf(file)) {
        const char *problem = load_elf(program, file);
        if (!problem)
            return program;
        report_error(diagnostics, (Location){.source = &program->file}, "%s", problem);
        program_close(program);
        return NULL;
    }
    const Image *image = image_read(arena, diagnostics, file);
    if (!image)
        return NULL;
    program->image = *image;
    load_mark(program);
    return program;
}

/* Whether it was linked to have its machine's RAM in one piece, and reaches past what BASIC has. */
static bool fills_upper_ram(const GuestProgram *program)
{
    const Machine *machine = machine_numbered(program->stamp.machine);
    if (!program->stamp.has_runtime || !machine || program->image.entry >= UPPER_RAM)
        return false;
    const MemoryMap *map = machine_map(machine, program->stamp.kilobytes, false);
    return map && map_joined(program->arena, map) &&
           image_overlaps(&program->image, UPPER_RAM, ADDRESS_SPACE);
}

GuestProgram *program_load(Arena *arena, Diagnostics *diagnostics, const Source *file)
{
    GuestProgram *program = read_program(arena, diagnostics, file);
    if (program)
        program->image.fills_upper_ram = fills_upper_ram(program);
    return program;
}

void program_close(GuestProgram *program)
{
    dwarf_end(program->dwarf);
    elf_end(program->elf);
}
