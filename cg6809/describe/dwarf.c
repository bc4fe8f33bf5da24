/* Each entry is written attribute by attribute, and its abbreviation is gathered on the way, so the
 * two cannot disagree. Entries with the same attributes share an abbreviation. */
#include <assert.h>

#include "cg6809/describe/writer.h"
#include "support/version.h"
#include "target/debugging.h"

static const int tags[] = {
    [DEBUG_SIGNED] = DW_TAG_base_type,         [DEBUG_UNSIGNED] = DW_TAG_base_type,
    [DEBUG_BOOLEAN] = DW_TAG_base_type,        [DEBUG_FLOAT] = DW_TAG_base_type,
    [DEBUG_POINTER] = DW_TAG_pointer_type,     [DEBUG_ARRAY] = DW_TAG_array_type,
    [DEBUG_FUNCTION] = DW_TAG_subroutine_type, [DEBUG_STRUCT] = DW_TAG_structure_type,
    [DEBUG_UNION] = DW_TAG_union_type,         [DEBUG_ENUM] = DW_TAG_enumeration_type,
    [DEBUG_TYPEDEF] = DW_TAG_typedef,          [DEBUG_CONST] = DW_TAG_const_type,
    [DEBUG_VOLATILE] = DW_TAG_volatile_type,
};

DwarfWriter *dwarf_writer_new(const Module *module, const GeneratorOptions *options)
{
    Arena *arena = module->arena;
    DwarfWriter *writer = NEW(arena, DwarfWriter);
    *writer = (DwarfWriter){.module = module,
                            .options = options,
                            .arena = arena,
                            .info = buffer_new(arena),
                            .abbreviations = buffer_new(arena),
                            .ranges = buffer_new(arena),
                            .locations = buffer_new(arena),
                            .shape = buffer_new(arena),
                            .values = buffer_new(arena)};
    return writer;
}

void dwarf_writer_add_file(DwarfWriter *writer, const Source *source, int number)
{
    if (!map_get(&writer->files, source->name))
        map_put(writer->arena, &writer->files, source->name,
                arena_copy(writer->arena, &number, sizeof number));
}

static const char *add_landmark(DwarfWriter *writer, const Sight *sight, Buffer *out)
{
    const char *label = arena_printf(writer->arena, ".Ldebug_at.%d", writer->labels++);
    buffer_printf(out, "%s\n", label);
    PUSH(writer->arena, &writer->landmarks, (Landmark){label, sight});
    return label;
}

static bool shows_the_same(const Sight *a, const Sight *b)
{
    if (!a || !b)
        return a == b;
    bool is_same =
        a->scope == b->scope && a->stale == b->stale && a->sightings.count == b->sightings.count;
    for (int i = 0; is_same && i < a->sightings.count; i++)
        is_same = a->sightings.items[i].variable == b->sightings.items[i].variable &&
                  a->sightings.items[i].place == b->sightings.items[i].place;
    return is_same;
}

void dwarf_writer_add_sight(DwarfWriter *writer, const Sight *sight, Buffer *out)
{
    bool has_during = sight && sight->during && !shows_the_same(sight, sight->during);
    if (!has_during && !(sight && sight->entered) &&
        shows_the_same(sight, writer->landmarks.count ? LAST(&writer->landmarks).sight : NULL))
        return;
    const char *label = add_landmark(writer, sight, out);
    if (has_during)
        PUSH(writer->arena, &writer->landmarks,
             (Landmark){arena_printf(writer->arena, "%s+1", label), sight->during});
}

void dwarf_writer_end_routine(DwarfWriter *writer, const Routine *routine, Buffer *out)
{
    if (routine->symbol->function && routine->symbol->function->scope) {
        add_landmark(writer, NULL, out);
        PUSH(writer->arena, &writer->subprograms, (Subprogram){routine, writer->landmarks});
    }
    writer->landmarks = (Landmarks){0};
}

/* Entries. Every tag, attribute and form that we use is below 128, and so is one byte. */

void begin_entry(DwarfWriter *writer, int tag, bool has_children)
{
    assert(tag < 128);
    writer->shape.size = writer->values.size = 0;
    buffer_printf(&writer->shape, "\tfcb\t%d,%d", tag, has_children);
}

