/* The DWARF 4 line table, and the compile unit without which libdw would not find it.
 *
 * The table is one unit with a sequence for each section of code. A sequence starts with its only
 * relocation, so the linker can cut out those of dropped sections. A source that brings its own
 * .debug_info refers to what is made here as .Ldebug_line and .Ldebug_ranges. */
#include <assert.h>
#include <dwarf.h>
#include <string.h>

#include "binutils/as/emit/emit.h"
#include "support/version.h"

enum { DWARF_VERSION = 4, ADDRESS_SIZE = 4, LINE_BASE = -3, LINE_RANGE = 12, OPCODE_BASE = 13 };

/* A debugging section as it is being written. */
typedef struct {
    Buffer bytes;
    ObjectSection *section;
} Table;

/* The state of the machine that reads a line table. */
typedef struct {
    const ObjectSection *section;
    int offset, file, line;
    bool is_between; /* statements */
    int prologue;
} Row;

static Table open_table(Assembler *as, const char *name)
{
    const Section *reserved = map_get(&as->sections_by_name, name);
    if (!reserved)
        return (Table){buffer_new(as->arena),
                       object_add_section(as->arena, as->object, name, SECTION_DEBUG)};
    Table table = {buffer_new(as->arena), reserved->output};
    if (table.section->size)
        buffer_add(&table.bytes, table.section->bytes, (size_t)table.section->size);
    return table;
}

static void close_table(Table *table)
{
    table->section->bytes = (uint8_t *)table->bytes.bytes;
    table->section->size = (int)table->bytes.size;
}

static void add_long(Table *table, unsigned number)
{
    buffer_add_word(&table->bytes, number >> 16);
    buffer_add_word(&table->bytes, number);
}

static void add_text(Table *table, const char *text)
{
    buffer_add(&table->bytes, text, strlen(text) + 1);
}

static void add_address(Table *table, ObjectSection *section, int offset)
{
    PUSH(table->bytes.arena, &table->section->relocations,
         (Relocation){RELOCATE_LONG, (int)table->bytes.size, &section->start, offset});
    add_long(table, 0);
}

/* Fills in a length field with the size of all that follows it. */
static void end_length(Table *table, size_t field)
{
    assert(field + 4 <= table->bytes.size);
    store_number((uint8_t *)table->bytes.bytes + field, 4, (int)(table->bytes.size - field - 4));
}

static void add_line_header(Assembler *as, Table *table)
{
    /* Bytes and operations to an instruction, rows are statements, the special opcodes, the number
     * of operands of each standard one, and no folders. */
    static const int8_t fixed[] = {1, 1, 1, LINE_BASE, LINE_RANGE, OPCODE_BASE, 0, 1, 1, 1,
                                   1, 0, 0, 0,         1,          0,           0, 1, 0};
    add_long(table, 0);
    buffer_add_word(&table->bytes, DWARF_VERSION);
    size_t header_length = table->bytes.size;
    add_long(table, 0);
    buffer_add(&table->bytes, fixed, sizeof fixed);
    EACH(i, &as->files) {
        add_text(table, as->files.items[i]);
        buffer_add(&table->bytes, "\0\0", 3); /* folder, time and size */
    }
    buffer_add_byte(&table->bytes, 0);
    end_length(table, header_length);
}

static void add_step(Table *table, int opcode, int operand)
{
    buffer_add_byte(&table->bytes, opcode);
    buffer_add_leb128(&table->bytes, operand, opcode == DW_LNS_advance_line);
}

static void add_row(Table *table, Row *state, Row row)
{
    assert(row.section == state->section && row.offset >= state->offset);
    int lines = row.line - state->line, bytes = row.offset - state->offset;
    if (row.file != state->file)
        add_step(table, DW_LNS_set_file, row.file);
    if (row.prologue && row.prologue != state->prologue)
        buffer_add_byte(&table->bytes, DW_LNS_set_prologue_end);
    if (row.is_between != state->is_between)
        buffer_add_byte(&table->bytes, DW_LNS_negate_stmt);
    if (lines < LINE_BASE || lines >= LINE_BASE + LINE_RANGE) {
        add_step(table, DW_LNS_advance_line, lines);
        lines = 0;
    }
    if (OPCODE_BASE + (bytes + 1) * LINE_RANGE > 0x100) {
        add_step(table, DW_LNS_advance_pc, bytes);
        bytes = 0;
    }
    buffer_add_byte(&table->bytes, OPCODE_BASE + bytes * LINE_RANGE + lines - LINE_BASE);
    *state = row;
}

