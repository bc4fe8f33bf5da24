/* Cuts files into lines, and finds the files that they include. */
#include <assert.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "binutils/as/read/read.h"
#include "support/file.h"
#include "support/text.h"

bool as_count_statement(Assembler *as, size_t text_size)
{
    as->text_size += text_size;
    if (as->text_size > MOST_TEXT)
        return as_limit(as, as_place(as), "too many bytes of text", MOST_TEXT);
    if (++as->statement_count > MOST_STATEMENTS)
        return as_limit(as, as_place(as), "too many lines and values", MOST_STATEMENTS);
    return true;
}

/* The preprocessor's `# 12 "file"` gives the place of the next line. */
static bool read_marker(Assembler *as, AsLine *line, AsLine *next)
{
    if (!starts_with(line->text, "# ") || !isdigit((unsigned char)line->text[2]))
        return false;
    char *rest;
    long number = strtol(line->text + 2, &rest, 10);
    if (number < 1 || number > LAST_MARKED_LINE || !starts_with(rest, " \"") ||
        rest[strlen(rest) - 1] != '"' || strlen(rest) < strlen(" \"a\""))
        return false;
    Buffer file = buffer_new(as->arena);
    as->line = line;
    as->cursor = rest + 1;
    if (as_parse_string(as, true, &file) && strcmp(file.bytes, next->file) != 0)
        next->file = file.bytes;
    next->number = (int)number;
    return true;
}

void as_read_source(Assembler *as, const Source *source, const char *listed_name)
{
    AsLine *caller = as->nesting ? as->line : NULL;
    size_t size = source->size;
    while (size && !source->text[size - 1]) /* old systems fill the last sector with zeros */
        size--;
    char *text = arena_copy(as->arena, source->text, size), *end = text + size;
    AsLine next = {.file = source->name, .number = 1, .caller = caller, .listed_name = listed_name};
    while (text < end && !as->has_stopped && !as->has_ended_file) {
        char *line_end = memchr(text, '\n', (size_t)(end - text));
        if (!line_end)
            line_end = end;
        *line_end = 0;
        AsLine *line = NEW(as->arena, AsLine);
        *line = next;
        line->text = text;
        line->listed_number = line->number;
        next.number++;
        if (text + strlen(text) != line_end) {
            as_error(as, (AsPlace){line, text + strlen(text)},
                     "a zero byte: this is not plain text");
            as->has_stopped = true;
        } else if (!read_marker(as, line, &next)) {
            as_read_line(as, line);
        }
        text = line_end + 1;
    }
    as->has_ended_file = false;
}

const char *as_parse_path(Assembler *as, const char *stops)
{
    if (*as->cursor == '"' || *as->cursor == '\'') {
        Buffer path = buffer_new(as->arena);
        return as_parse_string(as, false, &path) ? path.bytes : NULL;
    }
    const char *path = as_parse_until(as, arena_printf(as->arena, ";%s", stops));
    if (*path)
        return path;
    as_error(as, as_place(as), "expected the name of a file");
    return NULL;
}

static bool is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

/* To lwasm, the lines of a macro belong to the file that uses it. */
static const char *naming_file(const Assembler *as)
{
    const AsLine *line = as->line;
    while (line->caller && line->is_from_macro && as_has(as, SCOPES_FOLLOW_TEXT))
        line = line->caller;
    return line->file;
}

/* Beside the file that names it, then along -I, then in the current folder. */
static const char *find_file(Assembler *as, const char *name)
{
    if (as->options->reads_no_files)
        return NULL;
    if (*name != '/') {
        const char *path = path_beside(as->arena, naming_file(as), name);
        if (is_file(path))
            return path;
        EACH(i, &as->options->include_paths) {
            path = arena_printf(as->arena, "%s/%s", as->options->include_paths.items[i], name);
            if (is_file(path))
                return path;
        }
    }
    return is_file(name) ? name : NULL;
}

const Source *as_read_file(Assembler *as, const char *name, AsPlace place)
{
    if (!name)
        return NULL;
    const char *path = find_file(as, name);
    if (!path && !as->options->lists_missing_files) {
        as_error(as, place, "cannot find the file '%s'", name);
        return NULL;
    }
    Source *file = map_get(&as->includes, path ? path : name);
    if (file)
        return file;
    if (path) {
        file = file_read(as->arena, as->diagnostics, NOWHERE, path);
    } else {
        file = NEW(as->arena, Source);
        *file = (Source){name, "", 0};
    }
    if (!file) {
        as_error(as, place, "cannot include '%s'", name);
        return NULL;
    }
    if (as->options->included)
        PUSH(as->arena, as->options->included, file->name);
    map_put(as->arena, &as->includes, file->name, file);
    return file;
}

bool as_begin_inner_text(Assembler *as, OuterText *outer)
{
    if (as->nesting == MOST_NESTING)
        return as_limit(as, as->operation_place, "includes and macros nest too deeply",
                        MOST_NESTING);
    *outer = (OuterText){as->line, as->scope, as->outer_pragma_count};
    as->line->use = LINE_EXPANDED;
    if (as_has(as, SCOPES_FOLLOW_TEXT))
        as->outer_pragma_count = as->saved_pragmas.count;
    as->nesting++;
    return true;
}

void as_end_inner_text(Assembler *as, OuterText outer)
{
    assert(as->nesting > 0);
    as->nesting--;
    if (outer.line->switches & SCOPES_FOLLOW_TEXT)
        as->saved_pragmas.count = as->outer_pragma_count;
    as->outer_pragma_count = outer.outer_pragma_count;
    as->scope = outer.scope;
    as->line = outer.line;
    as->cursor = outer.line->text;
    as->label = NULL;
    as_skip_rest(as);
}

bool as_read_included(Assembler *as, const Source *text, const char *listed_name)
{
    OuterText outer;
    if (!as_begin_inner_text(as, &outer))
        return false;
    bool shares_scope = as_has(as, SCOPES_FOLLOW_TEXT);
    as->includes_text = true;
    if (!shares_scope)
        as_begin_scope(as);
    as_read_source(as, text, listed_name);
    if (shares_scope)
        outer.scope = as->scope;
    as_end_inner_text(as, outer);
    return true;
}

bool as_include(Assembler *as, int unused)
{
    (void)unused;
    AsPlace place = as_place(as);
    const char *name = as_parse_path(as, "");
    const Source *file = as_read_file(as, name, place);
    if (!file) {
        as->has_stopped = true; /* all that the file defines would be reported as well */
        return false;
    }
    const Source *text = source_as_text(as->arena, as->diagnostics, file);
    if (!text)
        return as_error(as, place, "cannot include '%s'", file->name);
    return as_read_included(as, text, name);
}
