/* Quotes as gcc does. */
#include "support/make.h"

#include <string.h>

#include "support/buffer.h"

const char *quoted_for_make(Arena *arena, Diagnostics *diagnostics, const char *path)
{
    if (strpbrk(path, "\n;=")) {
        report_error(diagnostics, NOWHERE,
                     "make cannot name '%s', which has a line end, ';' or '=' in it", path);
        return NULL;
    }
    Buffer quoted = buffer_new(arena);
    for (const char *c = path; *c; c++) {
        const char *after_backslashes = c + strspn(c, "\\");
        if (*c == '$')
            buffer_add_byte(&quoted, '$');
        else if (!*after_backslashes || strchr(" \t#:*?[|", *after_backslashes))
            buffer_add_byte(&quoted, '\\');
        buffer_add_byte(&quoted, *c);
    }
    return quoted.bytes;
}
