/* The list of a tape's data files that runtime/tape/stored.c reads. A tape says neither what is on
 * it nor how long a file is, until it has been played. */
#include <assert.h>

#include "binutils/as/as.h"
#include "tools/cc6809/driver.h"

bool reads_files_from_tape(const Driver *driver)
{
    Format format = driver->options.link.format;
    return driver->data_files.count && (format == FORMAT_CAS || format == FORMAT_WAV);
}

Object *tape_file_list(Driver *driver)
{
    Buffer text = buffer_new(driver->arena);
    buffer_add_string(&text, " section .rodata.tape_files\n export ___tape_files\n___tape_files\n");
    EACH(i, &driver->data_files) {
        const DataFile *file = &driver->data_files.items[i];
        const char *name = arena_printf(driver->arena, "%-8s%-3s", file->name, file->extension);
        for (; *name; name++)
            buffer_printf(&text, " fcb %d\n", *name);
        buffer_printf(&text, " fdb %zu,%zu\n", file->source->size >> 16,
                      file->source->size & 0xFFFF);
    }
    buffer_add_string(&text, " fcb 0\n");
    Source *source = NEW(driver->arena, Source);
    *source = (Source){"<--file>", text.bytes, text.size};
    Object *object = assemble(driver->arena, driver->diagnostics, &(AssemblerOptions){0}, source);
    assert(object);
    object->target.convention = STANDARD_CONVENTION;
    return object;
}
