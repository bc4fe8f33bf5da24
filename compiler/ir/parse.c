/* Reads what print.c writes. Values and blocks may have any names, and are made at their first
 * mention. The parser checks only what it needs to build safely; the verifier does the rest. */
#include <limits.h>
#include <string.h>

#include "compiler/ir/build.h"
#include "compiler/ir/debug_text.h"
#include "compiler/ir/points.h"
#include "compiler/ir/text.h"
#include "compiler/ir/verify.h"

enum { LARGEST_OBJECT = 0x10000 };

/* An operand of a phi. It waits until all the predecessors are known. */
typedef struct {
    Value *phi, *value;
    Block *from;
} PhiInput;

typedef struct {
    Function *function;
    Map values, blocks, slots, scopes;
    Block *block; /* the one being read */
    VECTOR(PhiInput) inputs;
} OpenFunction;

typedef struct {
    Scanner scanner;
    Module *module;
    Map sources, defined, types;
    const Source *source;
    SymbolVector order; /* of definition */
    OpenFunction body;
} IrParser;

static IrType parse_type(Scanner *scanner)
{
    int type = scan_one_of(scanner, type_words, COUNT_OF(type_words));
    if (type >= 0)
        return (IrType)type;
    scan_fail(scanner, "expected a type");
    return IR_VOID;
}

static IrType parse_constant_type(Scanner *scanner)
{
    return scan_if(scanner, ":") ? parse_type(scanner) : IR_I16;
}

static uint16_t parse_offset(Scanner *scanner)
{
    if (scan_if(scanner, "+") || scan_peek(scanner) == '-')
        return (uint16_t)scan_number(scanner);
    return 0;
}

static const CallingConvention *parse_convention(Scanner *scanner)
{
    if (!scan_if(scanner, "convention"))
        return STANDARD_CONVENTION;
    const CallingConvention *convention = convention_named(scan_string(scanner).bytes);
    if (convention)
        return convention;
    scan_fail(scanner, "there is no such calling convention");
    return STANDARD_CONVENTION;
}

static void parse_section(Scanner *scanner, Symbol *symbol)
{
    if (scan_if(scanner, "section"))
        symbol->section = scan_string(scanner).bytes;
    if (scan_if(scanner, "overlay"))
        symbol->overlay = scan_name(scanner);
}

static Symbol *parse_symbol(IrParser *parser)
{
    scan_token(&parser->scanner, "@");
    return module_symbol(parser->module, scan_name(&parser->scanner));
}

/* The function's own scope, unless another is named. It is NULL without -g. */
static DebugScope *parse_within(IrParser *parser)
{
    Scanner *scanner = &parser->scanner;
    int number = scan_if(scanner, "within") ? scan_count(scanner, INT_MAX) : 0;
    if (!number)
        return parser->body.function->scope;
    DebugScope *scope = map_get_bytes(&parser->body.scopes, &number, sizeof number);
    if (!scope)
        scan_fail(scanner, "there is no scope %d", number);
    return scope;
}

static void parse_scope(IrParser *parser)
{
    Arena *arena = parser->module->arena;
    int number = scan_count(&parser->scanner, INT_MAX);
    DebugScope *parent = parse_within(parser);
    if (parent)
        map_put_bytes(arena, &parser->body.scopes, &number, sizeof number,
                      scope_new(arena, parent, NULL));
    scan_line_end(&parser->scanner);
}

static Location parse_location(IrParser *parser)
{
    Location where = NOWHERE;
    if (scan_if(&parser->scanner, "!")) {
        where.source = parser->source;
        where.line = scan_count(&parser->scanner, INT_MAX);
        scan_token(&parser->scanner, ":");
        where.column = scan_count(&parser->scanner, INT_MAX);
    }
    return where;
}

static Location parse_line_end(IrParser *parser)
{
    Location where = parse_location(parser);
    scan_line_end(&parser->scanner);
    return where;
}

static void parse_source(IrParser *parser)
{
    const char *name = scan_string(&parser->scanner).bytes;
    Source *source = map_get(&parser->sources, name);
    if (!source) {
        source = NEW(parser->module->arena, Source);
        source->name = name;
        map_put(parser->module->arena, &parser->sources, name, source);
    }
    parser->source = source;
    scan_line_end(&parser->scanner);
}

