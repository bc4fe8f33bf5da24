/* What reading does for the line table: it numbers files, obeys `.file` and `.loc`, gives each line
 * its row, and sets the table's sections aside. */
#include <string.h>

#include "binutils/as/read/read.h"

/* A file's number in the line table. */
static int file_number(Assembler *as, const char *path)
{
    if (as->files.count && LAST(&as->files) == path)
        return as->files.count;
    int *number = map_get(&as->file_numbers, path);
    if (!number) {
        PUSH(as->arena, &as->files, path);
        number = NEW(as->arena, int);
        *number = as->files.count;
        map_put(as->arena, &as->file_numbers, path, number);
    }
    return *number;
}

/* .file NUMBER "PATH" */
static bool parse_file(Assembler *as, int unused)
{
    (void)unused;
    int number;
    Buffer path = buffer_new(as->arena);
    if (!as_parse_constant(as, &number))
        return false;
    as_skip_blanks(as);
    AsPlace place = as_place(as);
    if (!as_parse_string(as, true, &path))
        return false;
    if (!*path.bytes)
        return as_error(as, place, "expected the name of a file");
    bool is_first_line = as->files.count == 1 && as->line->number == 1;
    if (!as->declared_files.count && !as->output_size && (is_first_line || !as->symbols.count)) {
        /* No line of the assembly itself will be listed, so `.file 1` can be the table's file 1. */
        as->files.count = 0;
        as->file_numbers = (Map){0};
    }
    int *index = NEW(as->arena, int);
    *index = file_number(as, path.bytes);
    map_put_bytes(as->arena, &as->declared_files, &number, sizeof number, index);
    return true;
}

/* `is_stmt` lasts until it is given again. Any other word ends the line. */
static bool parse_location_flags(Assembler *as)
{
    as->loc_prologue = 0;
    for (int is_statement;;) {
        as_skip_blanks(as);
        const char *word = as_parse_until(as, "");
        as_skip_blanks(as);
        if (strcmp(word, "prologue_end") == 0)
            as->loc_prologue = ++as->prologues_ended;
        else if (strcmp(word, "is_stmt") != 0)
            return true;
        else if (as_parse_in_range(as, 0, 1, &is_statement))
            as->loc_is_between = !is_statement;
        else
            return false;
    }
}

/* .loc FILE LINE [prologue_end] [is_stmt FLAG] */
static bool parse_location(Assembler *as, int unused)
{
    (void)unused;
    AsPlace place = as_place(as);
    int number;
    if (!as_parse_constant(as, &number))
        return false;
    const int *index = map_get_bytes(&as->declared_files, &number, sizeof number);
    if (!index)
        return as_error(as, place, "there is no '.file %d' before this", number);
    as_skip_blanks(as);
    as->loc_file = *index;
    if (!as_parse_in_range(as, 0, INT32_MAX, &as->loc_number) || !parse_location_flags(as))
        return false;
    as_skip_rest(as);
    return true;
}

/* Code from a macro belongs to the line that uses it. */
void as_set_row(Assembler *as, AsLine *line)
{
    if (as->declared_files.count || as->options->is_generated) {
        line->row_file = as->loc_file;
        line->row_number = as->loc_number;
        line->row_is_between = as->loc_is_between;
        line->row_prologue = as->loc_prologue;
    } else if (line->is_from_macro) {
        line->row_file = line->caller->row_file;
        line->row_number = line->caller->row_number;
    } else if (line->file[0] != '<') {
        line->row_file = file_number(as, line->file);
        line->row_number = line->number;
    }
}

/* With `may_add`, the source may have lists of its own in the section, ahead of the label. */
static void reserve_table(Assembler *as, const char *name, const char *label, bool may_add)
{
    const Section *own = map_get(&as->sections_by_name, name);
    if (own && own->items.count && !may_add) {
        AsLine *line = own->items.items[0]->line;
        as_error(as, (AsPlace){line, line->text}, "the assembler makes '%s' itself", name);
    }
    as_enter_section(as, name, SECTION_DEBUG);
    AsSymbol *symbol = map_get(&as->symbols_by_name, label);
    if (symbol && symbol->kind == SYMBOL_UNDEFINED)
        as_define_label(as, label, symbol->place);
}

void as_reserve_line_table(Assembler *as)
{
    if (!as->sections.count || as->sections.count >= MOST_SECTIONS - 2 ||
        as->options->placement == PLACE_AT_ORIGINS)
        return;
    reserve_table(as, ".debug_line", ".Ldebug_line", false);
    reserve_table(as, ".debug_ranges", ".Ldebug_ranges",
                  map_get(&as->sections_by_name, ".debug_info"));
}

void as_add_row_directives(Assembler *as)
{
    static const Operation operations[] = {
        {".file", parse_file, 0, IS_OUR_OWN},
        {".loc", parse_location, 0, IS_OUR_OWN},
    };
    as_add_operations(as, operations, COUNT_OF(operations));
}