Buffer *add_attribute(DwarfWriter *writer, int name, int form)
{
    assert(name < 128 && form < 128);
    buffer_printf(&writer->shape, ",%d,%d", name, form);
    return &writer->values;
}

void end_entry(DwarfWriter *writer)
{
    int *code = map_get(&writer->codes, writer->shape.bytes);
    if (!code) {
        code = NEW(writer->arena, int);
        *code = (int)writer->codes.count + 1;
        map_put(writer->arena, &writer->codes, writer->shape.bytes, code);
        buffer_printf(&writer->abbreviations, "\t.uleb128\t%d\n%s,0,0\n", *code,
                      writer->shape.bytes);
    }
    buffer_printf(&writer->info, "\t.uleb128\t%d\n", *code);
    buffer_add(&writer->info, writer->values.bytes, writer->values.size);
}

void end_children(DwarfWriter *writer)
{
    buffer_add_string(&writer->info, "\tfcb\t0\n");
}

void add_number_attribute(DwarfWriter *writer, int name, int number)
{
    if (number < 0)
        buffer_printf(add_attribute(writer, name, DW_FORM_sdata), "\t.sleb128\t%d\n", number);
    else
        buffer_printf(add_attribute(writer, name, DW_FORM_udata), "\t.uleb128\t%d\n", number);
}

static void add_flag(DwarfWriter *writer, int name, bool is_set)
{
    if (is_set)
        add_attribute(writer, name, DW_FORM_flag_present);
}

/* As numbers, since a file's name may hold any character. */
static void add_string(DwarfWriter *writer, int name, const char *text)
{
    if (!*text)
        return;
    Buffer *out = add_attribute(writer, name, DW_FORM_string);
    buffer_add_string(out, "\tfcb\t");
    for (; *text; text++)
        buffer_printf(out, "%d,", (unsigned char)*text);
    buffer_add_string(out, "0\n");
}

static void add_type(DwarfWriter *writer, const DebugType *type)
{
    if (type)
        buffer_printf(add_attribute(writer, DW_AT_type, DW_FORM_ref4),
                      "\tfqb\t.Ldebug_type.%d-.Ldebug_info\n",
                      debug_type_number(writer->arena, &writer->types, type));
}

void add_entity(DwarfWriter *writer, const DebugEntity *entity)
{
    add_string(writer, DW_AT_name, entity->name);
    add_number_attribute(writer, DW_AT_decl_line, entity->line);
    add_type(writer, entity->type);
    add_flag(writer, DW_AT_external, entity->is_external);
}

void add_location(DwarfWriter *writer, const Whereabouts *place)
{
    buffer_printf(add_attribute(writer, DW_AT_location, DW_FORM_exprloc), "\t.uleb128\t%d\n%s",
                  place->size, place->text);
}

void begin_stale_memory(DwarfWriter *writer)
{
    begin_entry(writer, DW_TAG_variable, false);
    add_string(writer, DW_AT_name, STALE_MEMORY);
    add_flag(writer, DW_AT_artificial, true);
}

/* Variables with addresses of their own */

static Whereabouts address_of(const DwarfWriter *writer, const Symbol *symbol)
{
    return (Whereabouts){
        arena_printf(writer->arena, "\tfcb\t%d\n\tfqb\t_%s\n", DW_OP_addr, symbol->name),
        1 + ADDRESS_SIZE, 0};
}

/* One that is gone keeps its first value, unless stores to it were dropped. */
static void add_constant_value(DwarfWriter *writer, const Symbol *symbol)
{
    enum { LARGEST_CONSTANT = 255 };
    if (symbol->is_stale || symbol->addresses.count || symbol->size > LARGEST_CONSTANT)
        return;
    Buffer *out = add_attribute(writer, DW_AT_const_value, DW_FORM_block1);
    buffer_printf(out, "\tfcb\t%d\n", symbol->size);
    for (int i = 0; i < symbol->size; i++)
        buffer_printf(out, "\tfcb\t%d\n", symbol->bytes ? symbol->bytes[i] : 0);
}

static void write_variable(DwarfWriter *writer, const Symbol *symbol)
{
    begin_entry(writer, DW_TAG_variable, false);
    add_entity(writer, symbol->debug);
    Whereabouts place = address_of(writer, symbol);
    if (!module_has_symbol(writer->module, symbol))
        add_constant_value(writer, symbol);
    else if (!symbol->is_stale)
        add_location(writer, &place);
    end_entry(writer);
}

