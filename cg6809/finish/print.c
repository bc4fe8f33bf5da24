/* Routines as assembly text. The assembler picks the length of each branch. */
#include "cg6809/finish/finish.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* Names that start with a dot are the generator's own labels. */
void print_name(AssemblyPrinter *printer, const Symbol *symbol)
{
    if (symbol->name[0] != '.')
        buffer_add_byte(printer->out, '_');
    buffer_add_string(printer->out, symbol->name);
}

/* A section of its own lets the linker drop a symbol that nothing reaches. */
static const char *plain_section_of(const AssemblyPrinter *printer, SectionKind kind,
                                    const Symbol *symbol)
{
    bool is_in_order = symbol->function && symbol->function->is_in_order;
    if (kind == SECTION_TEXT && (printer->options->whole_program || is_in_order))
        return section_kinds[kind].name;
    return arena_printf(printer->arena, "%s.%s", section_kinds[kind].name, symbol->name);
}

static const char *section_of(const AssemblyPrinter *printer, SectionKind kind,
                              const Symbol *symbol)
{
    if (symbol->section)
        return symbol->section;
    const char *name = plain_section_of(printer, kind, symbol);
    if (!symbol->overlay)
        return name;
    return arena_printf(printer->arena, OVERLAY_PREFIX "%s%s", symbol->overlay, name);
}

void print_heading(AssemblyPrinter *printer, SectionKind kind, const Symbol *symbol)
{
    buffer_printf(printer->out, "\n\tsection\t%s\n", section_of(printer, kind, symbol));
    if (symbol->is_exported) {
        bool is_weak = symbol->is_weak || symbol->is_tentative;
        buffer_printf(printer->out, "\t%s\t_%s\n", is_weak ? "weak" : "export", symbol->name);
    }
}

void print_sum(AssemblyPrinter *printer, const Symbol *symbol, int offset)
{
    if (!symbol) {
        buffer_printf(printer->out, "%d", offset);
        return;
    }
    print_name(printer, symbol);
    if (offset)
        buffer_printf(printer->out, "%+d", offset);
}

static void print_indexed(AssemblyPrinter *printer, const Operand *operand)
{
    static const struct {
        const char *before, *after;
    } forms[] = {
        [INDEX_PLAIN] = {",", ""},        [INDEX_A] = {"a,", ""},
        [INDEX_B] = {"b,", ""},           [INDEX_D] = {"d,", ""},
        [INDEX_W] = {"w,", ""},           [INDEX_INCREMENT1] = {",", "+"},
        [INDEX_INCREMENT2] = {",", "++"}, [INDEX_DECREMENT1] = {",-", ""},
        [INDEX_DECREMENT2] = {",--", ""},
    };
    assert(operand->index < COUNT_OF(forms) && forms[operand->index].before);
    if (operand->index == INDEX_PLAIN && (operand->symbol || operand->offset))
        print_sum(printer, operand->symbol, operand->offset);
    buffer_printf(printer->out, "%s%s%s", forms[operand->index].before,
                  register_info[operand->base].name, forms[operand->index].after);
}

static void print_list(AssemblyPrinter *printer, int cells)
{
    static const CpuRegister order[] = {REG_D, REG_A, REG_B, REG_X, REG_Y, REG_U};
    const char *comma = "";
    for (int i = 0; i < COUNT_OF(order); i++) {
        const CpuRegisterInfo *info = &register_info[order[i]];
        if ((cells & info->cells) == info->cells) {
            buffer_printf(printer->out, "%s%s", comma, info->name);
            cells &= ~info->cells;
            comma = ",";
        }
    }
    if (cells & LIST_PC)
        buffer_printf(printer->out, "%spc", comma);
}