/* Until its definition, a value is an OP_PHI in no block. */
static Value *parse_value_name(IrParser *parser)
{
    const char *name = scan_name(&parser->scanner);
    Value *value = map_get(&parser->body.values, name);
    if (!value) {
        value = value_new(parser->body.function, OP_PHI, IR_VOID);
        map_put(parser->module->arena, &parser->body.values, name, value);
    }
    return value;
}

static Block *named_block(IrParser *parser, const char *name)
{
    OpenFunction *body = &parser->body;
    Block *block = map_get(&body->blocks, name);
    if (!block) {
        block = body->blocks.count ? block_new(body->function, NULL) : body->function->first;
        map_put(parser->module->arena, &body->blocks, name, block);
    }
    return block;
}

static Block *parse_block_name(IrParser *parser)
{
    return named_block(parser, scan_name(&parser->scanner));
}

static Value *parse_operand(IrParser *parser)
{
    Scanner *scanner = &parser->scanner;
    Function *function = parser->body.function;
    if (scan_if(scanner, "%"))
        return parse_value_name(parser);
    if (scan_peek(scanner) == '@') {
        Symbol *symbol = parse_symbol(parser);
        return ir_address(function, symbol, parse_offset(scanner));
    }
    if (scan_if(scanner, "$")) {
        Slot *slot = map_get(&parser->body.slots, scan_name(scanner));
        if (slot)
            return ir_frame(function, slot, parse_offset(scanner));
        scan_fail(scanner, "there is no such slot");
    }
    if (scan_if(scanner, "undefined"))
        return ir_undefined(function, parse_constant_type(scanner));
    uint64_t number = scan_number(scanner);
    return ir_const(function, parse_constant_type(scanner), number);
}

static void parse_operands(IrParser *parser, Value *value)
{
    if (strchr("t!\n", scan_peek(&parser->scanner))) /* `to`, a location, or nothing */
        return;
    do {
        Value *added = parse_operand(parser);
        if (value->op == OP_PHI) {
            scan_token(&parser->scanner, "from");
            PhiInput input = {value, added, parse_block_name(parser)};
            PUSH(parser->module->arena, &parser->body.inputs, input);
        }
        value_add_operand(parser->body.function, value, added);
    } while (scan_if(&parser->scanner, ","));
}

static void parse_targets(IrParser *parser, Value *terminator)
{
    Scanner *scanner = &parser->scanner;
    do
        edge_add(terminator->block, parse_block_name(parser));
    while (scan_if(scanner, ","));
    while (terminator->op == OP_SWITCH && scan_if(scanner, "case")) {
        SwitchCase item = {.number = scan_number(scanner)};
        item.successor = block_successor_index(terminator->block, parse_block_name(parser));
        PUSH(parser->module->arena, &terminator->cases, item);
    }
}

static Op parse_op(Scanner *scanner)
{
    for (int op = 0; op < OP_COUNT; op++)
        if (!(op_info[op].traits & TRAIT_CONSTANT) && scan_if(scanner, op_info[op].text))
            return (Op)op;
    return OP_COUNT;
}

static void parse_instruction(IrParser *parser, Value *value, Op op)
{
    Scanner *scanner = &parser->scanner;
    if (op == OP_COUNT || !parser->body.block) {
        scan_fail(scanner, parser->body.block ? "expected an operation" : "expected a label");
        return;
    }
    value->op = op;
    value_place(value, parser->body.block, NULL);
    while (scan_flag(scanner, value_flag_words, value))
        continue;
    if (op == OP_BRANCH)
        value->condition = scan_one_of(scanner, condition_words, COUNT_OF(condition_words));
    if (op == OP_CALL)
        value->convention = parse_convention(scanner);
    if (op == OP_ASM)
        value->text = scan_string(scanner).bytes;
    if (op == OP_ASM && scan_if(scanner, "keeps"))
        value->kept_cells = (CellSet)scan_count(scanner, CELLS_ALL);
    parse_operands(parser, value);
    if (has_trait(value, TRAIT_TERMINATOR) && scan_if(scanner, "to"))
        parse_targets(parser, value);
    value->where = parse_location(parser);
    const DebugScope *scope = parse_within(parser);
    value->where.point = scope ? &scope->bare : NULL;
    scan_line_end(&parser->scanner);
}

