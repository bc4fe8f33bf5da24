/* Names, comments and bytes for C. */
#include "support/c_text.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

#include "support/file.h"
#include "support/number.h"

bool check_c_name(Diagnostics *diagnostics, const char *name)
{
    const char *end = name;
    while (isalnum((unsigned char)*end) || *end == '_')
        end++;
    return (!*end && isalpha((unsigned char)*name)) ||
           report_error(diagnostics, NOWHERE,
                        "--name takes a letter and then letters, digits or '_', not '%s'", name);
}

const char *c_name_from_path(Arena *arena, const char *path, const char *prefix)
{
    const char *file = path_name(path);
    char *name = arena_copy(arena, file, strlen(file) - strlen(path_extension(path)));
    for (char *at = name; *at; at++)
        *at = isalnum((unsigned char)*at) ? (char)tolower((unsigned char)*at) : '_';
    return isalpha((unsigned char)*name) ? name : arena_printf(arena, "%s_%s", prefix, name);
}

const char *in_capitals(Arena *arena, const char *name)
{
    char *capitals = arena_string(arena, name);
    for (char *at = capitals; *at; at++)
        *at = (char)toupper((unsigned char)*at);
    return capitals;
}

const char *as_c_comment(Arena *arena, const char *text)
{
    char *safe = arena_string(arena, text);
    for (char *at = safe; *at; at++)
        if (*at < ' ' || *at > '~' || strchr("*?\\", *at))
            *at = '_';
    return safe;
}

void add_c_bytes(Buffer *text, const uint8_t *bytes, int count, int per_row, int indent)
{
    assert(per_row > 0);
    for (int first = 0; first < count; first += per_row) {
        buffer_printf(text, "%*s", indent - 1, "");
        for (int i = first; i < smaller(first + per_row, count); i++)
            buffer_printf(text, " 0x%02X,", bytes[i]);
        buffer_add_byte(text, '\n');
    }
}

void add_c_array_bytes(Buffer *text, const Buffer *bytes)
{
    add_c_bytes(text, (const uint8_t *)bytes->bytes, (int)bytes->size, BYTES_PER_ROW, 4);
}