/* A pointer may still lead to such a variable. */
static void write_if_stale(DwarfWriter *writer, const Symbol *symbol)
{
    if (symbol->kind != SYMBOL_VARIABLE || !symbol->is_stale)
        return;
    Buffer size = buffer_new(writer->arena);
    buffer_add_leb128(&size, symbol->size, false);
    Whereabouts place = address_of(writer, symbol);
    place.text = arena_printf(writer->arena, "%s\tfcb\t%d\n\t.uleb128\t%d\n", place.text,
                              DW_OP_piece, symbol->size);
    place.size += 1 + (int)size.size;
    begin_stale_memory(writer);
    add_location(writer, &place);
    end_entry(writer);
}

static SymbolVector *statics_of(DwarfWriter *writer, const DebugEntity *function)
{
    if (!map_get_bytes(&writer->statics, &function, sizeof function))
        map_put_bytes(writer->arena, &writer->statics, &function, sizeof function,
                      NEW(writer->arena, SymbolVector));
    return map_get_bytes(&writer->statics, &function, sizeof function);
}

bool has_statics(DwarfWriter *writer, const DebugEntity *function)
{
    return statics_of(writer, function)->count;
}

void write_statics(DwarfWriter *writer, const DebugEntity *function)
{
    const SymbolVector *statics = statics_of(writer, function);
    EACH(i, statics)
        write_variable(writer, statics->items[i]);
}

static void write_member(DwarfWriter *writer, DebugKind kind, const DebugMember *member)
{
    static const int member_tags[] = {
        [DEBUG_FUNCTION] = DW_TAG_formal_parameter, [DEBUG_ENUM] = DW_TAG_enumerator};
    bool is_field = kind != DEBUG_FUNCTION && kind != DEBUG_ENUM;
    begin_entry(writer, is_field ? DW_TAG_member : member_tags[kind], false);
    add_string(writer, DW_AT_name, member->name);
    add_type(writer, member->type);
    if (kind == DEBUG_ENUM) {
        add_number_attribute(writer, DW_AT_const_value, member->position);
    } else if (member->bit_width) {
        add_number_attribute(writer, DW_AT_data_bit_offset, member->position);
        add_number_attribute(writer, DW_AT_bit_size, member->bit_width);
    } else if (is_field) {
        add_number_attribute(writer, DW_AT_data_member_location, member->position / 8);
    }
    end_entry(writer);
}

static int encoding_of(const DebugType *type)
{
    if (type->kind == DEBUG_SIGNED)
        return type->size == 1 ? DW_ATE_signed_char : DW_ATE_signed;
    if (type->kind == DEBUG_UNSIGNED)
        return type->size == 1 ? DW_ATE_unsigned_char : DW_ATE_unsigned;
    return type->kind == DEBUG_FLOAT ? DW_ATE_float : DW_ATE_boolean;
}

static void write_type(DwarfWriter *writer, const DebugType *type)
{
    bool is_array = type->kind == DEBUG_ARRAY, has_children = is_array || type->members.count;
    begin_entry(writer, tags[type->kind], has_children);
    add_string(writer, DW_AT_name, type->name);
    add_type(writer, type->base);
    if (!is_array && type->size > 0)
        add_number_attribute(writer, DW_AT_byte_size, type->size);
    if (tags[type->kind] == DW_TAG_base_type)
        add_number_attribute(writer, DW_AT_encoding, encoding_of(type));
    add_flag(writer, DW_AT_declaration, !is_array && type->size == DEBUG_INCOMPLETE);
    end_entry(writer);
    if (is_array) {
        begin_entry(writer, DW_TAG_subrange_type, false);
        if (type->size != DEBUG_INCOMPLETE)
            add_number_attribute(writer, DW_AT_count, type->size);
        end_entry(writer);
    }
    EACH(i, &type->members)
        write_member(writer, type->kind, &type->members.items[i]);
    if (has_children)
        end_children(writer);
}

/* Static functions of several files may have one name. */
static const char *function_key(const DwarfWriter *writer, const Symbol *symbol, const char *name)
{
    return arena_printf(writer->arena, "%s %s", name,
                        symbol->where.source ? symbol->where.source->name : "");
}

/* Gives each static local to its function; returns the others, and those whose function is gone or
 * is only inlined. */