static void parse_definition(IrParser *parser)
{
    Value *value = parse_value_name(parser);
    if (value->block || value->op != OP_PHI) {
        scan_fail(&parser->scanner, "this value is defined twice");
        return;
    }
    scan_token(&parser->scanner, "=");
    value->type = parse_type(&parser->scanner);
    parse_instruction(parser, value, parse_op(&parser->scanner));
}

static void parse_slot(IrParser *parser)
{
    Scanner *scanner = &parser->scanner;
    scan_token(scanner, "$");
    const char *key = scan_name(scanner);
    int size = scan_count(scanner, LARGEST_OBJECT);
    int place = scan_if(scanner, "at") ? (int16_t)scan_number(scanner) : 0;
    Life life = {0};
    if (scan_if(scanner, "scopes")) {
        life.first = scan_count(scanner, INT32_MAX);
        life.last = scan_count(scanner, INT32_MAX);
    }
    const char *name = scan_peek(scanner) == '"' ? scan_string(scanner).bytes : NULL;
    Slot *slot = function_add_slot(parser->body.function, size, name);
    slot->place = place;
    slot->life = life;
    slot->debug = debug_parse_entity(scanner, &parser->types);
    DebugScope *scope = parse_within(parser);
    if (scope && slot->debug)
        scope_add_variable(parser->module->arena, scope, slot);
    map_put(parser->module->arena, &parser->body.slots, key, slot);
    scan_line_end(scanner);
}

static void parse_label(IrParser *parser)
{
    Block *block = parse_block_name(parser);
    if (block->first)
        scan_fail(&parser->scanner, "this label is defined twice");
    else if (parser->body.block)
        block_place(block, parser->body.block);
    parser->body.block = block;
    scan_token(&parser->scanner, ":");
    scan_line_end(&parser->scanner);
}

static void parse_body_line(IrParser *parser)
{
    Scanner *scanner = &parser->scanner;
    Op op = parse_op(scanner);
    if (op != OP_COUNT)
        parse_instruction(parser, value_new(parser->body.function, op, IR_VOID), op);
    else if (scan_if(scanner, "%"))
        parse_definition(parser);
    else if (scan_if(scanner, "source"))
        parse_source(parser);
    else if (scan_if(scanner, "slot"))
        parse_slot(parser);
    else if (scan_if(scanner, "scope"))
        parse_scope(parser);
    else
        parse_label(parser);
}

/* Puts the operands of phis in the order of the predecessors. One that no input names is left as
 * a value without a definition, which the verifier refuses. */
static void order_phi_inputs(IrParser *parser)
{
    OpenFunction *body = &parser->body;
    Value *missing = value_new(body->function, OP_PHI, IR_VOID);
    EACH_BLOCK(block, body->function)
        EACH_PHI(phi, block)
            for (int i = 0; i < phi->operand_count; i++)
                value_set_operand(phi, i, missing);
    EACH(i, &body->inputs) {
        const PhiInput *input = &body->inputs.items[i];
        int index = block_predecessor_index(input->phi->block, input->from);
        if (index >= 0 && index < input->phi->operand_count)
            value_set_operand(input->phi, index, input->value);
    }
}

static Symbol *parse_defined_symbol(IrParser *parser)
{
    Symbol *symbol = parse_symbol(parser);
    if (map_get(&parser->defined, symbol->name))
        scan_fail(&parser->scanner, "'%s' is defined twice", symbol->name);
    map_put(parser->module->arena, &parser->defined, symbol->name, symbol);
    PUSH(parser->module->arena, &parser->order, symbol);
    symbol->is_exported = false;
    return symbol;
}

static void parse_parameters(IrParser *parser)
{
    Scanner *scanner = &parser->scanner;
    scan_token(scanner, "(");
    if (scan_if(scanner, ")"))
        return;
    do {
        Value *parameter = function_add_parameter(parser->body.function, parse_type(scanner));
        parameter->is_pointer = scan_if(scanner, "pointer");
        scan_token(scanner, "%");
        map_put(parser->module->arena, &parser->body.values, scan_name(scanner), parameter);
    } while (scan_if(scanner, ","));
    scan_token(scanner, ")");
}