static void begin_sequence(Table *table, Table *ranges, Row *state, const SectionItem *item)
{
    static const uint8_t set_address[] = {0, 1 + ADDRESS_SIZE, DW_LNE_set_address};
    buffer_add(&table->bytes, set_address, sizeof set_address);
    add_address(table, item->output, item->output_offset);
    add_address(ranges, item->output, item->output_offset);
    add_address(ranges, item->output, item->output->size);
    *state = (Row){item->output, item->output_offset, 1, 1, false, 0};
}

static void end_sequence(Table *table, Row *state)
{
    static const uint8_t end[] = {0, 1, DW_LNE_end_sequence};
    if (state->section) {
        add_step(table, DW_LNS_advance_pc, state->section->size - state->offset);
        buffer_add(&table->bytes, end, sizeof end);
    }
    state->section = NULL;
}

static void add_sequences(Table *table, Table *ranges, const Section *section)
{
    Row state = {0};
    EACH(i, &section->items) {
        const SectionItem *item = section->items.items[i];
        Row row = {item->output,           item->output_offset,        item->line->row_file,
                   item->line->row_number, item->line->row_is_between, item->line->row_prologue};
        /* Numbers among code may be instructions spelled out, and a fault there needs its line. */
        bool is_code = item->kind == ITEM_INSTRUCTION ||
                       (item->kind == ITEM_NUMBER && section->kind == SECTION_TEXT);
        if (!is_code || !row.file || section->kind == SECTION_DEBUG)
            continue;
        if (row.section != state.section) {
            end_sequence(table, &state);
            begin_sequence(table, ranges, &state, item);
        } else if (row.file == state.file && row.line == state.line &&
                   row.is_between == state.is_between && row.prologue == state.prologue) {
            continue;
        }
        add_row(table, &state, row);
    }
    end_sequence(table, &state);
}

static void add_compile_unit(Assembler *as, ObjectSection *lines, ObjectSection *ranges)
{
    /* clang-format off */
    static const uint8_t abbreviation[] = {
        1, DW_TAG_compile_unit, DW_CHILDREN_no,
        DW_AT_name, DW_FORM_string,
        DW_AT_comp_dir, DW_FORM_string,
        DW_AT_producer, DW_FORM_string,
        DW_AT_stmt_list, DW_FORM_sec_offset,
        DW_AT_low_pc, DW_FORM_addr,
        DW_AT_ranges, DW_FORM_sec_offset,
        0, 0, 0,
    };
    /* clang-format on */
    Table abbreviations = open_table(as, ".debug_abbrev"), unit = open_table(as, ".debug_info");
    buffer_add(&abbreviations.bytes, abbreviation, sizeof abbreviation);
    close_table(&abbreviations);

    add_long(&unit, 0);
    buffer_add_word(&unit.bytes, DWARF_VERSION);
    add_address(&unit, abbreviations.section, 0);
    buffer_add_byte(&unit.bytes, ADDRESS_SIZE);
    buffer_add_byte(&unit.bytes, abbreviation[0]);
    add_text(&unit, as->files.items[0]);
    add_text(&unit, as->options->directory ? as->options->directory : ".");
    add_text(&unit, "cc6809 " CC6809_VERSION);
    add_address(&unit, lines, 0);
    add_long(&unit, 0);
    add_address(&unit, ranges, 0);
    end_length(&unit, 0);
    close_table(&unit);
}

void as_emit_line_table(Assembler *as)
{
    if (!map_get(&as->sections_by_name, ".debug_ranges"))
        return;
    Table lines = open_table(as, ".debug_line"), ranges = open_table(as, ".debug_ranges");
    add_line_header(as, &lines);
    EACH(i, &as->sections)
        add_sequences(&lines, &ranges, as->sections.items[i]);
    bool has_own_unit = map_get(&as->sections_by_name, ".debug_info") ||
                        map_get(&as->sections_by_name, ".debug_abbrev");
    if (!ranges.bytes.size && !has_own_unit)
        return;
    end_length(&lines, 0);
    close_table(&lines);
    add_long(&ranges, 0);
    add_long(&ranges, 0);
    close_table(&ranges);
    if (!has_own_unit)
        add_compile_unit(as, lines.section, ranges.section);
}
