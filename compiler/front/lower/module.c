/* Symbols and the first values of variables. An object gets a symbol when it is first needed. */
#include <assert.h>
#include <string.h>

#include "compiler/front/lower/pasted.h"
#include "target/section.h"

/* The bytes of a variable, and for each the symbol whose address starts there. */
typedef struct {
    uint8_t *bytes;
    Symbol **targets;
    bool *forges_pointers;
} ValueImage;

static bool is_inline_definition(const SourceObject *object)
{
    return object->linkage == LINKAGE_EXTERNAL && object->body &&
           !object->needs_external_definition;
}

/* An inline definition is private to its file, like a static one, unless its address is taken. */
static bool is_exported(const SourceObject *object)
{
    return object->linkage == LINKAGE_EXTERNAL && !is_inline_definition(object);
}

static bool is_constant(const Type *type)
{
    type = innermost_element(type);
    return type->qualifiers & QUALIFIER_CONST && !(deep_qualifiers(type) & QUALIFIER_VOLATILE);
}

/* Each file has its own copy of an inline function, and they all use the same static variables. */
static bool is_shared_static(const SourceObject *object)
{
    const SourceObject *owner = object->owner;
    return owner && object->name && !object->string && owner->linkage == LINKAGE_EXTERNAL &&
           owner->attributes.prefers_inline && !is_constant(object->type);
}

/* The same in every file, and another for each variable of one name in the function. */
static const char *shared_name(Lowering *lowering, const SourceObject *object)
{
    const SourceObjectVector *locals = &object->owner->body->locals;
    int count = 1;
    for (int i = 0; i < locals->count && locals->items[i] != object; i++)
        count += locals->items[i]->name == object->name && is_shared_static(locals->items[i]);
    return arena_printf(lowering->arena, "%s.%d.%s", object->owner->symbol_name, count,
                        object->name);
}

static Symbol *new_symbol(Lowering *lowering, const SourceObject *object)
{
    if (is_exported(object))
        return module_symbol(lowering->module, object->symbol_name);
    if (!is_shared_static(object))
        return module_local_symbol(lowering->module, object->symbol_name);
    Symbol *symbol = module_symbol(lowering->module, shared_name(lowering, object));
    symbol->is_weak = true;
    return symbol;
}

static void choose_home(const Lowering *lowering, Symbol *symbol, const SourceObject *object)
{
    symbol->section = object->attributes.section.name;
    symbol->overlay = object->overlay;
    if (symbol->section)
        symbol->overlay = section_overlay(lowering->arena, symbol->section);
}

Symbol *symbol_of(Lowering *lowering, SourceObject *object)
{
    if (object->symbol)
        return object->symbol;
    assert(!object->is_automatic);
    Symbol *symbol = new_symbol(lowering, object);
    if (object->is_defined || symbol->kind == SYMBOL_UNDEFINED)
        symbol->where = place_in_file(object->place).location;
    symbol->is_weak |=
        (object->attributes.is_weak || object->is_weak_inline) && symbol->is_exported;
    if (object->is_defined)
        choose_home(lowering, symbol, object);
    symbol->is_kept |= object->attributes.is_kept || symbol->section;
    symbol->is_noreturn |= object->attributes.is_noreturn && object->type->kind == TYPE_FUNCTION;
    symbol->is_callable |= !object->is_defined && object->type->kind == TYPE_FUNCTION;
    if (object->is_defined && object->type->kind != TYPE_FUNCTION)
        PUSH(lowering->arena, &lowering->unwritten, object);
    object->symbol = symbol;
    return symbol;
}

static void write_step(Lowering *lowering, ValueImage image, const InitialValue *step)
{
    Constant constant;
    memset(image.targets + step->offset, 0, (size_t)step->size * sizeof *image.targets);
    if (!store_initial_value(image.bytes, step, &constant))
        return;
    if (constant.object)
        image.targets[step->offset] = symbol_of(lowering, constant.object);
    else if (constant.bits && step->value->type->kind == TYPE_POINTER)
        *image.forges_pointers = true;
}

