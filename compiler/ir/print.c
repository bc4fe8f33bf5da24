/* Writes the IR as text, an item a line. Values, blocks and slots go by their ids. */
#include <inttypes.h>
#include <string.h>

#include "compiler/ir/debug_text.h"
#include "compiler/ir/points.h"
#include "compiler/ir/text.h"

typedef struct {
    Buffer *out;
    bool with_locations;
    const Source *source; /* the one that the last `source` line named */
    DebugTypeList types;
    Map scopes; /* the numbers of those of the current function */
} IrPrinter;

static void print_symbol_name(Buffer *out, const Symbol *symbol)
{
    size_t plain = 0;
    while (is_name_character(symbol->name[plain]))
        plain++;
    buffer_add_string(out, " @");
    if (plain && !symbol->name[plain])
        buffer_add_string(out, symbol->name);
    else
        print_quoted(out, symbol->name, strlen(symbol->name));
}

static void print_offset(Buffer *out, uint64_t offset)
{
    if (offset)
        buffer_printf(out, "%+" PRId64, type_signed(IR_I16, offset));
}

static void print_convention(Buffer *out, const CallingConvention *convention)
{
    if (convention == STANDARD_CONVENTION)
        return;
    buffer_add_string(out, " convention");
    print_string(out, convention->name);
}

static void print_section(Buffer *out, const Symbol *symbol)
{
    if (symbol->section) {
        buffer_add_string(out, " section");
        print_string(out, symbol->section);
    }
    if (symbol->overlay)
        buffer_printf(out, " overlay %s", symbol->overlay);
}

static void announce_source(IrPrinter *printer, Location where)
{
    if (!printer->with_locations || !where.source || where.source == printer->source)
        return;
    printer->source = where.source;
    buffer_add_string(printer->out, "source");
    print_string(printer->out, where.source->name);
    buffer_add_byte(printer->out, '\n');
}

/* A function's own scope is 0. Another is given a line before its first mention. */
static int scope_number(IrPrinter *printer, const DebugScope *scope)
{
    if (!printer->with_locations || !scope || !scope->parent)
        return 0;
    int *number = map_get_bytes(&printer->scopes, &scope, sizeof scope);
    if (!number) {
        int parent = scope_number(printer, scope->parent);
        number = NEW(printer->out->arena, int);
        *number = (int)printer->scopes.count + 1;
        map_put_bytes(printer->out->arena, &printer->scopes, &scope, sizeof scope, number);
        buffer_printf(printer->out, "    scope %d within %d\n", *number, parent);
    }
    return *number;
}

static void print_scope(Buffer *out, int number)
{
    if (number)
        buffer_printf(out, " within %d", number);
}

static void end_line(IrPrinter *printer, Location where, int scope)
{
    if (printer->with_locations && where.source)
        buffer_printf(printer->out, " !%d:%d", where.line, where.column);
    print_scope(printer->out, scope);
    buffer_add_byte(printer->out, '\n');
}

static void print_operand(Buffer *out, const Value *value)
{
    switch (value->op) {
    case OP_CONST:
        buffer_printf(out, " %" PRId64, type_signed(value->type, value->number));
        break;
    case OP_UNDEFINED:
        buffer_add_string(out, " undefined");
        break;
    case OP_ADDRESS:
        print_symbol_name(out, value->symbol);
        print_offset(out, value->number);
        break;
    case OP_FRAME:
        buffer_printf(out, " $%d", value->slot->id);
        print_offset(out, value->number);
        break;
    default:
        buffer_printf(out, " %%%d", value->id);
        return;
    }
    if (value->type != IR_I16)
        buffer_printf(out, ":%s", type_words[value->type]);
}

static void print_targets(Buffer *out, const Value *terminator)
{
    const BlockVector *successors = &terminator->block->successors;
    if (successors->count)
        buffer_add_string(out, " to");
    EACH(i, successors)
        buffer_printf(out, "%s b%d", i ? "," : "", successors->items[i]->id);
    if (terminator->op != OP_SWITCH)
        return;
    EACH(i, &terminator->cases) {
        const SwitchCase *item = &terminator->cases.items[i];
        buffer_printf(out, " case %" PRIu64 " b%d", item->number,
                      successors->items[item->successor]->id);
    }
}