static void print_part(AssemblyPrinter *printer, const Operand *operand, Part part)
{
    static const struct {
        const char *before, *after;
    } parts[] = {[PART_WHOLE] = {"", ""}, [PART_HIGH] = {"(", ")>>8"}, [PART_LOW] = {"(", ")&255"}};
    buffer_add_string(printer->out, parts[part].before);
    print_sum(printer, operand->symbol, operand->offset);
    buffer_add_string(printer->out, parts[part].after);
}

/* The assembler takes a number below 256 for direct, but DP may be anything. Within brackets there
 * is no direct mode. */
static void print_address(AssemblyPrinter *printer, const Operand *operand)
{
    if (!operand->symbol) {
        if ((uint16_t)operand->offset <= UINT8_MAX && !operand->is_indirect)
            buffer_add_byte(printer->out, '>');
        buffer_printf(printer->out, "$%04X", (uint16_t)operand->offset);
    } else if (operand->form == FORM_DIRECT && !operand->is_indirect) {
        buffer_add_byte(printer->out, '<');
        print_part(printer, operand, PART_LOW);
    } else {
        print_part(printer, operand, PART_WHOLE);
    }
}

static void print_operand(AssemblyPrinter *printer, const Operand *operand)
{
    Buffer *out = printer->out;
    if (operand->is_indirect)
        buffer_add_byte(out, '[');
    if (operand->form == FORM_IMMEDIATE) {
        buffer_add_byte(out, '#');
        print_part(printer, operand, operand->part);
    } else if (operand->form == FORM_INDEXED) {
        print_indexed(printer, operand);
    } else if (operand->form == FORM_PAIR) {
        buffer_printf(out, "%s,%s", register_info[operand->base].name,
                      register_info[operand->other].name);
    } else if (operand->form == FORM_LIST) {
        print_list(printer, operand->offset);
    } else if (operand->form == FORM_SKIP) {
        buffer_printf(out, ".L%d", printer->labels);
    } else {
        assert(operand->form == FORM_ABSOLUTE || operand->form == FORM_DIRECT);
        print_address(printer, operand);
    }
    if (operand->is_indirect)
        buffer_add_byte(out, ']');
}

static int file_number(AssemblyPrinter *printer, const Source *source)
{
    EACH(i, &printer->files)
        if (strcmp(printer->files.items[i]->name, source->name) == 0)
            return i + 1;
    PUSH(printer->arena, &printer->files, source);
    buffer_printf(printer->out, "\t.file\t%d \"", printer->files.count);
    for (const char *c = source->name; *c; c++) {
        if ((unsigned char)*c >= ' ' && *c != '"' && *c != '\\')
            buffer_add_byte(printer->out, *c);
        else
            buffer_printf(printer->out, "\\%03o", (unsigned char)*c);
    }
    buffer_add_string(printer->out, "\"\n");
    return printer->files.count;
}

static void print_files_of_sight(AssemblyPrinter *printer, const Sight *sight)
{
    for (const DebugScope *scope = sight ? sight->scope : NULL; scope; scope = scope->parent)
        if (scope->call.source)
            dwarf_writer_add_file(printer->dwarf, scope->call.source,
                                  file_number(printer, scope->call.source));
}

void print_files_of_calls(AssemblyPrinter *printer, const Routine *routine)
{
    for (int r = 0; printer->options->line_directives && r < routine->runs.count; r++) {
        const Run *run = routine->runs.items[r];
        EACH(i, &run->code)
            print_files_of_sight(printer, run->code.items[i].sight);
        print_files_of_sight(printer, run->sight);
    }
}