static void write_initializer(Lowering *lowering, Symbol *symbol, const Initializer *initializer)
{
    assert(initializer->end <= symbol->size);
    ValueImage image = {NEW_ARRAY(lowering->arena, uint8_t, symbol->size),
                        NEW_ARRAY(lowering->unit->scratch, Symbol *, initializer->end),
                        &symbol->forges_pointers};
    EACH(i, &initializer->values)
        write_step(lowering, image, &initializer->values.items[i]);
    for (int at = 0; at < initializer->end; at++) {
        uint8_t *bytes = image.bytes + at;
        if (image.targets[at]) {
            PUSH(lowering->arena, &symbol->addresses,
                 (DataAddress){at, image.targets[at], (uint16_t)(bytes[0] << 8 | bytes[1])});
            bytes[0] = bytes[1] = 0;
        }
        if (image.targets[at] || bytes[0])
            symbol->bytes = image.bytes;
    }
}

static bool claim(Lowering *lowering, const SourceObject *object)
{
    if (object->symbol->kind != SYMBOL_UNDEFINED)
        error_at(lowering->unit, object->place, "redefinition of the symbol '%s'",
                 object->symbol->name);
    return object->symbol->kind == SYMBOL_UNDEFINED;
}

static void check_first_value(Lowering *lowering, const SourceObject *object)
{
    const Symbol *symbol = object->symbol;
    if (symbol->section && symbol->bytes &&
        !section_kinds[section_kind_of(symbol->section)].has_bytes)
        error_at(lowering->unit, object->place,
                 "'%s' cannot have a first value in '%s', which starts as zeros", object->name,
                 symbol->section);
}

/* Programs for CMOC write to strings and to what is const, with no more than a warning. The
 * optimizer finds those that are left alone. */
static void allow_for_writes(const Lowering *lowering, const SourceObject *object)
{
    Symbol *symbol = object->symbol;
    if (dialect_has(lowering->unit, LOOSE_DECLARATIONS) && symbol->is_constant &&
        !place_is_in_standard_header(lowering->unit, object->place)) {
        symbol->is_constant = false;
        symbol->lies_with_constants = true;
    }
}

static void define_variable(Lowering *lowering, const SourceObject *object)
{
    Symbol *symbol = object->symbol;
    const Initializer *initializer = object->initializer;
    symbol->kind = SYMBOL_VARIABLE;
    symbol->debug = describe_object(lowering, object);
    symbol->size = size_of(object->type);
    if (initializer && initializer->end > symbol->size) /* by its flexible array */
        symbol->size = initializer->end;
    symbol->is_tentative = symbol->is_exported && !initializer && !symbol->section &&
                           !lowering->unit->options->forbids_common;
    symbol->is_constant = (object->string && !dialect_has(lowering->unit, WRITABLE_STRINGS)) ||
                          is_constant(object->type);
    symbol->is_constant &= !object->is_written;
    allow_for_writes(lowering, object);
    if (object->string)
        symbol->bytes = arena_copy(lowering->arena, object->string, (size_t)symbol->size);
    else if (initializer)
        write_initializer(lowering, symbol, initializer);
    check_first_value(lowering, object);
}

Symbol *constant_image(Lowering *lowering, const Initializer *initializer)
{
    EACH(i, &initializer->values) {
        const InitialValue *step = &initializer->values.items[i];
        Constant constant;
        if (step->value && step->value->type->kind != TYPE_ARRAY &&
            (!evaluate_constant(step->value, &constant) || (constant.object && step->bit_field)))
            return NULL;
    }
    Symbol *symbol = module_local_symbol(lowering->module, "initial.value");
    symbol->kind = SYMBOL_VARIABLE;
    symbol->where = lowering->builder.where;
    symbol->overlay = lowering->builder.block->function->symbol->overlay;
    symbol->size = initializer->end;
    symbol->is_constant = true;
    write_initializer(lowering, symbol, initializer);
    return symbol;
}

/* These get their symbols first, and so in the order of their declarations. */
static bool is_needed(const SourceObject *object)
{
    if (!object->is_defined)
        return false;
    if (is_exported(object) || object->attributes.is_kept)
        return true;
    return object->is_used && (object->linkage != LINKAGE_NONE || object->attributes.section.name);
}

