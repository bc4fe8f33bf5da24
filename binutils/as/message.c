/* Messages about a line of assembly. They show the line as the assembler saw it, then the macros
 * and includes that led there. In the compiler's output, the user's place is the line of C. */
#include <assert.h>
#include <string.h>

#include "binutils/as/assembler.h"
#include "support/file.h"

enum { LONGEST_CHAIN = 8, MOST_WARNINGS = 200 };

/* A source in which only this line has text, since an expanded line stands in no file. */
static Location locate(Assembler *as, AsPlace place)
{
    const AsLine *line = place.line;
    assert(line->number > 0);
    size_t before = (size_t)line->number - 1, length = strlen(line->text);
    char *text = arena_allocate(as->arena, before + length + 1);
    memset(text, '\n', before);
    memcpy(text + before, line->text, length + 1);
    Source *source = NEW(as->arena, Source);
    *source = (Source){line->file, text, before + length};
    return (Location){source, line->number, .column = (int)(place.at - line->text) + 1};
}

static Location locate_in_c(Assembler *as, const AsLine *line)
{
    assert(line->row_file > 0 && line->row_file <= as->files.count);
    const char *path = as->files.items[line->row_file - 1];
    Diagnostics silent = {0};
    Source *source = file_read_text(as->arena, &silent, NOWHERE, path);
    const char *text = NULL;
    if (source)
        text = source_line(source, line->row_number);
    if (text)
        return (Location){source, line->row_number, .column = (int)strspn(text, " \t") + 1};
    return location_of_file(as->arena, path, line->row_number);
}

Location as_file_and_line(Assembler *as, AsPlace place)
{
    const AsLine *line = place.line;
    if (!as->options->is_generated)
        return location_of_file(as->arena, line->file, line->number);
    if (!line->row_file || !line->first_item || line->first_item->kind != ITEM_INSTRUCTION)
        return NOWHERE;
    return location_of_file(as->arena, as->files.items[line->row_file - 1], line->row_number);
}

static void show_chain(Assembler *as, const AsLine *line)
{
    for (int shown = 0; line->caller && shown < LONGEST_CHAIN; line = line->caller, shown++) {
        const AsLine *caller = line->caller;
        report_note(as->diagnostics, location_of_file(as->arena, caller->file, caller->number),
                    "%s",
                    line->is_from_macro ? "in the macro used here" : "in the file included here");
    }
}

static void PRINTF_LIKE(4, 0)
    show(Assembler *as, Severity severity, AsPlace place, const char *format, va_list arguments)
{
    if (as->options->is_generated && place.line->row_file) {
        report(as->diagnostics, severity, locate_in_c(as, place.line), format, arguments);
        report_note(as->diagnostics, locate(as, place), "in this line of assembly");
    } else {
        report(as->diagnostics, severity, locate(as, place), format, arguments);
        show_chain(as, place.line);
    }
}

bool as_error(Assembler *as, AsPlace place, const char *format, ...)
{
    if (place.line->has_error || as->errors >= MOST_ERRORS)
        return false;
    place.line->has_error = true;
    va_list arguments;
    va_start(arguments, format);
    show(as, SEVERITY_ERROR, place, format, arguments);
    va_end(arguments);
    if (++as->errors == MOST_ERRORS && !as->options->lists_missing_files) {
        report_note(as->diagnostics, NOWHERE, "stopping after %d errors", MOST_ERRORS);
        as->has_stopped = true;
    }
    return false;
}

void as_warning(Assembler *as, AsPlace place, const char *format, ...)
{
    if (as->options->is_quiet || as->diagnostics->warnings >= MOST_WARNINGS)
        return;
    va_list arguments;
    va_start(arguments, format);
    show(as, SEVERITY_WARNING, place, format, arguments);
    va_end(arguments);
}

void as_note(Assembler *as, AsPlace place, const char *text)
{
    if (as->errors < MOST_ERRORS)
        report_note(as->diagnostics, locate(as, place), "%s", text);
}

bool as_limit(Assembler *as, AsPlace place, const char *what, int limit)
{
    as->has_stopped = true;
    return as_error(as, place, "%s: the limit is %d", what, limit);
}