static void print_location(AssemblyPrinter *printer, Location where, bool is_statement)
{
    if (!where.source || !where.line)
        where = printer->shown;
    bool is_new = where.source != printer->shown.source || where.line != printer->shown.line;
    bool changes_kind = is_statement == printer->is_between_statements;
    bool ends_prologue =
        printer->prologue.source && is_statement &&
        (where.line != printer->prologue.line || where.column != printer->prologue.column);
    if (!where.source || !(is_new || changes_kind || ends_prologue))
        return;
    if (ends_prologue)
        printer->prologue = NOWHERE;
    printer->shown = where;
    printer->is_between_statements = !is_statement;
    const char *line =
        is_new && printer->options->source_comments ? source_line(where.source, where.line) : NULL;
    if (line) {
        line += strspn(line, " \t");
        buffer_printf(printer->out, "; %d: %.*s\n", where.line, (int)strcspn(line, "\r\n\032"),
                      line);
    }
    if (printer->options->line_directives) {
        int file = file_number(printer, where.source);
        buffer_printf(printer->out, "\t.loc\t%d %d", file, where.line);
        if (ends_prologue)
            buffer_add_string(printer->out, " prologue_end");
        if (changes_kind)
            buffer_printf(printer->out, " is_stmt %d", is_statement);
        buffer_add_byte(printer->out, '\n');
    }
}

static void print_place(AssemblyPrinter *printer, Location where, const Sight *sight)
{
    print_location(printer, where, !sight || sight->is_statement);
    if (printer->dwarf)
        dwarf_writer_add_sight(printer->dwarf, sight, printer->out);
}

static const Source *source_named(AssemblyPrinter *printer, const char *name)
{
    if (printer->shown.source && strcmp(printer->shown.source->name, name) == 0)
        return printer->shown.source;
    Source *source = NEW(printer->arena, Source);
    source->name = name;
    return source;
}

void print_assembly_text(AssemblyPrinter *printer, const char *text)
{
    buffer_add_string(printer->out, "\t.asm\n");
    for (size_t length; *text; text += length + (text[length] == '\n')) {
        length = strcspn(text, "\n");
        if (*text != '#') {
            buffer_printf(printer->out, "%.*s\n", (int)length, text);
            continue;
        }
        char *name;
        int line = (int)strtol(arena_copy(printer->arena, text + 1, length - 1), &name, 10);
        print_location(printer,
                       (Location){source_named(printer, name + (*name == ' ')), line, .column = 0},
                       true);
    }
    buffer_add_string(printer->out, "\t.endasm\n");
}

/* What assembly names: a local, which it finds from U, or an address. */
static void print_named(AssemblyPrinter *printer, const Routine *routine, const Value *named)
{
    int offset = (int16_t)named->number;
    if (named->op == OP_FRAME) {
        offset += routine->slots[named->slot->id].offset - routine->frame_pointer;
        buffer_printf(printer->out, "%d,u", offset);
        return;
    }
    assert(named->op == OP_ADDRESS);
    print_sum(printer, named->symbol, offset);
}

static void print_assembly(AssemblyPrinter *printer, const Routine *routine, const Value *assembly)
{
    Buffer *out = printer->out, text = buffer_new(printer->arena);
    int copy = printer->labels++;
    printer->out = &text;
    for (const char *c = assembly->text; *c; c++) {
        if (*c != '%' || *++c == '%') {
            buffer_add_byte(printer->out, *c);
            continue;
        }
        if (*c == '=')
            buffer_printf(printer->out, "%d", copy);
        else
            print_named(printer, routine, operand(assembly, (int)strtol(c, NULL, 10)));
        c = strchr(c, ';');
    }
    printer->out = out;
    print_assembly_text(printer, text.bytes);
}

/* A call or a jump to a name is left to the assembler, which makes it a branch where that reaches.
 */
static const char *name_of_code(const Code *code)
{
    const Operand *operand = &code->operand;
    bool has_label = operand->form == FORM_ABSOLUTE && operand->symbol && !operand->is_indirect;
    if (has_label && code->mnemonic == M_JSR)
        return "jbsr";
    if (has_label && code->mnemonic == M_JMP)
        return "jbra";
    return isa_name(code->mnemonic);
}