static SymbolVector sort_variables(DwarfWriter *writer)
{
    SymbolVector all = {0}, globals = {0};
    Map functions = {0};
    EACH(i, &writer->module->symbols)
        PUSH(writer->arena, &all, writer->module->symbols.items[i]);
    EACH(i, &writer->module->dropped)
        PUSH(writer->arena, &all, writer->module->dropped.items[i]);
    EACH(i, &all) {
        Symbol *symbol = all.items[i];
        if (symbol->function && symbol->debug)
            map_put(writer->arena, &functions, function_key(writer, symbol, symbol->debug->name),
                    symbol);
    }
    EACH(i, &all) {
        Symbol *symbol = all.items[i];
        if (symbol->kind != SYMBOL_VARIABLE || !symbol->debug)
            continue;
        const Symbol *owner =
            map_get(&functions, function_key(writer, symbol, symbol->debug->owner));
        SymbolVector *statics = owner ? statics_of(writer, owner->debug) : NULL;
        if (statics)
            PUSH(writer->arena, statics, symbol);
        if (!owner || !module_has_symbol(writer->module, owner))
            PUSH(writer->arena, &globals, symbol);
    }
    return globals;
}

static void write_origin(DwarfWriter *writer, int number)
{
    buffer_printf(&writer->info, ".Ldebug_origin.%d\n", number);
    begin_entry(writer, DW_TAG_subprogram, false);
    add_entity(writer, writer->origins.items[number]);
    add_number_attribute(writer, DW_AT_inline, DW_INL_inlined);
    end_entry(writer);
}

static void write_unit(DwarfWriter *writer, const Source *source, SymbolVector globals)
{
    begin_entry(writer, DW_TAG_compile_unit, true);
    add_string(writer, DW_AT_producer, "cc6809 " CC6809_VERSION);
    add_number_attribute(writer, DW_AT_language, DW_LANG_C11);
    add_string(writer, DW_AT_name, source ? source->name : "");
    add_string(writer, DW_AT_comp_dir,
               writer->options->directory ? writer->options->directory : "");
    buffer_add_string(add_attribute(writer, DW_AT_low_pc, DW_FORM_addr), "\tfqb\t0\n");
    buffer_add_string(add_attribute(writer, DW_AT_ranges, DW_FORM_sec_offset),
                      "\tfqb\t.Ldebug_ranges\n");
    buffer_add_string(add_attribute(writer, DW_AT_stmt_list, DW_FORM_sec_offset),
                      "\tfqb\t.Ldebug_line\n");
    end_entry(writer);
    EACH(i, &globals)
        write_variable(writer, globals.items[i]);
    EACH(i, &writer->module->symbols)
        write_if_stale(writer, writer->module->symbols.items[i]);
    EACH(i, &writer->subprograms)
        write_subprogram(writer, &writer->subprograms.items[i]);
    EACH(i, &writer->origins)
        write_origin(writer, i);
    EACH(i, &writer->types.types) {
        buffer_printf(&writer->info, ".Ldebug_type.%d\n", i + 1);
        write_type(writer, writer->types.types.items[i]);
    }
    end_children(writer);
}

void dwarf_writer_finish(DwarfWriter *writer, Buffer *out)
{
    SymbolVector globals = sort_variables(writer);
    if (writer->subprograms.count == 0 && globals.count == 0)
        return;
    const Symbol *first =
        writer->subprograms.count ? writer->subprograms.items[0].routine->symbol : globals.items[0];
    write_unit(writer, first->where.source, globals);
    buffer_printf(out, "\tsection\t.debug_abbrev\n.Ldebug_abbrev\n%s\tfcb\t0\n",
                  writer->abbreviations.bytes);
    buffer_printf(out,
                  "\tsection\t.debug_info\n.Ldebug_info\n\tfqb\t.Ldebug_info_end-.Ldebug_info-4\n"
                  "\tfdb\t%d\n\tfqb\t.Ldebug_abbrev\n\tfcb\t%d\n%s.Ldebug_info_end\n",
                  DWARF_VERSION, ADDRESS_SIZE, writer->info.bytes);
    if (writer->locations.size)
        buffer_printf(out, "\tsection\t.debug_loc\n%s", writer->locations.bytes);
    if (writer->ranges.size)
        buffer_printf(out, "\tsection\t.debug_ranges\n%s", writer->ranges.bytes);
}
