/* The names of the files that go beside a program. */
#include <ctype.h>
#include <string.h>

#include "formats/codecs.h"
#include "support/file.h"
#include "support/map.h"

/* Returns it in capitals, or NULL if it is too long or has a character that BASIC cannot take. */
static const char *name_part(Arena *arena, const char *text, size_t length, size_t most)
{
    char *part = arena_copy(arena, text, length);
    for (char *c = part; *c; c++) {
        if (*c <= ' ' || *c > 'z' || strchr(".:\"`", *c))
            return NULL;
        *c = (char)toupper(*c);
    }
    return length <= most ? part : NULL;
}

bool add_data_file(Arena *arena, Diagnostics *diagnostics, DataFileVector *files,
                   const Source *source)
{
    Location where = {.source = source};
    const char *name = path_name(source->name);
    size_t length = strcspn(name, ".");
    const char *extension = name + length + (name[length] == '.');
    DataFile file = {name_part(arena, name, length, NAME_LENGTH),
                     name_part(arena, extension, strlen(extension), EXTENSION_LENGTH), source};
    if (!length || !file.name || !file.extension)
        return report_error(diagnostics, where,
                            "a data file's name has 1 to %d characters and an extension of up to "
                            "%d, all of ASCII, with no second dot, no space and none of :\"`{|}~",
                            NAME_LENGTH, EXTENSION_LENGTH);
    EACH(i, files) {
        const DataFile *other = &files->items[i];
        if (strcmp(other->name, file.name) == 0 && strcmp(other->extension, file.extension) == 0)
            return report_error(diagnostics, where, "this and '%s' would both be named %s.%s",
                                other->source->name, file.name, file.extension);
    }
    PUSH(arena, files, file);
    return true;
}

bool writer_has_disk_name(const ImageWriter *writer, const char *extension)
{
    EACH(i, &writer->files) {
        const DataFile *file = &writer->files.items[i];
        if (strcmp(file->name, writer->name) == 0 && strcmp(file->extension, extension) == 0)
            return report_error(writer->diagnostics, (Location){.source = file->source},
                                "the program needs the name %s.%s for itself", file->name,
                                extension);
    }
    return true;
}

bool writer_has_tape_names(const ImageWriter *writer)
{
    Map owners = {0};
    map_put(writer->out->arena, &owners, writer->name,
            arena_string(writer->out->arena, "the program"));
    EACH(i, &writer->files) {
        const DataFile *file = &writer->files.items[i];
        const char *owner = map_get(&owners, file->name);
        if (owner)
            return report_error(writer->diagnostics, (Location){.source = file->source},
                                "a tape keeps no extensions, so this and %s would both be named %s",
                                owner, file->name);
        map_put(writer->out->arena, &owners, file->name,
                arena_printf(writer->out->arena, "'%s'", file->source->name));
    }
    return true;
}