static void print_code(AssemblyPrinter *printer, const Routine *routine, const Code *code)
{
    const Operand *operand = &code->operand;
    print_place(printer, code->where, code->sight);
    if (operand->form == FORM_ASSEMBLY) {
        print_assembly(printer, routine, operand->assembly);
        return;
    }
    if (isa_is_tfm(code->mnemonic)) {
        buffer_printf(printer->out, "\ttfm\t%s%s,%s+\n", register_info[operand->base].name,
                      code->mnemonic == M_TFRP ? "+" : "", register_info[operand->other].name);
        return;
    }
    buffer_printf(printer->out, "\t%s", name_of_code(code));
    if (operand->form != FORM_NONE) {
        buffer_add_byte(printer->out, '\t');
        if (isa_has_mask(code->mnemonic))
            buffer_printf(printer->out, "#%d,", operand->mask);
        print_operand(printer, operand);
    }
    buffer_add_byte(printer->out, '\n');
}

static bool *find_labels(const AssemblyPrinter *printer, const Routine *routine)
{
    bool *has_label = NEW_ARRAY(printer->arena, bool, routine->run_count);
    EACH(r, &routine->runs) {
        const Run *run = routine->runs.items[r];
        Way way = way_out(routine, r);
        EACH(t, &run->targets) {
            const Run *target = run->targets.items[t];
            has_label[target->id] |= run->table || target == way.taken || target == way.jumped;
        }
    }
    return has_label;
}

static void print_run(AssemblyPrinter *printer, const Routine *routine, int index, int first_label)
{
    const Run *run = routine->runs.items[index];
    assert(run->exit != EXIT_RETURN && "the frame has been laid out");
    if (run->label)
        buffer_printf(printer->out, "%s\n", run->label->name);
    EACH(i, &run->code) {
        print_code(printer, routine, &run->code.items[i]);
        if (code_ends_skip(&run->code, i))
            buffer_printf(printer->out, ".L%d\n", printer->labels++);
    }
    Way way = way_out(routine, index);
    if (way.taken || way.jumped)
        print_place(printer, run->where, run->sight);
    if (way.taken)
        buffer_printf(printer->out, "\tj%s\t.L%d\n", isa_name(way.branch),
                      first_label + way.taken->id);
    if (way.jumped)
        buffer_printf(printer->out, "\tjbra\t.L%d\n", first_label + way.jumped->id);
}

/* Copies of a run share its table. */
static void print_tables(AssemblyPrinter *printer, const Routine *routine, int first_label)
{
    Map printed = {0};
    EACH(r, &routine->runs) {
        Run *run = routine->runs.items[r];
        if (!run->table || map_get(&printed, run->table->name))
            continue;
        map_put(printer->arena, &printed, run->table->name, run);
        buffer_printf(printer->out, "%s\n", run->table->name);
        EACH(t, &run->targets)
            buffer_printf(printer->out, "\tfdb\t.L%d\n", first_label + run->targets.items[t]->id);
    }
}

void print_routine(AssemblyPrinter *printer, const Routine *routine)
{
    const Symbol *symbol = routine->symbol;
    const bool *has_label = find_labels(printer, routine);
    int first_label = printer->labels;
    printer->labels += routine->run_count;
    printer->shown = NOWHERE;
    print_heading(printer, SECTION_TEXT, symbol);
    buffer_printf(printer->out, "\t.func\t_%s\n\t.frame\t%d\n_%s\n", symbol->name,
                  routine->stack_bytes, symbol->name);
    printer->prologue = symbol->function ? symbol->where : NOWHERE;
    print_location(printer, symbol->where, true);
    EACH(r, &routine->runs) {
        if (has_label[routine->runs.items[r]->id])
            buffer_printf(printer->out, ".L%d\n", first_label + routine->runs.items[r]->id);
        print_run(printer, routine, r, first_label);
    }
    printer->prologue = NOWHERE;
    print_tables(printer, routine, first_label);
    buffer_add_string(printer->out, "\t.endfunc\n");
    if (printer->dwarf)
        dwarf_writer_end_routine(printer->dwarf, routine, printer->out);
}