static void print_instruction(IrPrinter *printer, const Value *value)
{
    Buffer *out = printer->out;
    announce_source(printer, value->where);
    int scope = scope_number(printer, value->where.point ? value->where.point->scope : NULL);
    buffer_add_string(out, "    ");
    if (value->type != IR_VOID)
        buffer_printf(out, "%%%d = %s ", value->id, type_words[value->type]);
    buffer_add_string(out, op_info[value->op].text);
    print_flags(out, value_flag_words, value);
    if (value->op == OP_BRANCH)
        buffer_printf(out, " %s", condition_words[value->condition]);
    if (value->op == OP_CALL)
        print_convention(out, value->convention);
    if (value->op == OP_ASM)
        print_string(out, value->text);
    if (value->kept_cells)
        buffer_printf(out, " keeps %d", value->kept_cells);
    for (int i = 0; i < value->operand_count; i++) {
        buffer_add_string(out, i ? "," : "");
        print_operand(out, operand(value, i));
        if (value->op == OP_PHI && i < value->block->predecessors.count)
            buffer_printf(out, " from b%d", value->block->predecessors.items[i]->id);
    }
    if (has_trait(value, TRAIT_TERMINATOR))
        print_targets(out, value);
    end_line(printer, value->where, scope);
}

static void print_function(IrPrinter *printer, const Function *function)
{
    Buffer *out = printer->out;
    buffer_printf(out, "function %s", type_words[function->result]);
    print_symbol_name(out, function->symbol);
    buffer_add_byte(out, '(');
    EACH(i, &function->parameters) {
        const Value *parameter = function->parameters.items[i];
        buffer_printf(out, "%s%s", i ? ", " : "", type_words[parameter->type]);
        print_flags(out, value_flag_words, parameter);
        print_operand(out, parameter);
    }
    buffer_add_byte(out, ')');
    if (function->kind != FUNCTION_PLAIN)
        buffer_printf(out, " %s", function_kind_words[function->kind]);
    print_convention(out, function->convention);
    print_flags(out, function_flag_words, function);
    print_flags(out, symbol_flag_words, function->symbol);
    print_section(out, function->symbol);
    debug_print_entity(out, &printer->types, function->symbol->debug);
    end_line(printer, function->symbol->where, 0);
    printer->scopes = (Map){0};

    EACH(i, &function->slots) {
        const Slot *slot = function->slots.items[i];
        int scope = scope_number(printer, slot->scope);
        buffer_printf(out, "    slot $%d %d", slot->id, slot->size);
        if (slot->place)
            buffer_printf(out, " at %d", slot->place);
        if (slot->life.first)
            buffer_printf(out, " scopes %d %d", slot->life.first, slot->life.last);
        if (slot->name)
            print_string(out, slot->name);
        debug_print_entity(out, &printer->types, slot->debug);
        print_scope(out, scope);
        buffer_add_byte(out, '\n');
    }
    EACH_BLOCK(block, function) {
        buffer_printf(out, "b%d:\n", block->id);
        EACH_VALUE(value, block)
            print_instruction(printer, value);
    }
    buffer_add_string(out, "end\n");
}

static void print_data(IrPrinter *printer, const Symbol *symbol)
{
    Buffer *out = printer->out;
    buffer_add_string(out, symbol->kind == SYMBOL_VARIABLE ? "variable" : "declare");
    print_symbol_name(out, symbol);
    buffer_printf(out, " %d", symbol->size);
    print_flags(out, symbol_flag_words, symbol);
    print_section(out, symbol);
    if (symbol->bytes) {
        buffer_add_byte(out, ' ');
        print_quoted(out, symbol->bytes, (size_t)symbol->size);
    }
    EACH(i, &symbol->addresses) {
        const DataAddress *address = &symbol->addresses.items[i];
        buffer_printf(out, " at %d", address->offset);
        print_symbol_name(out, address->symbol);
        print_offset(out, address->addend);
    }
    debug_print_entity(out, &printer->types, symbol->debug);
    end_line(printer, symbol->where, 0);
}

void ir_print(Buffer *out, const Module *module, bool with_locations)
{
    IrPrinter printer = {.out = out, .with_locations = with_locations};
    buffer_add_string(out, IR_HEADING);
    EACH(i, &module->assembly) {
        buffer_add_string(out, "assembly");
        print_string(out, module->assembly.items[i]);
        buffer_add_byte(out, '\n');
    }
    EACH(i, &module->symbols) {
        const Symbol *symbol = module->symbols.items[i];
        announce_source(&printer, symbol->where);
        if (symbol->function)
            print_function(&printer, symbol->function);
        else
            print_data(&printer, symbol);
    }
    debug_print_types(out, &printer.types);
}

void ir_print_function(Buffer *out, const Function *function)
{
    print_function(&(IrPrinter){.out = out}, function);
}