static void note_addresses_taken(const Value *value, bool *is_taken)
{
    for (int i = value->op == OP_CALL; value->op != OP_ASM && i < value->operand_count; i++)
        if (operand(value, i)->op == OP_ADDRESS)
            is_taken[operand(value, i)->symbol->id] = true;
}

/* A function has one address in a program. So an inline definition whose address is taken becomes
 * weak, and gives way to the external definition, or to another file's if there is none. */
static void share_inline_addresses(Lowering *lowering, const Program *program)
{
    Module *module = lowering->module;
    bool *is_taken = NEW_ARRAY(lowering->unit->scratch, bool, module->symbol_count);
    EACH(i, &module->symbols)
        EACH(j, &module->symbols.items[i]->addresses)
            is_taken[module->symbols.items[i]->addresses.items[j].symbol->id] = true;
    EACH_FUNCTION(function, module)
        EACH_BLOCK(block, function)
            EACH_VALUE(value, block)
                note_addresses_taken(value, is_taken);
    EACH(i, &program->objects) {
        const SourceObject *object = program->objects.items[i];
        if (is_inline_definition(object) && object->symbol && is_taken[object->symbol->id])
            object->symbol->is_exported = object->symbol->is_weak = true;
    }
}

/* The file that has `main` tells the library how much of the memory sbrk must leave alone. */
static void define_stack_space(Lowering *lowering)
{
    const Placement *placement = lowering->unit->options->placement;
    const Symbol *entry = map_get(&lowering->module->symbols_by_name, "main");
    if (!placement || !placement->values[PLACEMENT_STACK_SPACE].is_given || !entry ||
        !entry->function)
        return;
    int bytes = placement->values[PLACEMENT_STACK_SPACE].number;
    Symbol *symbol = module_symbol(lowering->module, "_stack_space");
    symbol->kind = SYMBOL_VARIABLE;
    symbol->is_constant = true;
    symbol->size = 2;
    symbol->bytes =
        arena_copy(lowering->arena, (uint8_t[]){(uint8_t)(bytes >> 8), (uint8_t)bytes}, 2);
}

/* Its place in the start-up code is that of CMOC's section `initgl`. */
static void call_at_start(Lowering *lowering, SourceObject *function)
{
    PUSH(lowering->arena, &lowering->module->assembly,
         arena_printf(lowering->arena, "\tsection\t.init.60\n\tjsr\t_%s\n",
                      symbol_of(lowering, function)->name));
}

static void lower_outer_assembly(Lowering *lowering, Assembly *assembly)
{
    if (dialect_has(lowering->unit, PASTED_ASSEMBLY))
        lower_pasted_text(lowering, assembly);
    else
        lower_assembly(lowering, assembly);
}

Module *lower_program(Unit *unit, const Program *program)
{
    assert(unit->errors == 0);
    Lowering lowering = {.unit = unit, .arena = unit->arena, .module = module_new(unit->arena)};
    EACH(i, &program->objects) {
        SourceObject *object = program->objects.items[i];
        if (is_needed(object))
            symbol_of(&lowering, object);
    }
    EACH(i, &program->assemblies)
        survey_assembly(&lowering, program->assemblies.items[i]);
    EACH(i, &program->assemblies)
        if (!program->assemblies.items[i]->function)
            lower_outer_assembly(&lowering, program->assemblies.items[i]);
    EACH(i, &program->objects) {
        SourceObject *object = program->objects.items[i];
        if (object->body && object->symbol && claim(&lowering, object))
            lower_function(&lowering, program, object);
    }
    if (dialect_has(unit, PASTED_ASSEMBLY))
        keep_order_of_text(&lowering, program);
    EACH(i, &lowering.unwritten)
        if (claim(&lowering, lowering.unwritten.items[i]))
            define_variable(&lowering, lowering.unwritten.items[i]);
    EACH(i, &program->required) {
        Symbol *symbol = module_symbol(lowering.module, program->required.items[i]);
        symbol->is_required = symbol->kind == SYMBOL_UNDEFINED;
    }
    if (program->starter)
        call_at_start(&lowering, program->starter);
    define_stack_space(&lowering);
    share_inline_addresses(&lowering, program);
    return lowering.module;
}