static void parse_function(IrParser *parser)
{
    Scanner *scanner = &parser->scanner;
    IrType result = parse_type(scanner);
    Symbol *symbol = parse_defined_symbol(parser);
    Function *function = function_new(parser->module, symbol, result);
    parser->body = (OpenFunction){.function = function};
    parse_parameters(parser);
    int kind = scan_one_of(scanner, function_kind_words, COUNT_OF(function_kind_words));
    if (kind >= 0)
        function->kind = (FunctionKind)kind;
    function->convention = parse_convention(scanner);
    while (scan_flag(scanner, function_flag_words, function) ||
           scan_flag(scanner, symbol_flag_words, symbol))
        continue;
    parse_section(scanner, symbol);
    symbol->debug = debug_parse_entity(scanner, &parser->types);
    if (symbol->debug)
        function->scope = scope_new(parser->module->arena, NULL, symbol->debug);
    symbol->where = parse_line_end(parser);
    while (!scanner->has_failed && !scan_if(scanner, "end"))
        parse_body_line(parser);
    scan_line_end(scanner);
    order_phi_inputs(parser);
}

static void parse_data(IrParser *parser, SymbolKind kind)
{
    Scanner *scanner = &parser->scanner;
    Symbol *symbol = parse_defined_symbol(parser);
    symbol->kind = kind;
    symbol->size = scan_count(scanner, LARGEST_OBJECT);
    while (scan_flag(scanner, symbol_flag_words, symbol))
        continue;
    parse_section(scanner, symbol);
    if (scan_peek(scanner) == '"') {
        Buffer bytes = scan_string(scanner);
        symbol->bytes = (uint8_t *)bytes.bytes;
        if (bytes.size != (size_t)symbol->size)
            scan_fail(scanner, "expected %d bytes", symbol->size);
    }
    while (scan_if(scanner, "at")) {
        DataAddress address = {.offset = scan_count(scanner, LARGEST_OBJECT)};
        address.symbol = parse_symbol(parser);
        address.addend = parse_offset(scanner);
        PUSH(parser->module->arena, &symbol->addresses, address);
    }
    symbol->debug = debug_parse_entity(scanner, &parser->types);
    symbol->where = parse_line_end(parser);
}

static void parse_item(IrParser *parser)
{
    Scanner *scanner = &parser->scanner;
    if (scan_if(scanner, "function")) {
        parse_function(parser);
    } else if (scan_if(scanner, "variable")) {
        parse_data(parser, SYMBOL_VARIABLE);
    } else if (scan_if(scanner, "declare")) {
        parse_data(parser, SYMBOL_UNDEFINED);
    } else if (scan_if(scanner, "source")) {
        parse_source(parser);
    } else if (scan_if(scanner, "type")) {
        debug_parse_type(scanner, &parser->types);
    } else {
        scan_token(scanner, "assembly");
        const char *text = scan_string(scanner).bytes;
        PUSH(parser->module->arena, &parser->module->assembly, text);
        scan_line_end(scanner);
    }
}

/* Lists the symbols as they were defined, then those that were only mentioned. */
static void order_symbols(IrParser *parser)
{
    Module *module = parser->module;
    EACH(i, &module->symbols)
        if (!map_get(&parser->defined, module->symbols.items[i]->name))
            PUSH(module->arena, &parser->order, module->symbols.items[i]);
    module->symbols = parser->order;
    EACH(i, &module->symbols)
        module->symbols.items[i]->id = i;
}

bool ir_is_current(const Source *text)
{
    return strncmp(text->text, IR_HEADING, strlen(IR_HEADING)) == 0;
}

Module *ir_parse(Arena *arena, Diagnostics *diagnostics, const Source *text)
{
    IrParser parser = {.scanner = scanner_new(arena, diagnostics, text),
                       .module = module_new(arena)};
    Scanner *scanner = &parser.scanner;
    if (ir_is_current(text))
        scanner->at += strlen(IR_HEADING) - 1;
    else
        scan_fail(scanner, "the first line is not that of this version");
    scan_line_end(scanner);
    while (scan_peek(scanner))
        parse_item(&parser);
    if (scanner->at != text->text + text->size)
        scan_fail(scanner, "there is a zero byte");
    if (scanner->has_failed)
        return NULL;

    order_symbols(&parser);
    const char *fault = ir_verify(arena, parser.module);
    if (!fault)
        return parser.module;
    report_error(diagnostics, (Location){.source = text}, "damaged IR: %s", fault);
    return NULL;
}
