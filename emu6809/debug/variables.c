/* Finds variables and their types in the DWARF. */
#include <dwarf.h>
#include <string.h>

#include "emu6809/debug/entries.h"

static const DataType *type_of(FrameView *view, Dwarf_Die *owner);

static void read_base_type(Dwarf_Die *entry, DataType *type)
{
    int64_t encoding = entry_number(entry, DW_AT_encoding, DW_ATE_signed);
    type->is_signed = encoding == DW_ATE_signed || encoding == DW_ATE_signed_char;
    if (encoding == DW_ATE_float)
        type->kind = DATA_FLOAT;
    else if (encoding == DW_ATE_boolean)
        type->kind = DATA_BOOLEAN;
    else if (type->size == 1)
        type->kind = DATA_CHARACTER;
    else
        type->kind = DATA_INTEGER;
}

static void read_members(FrameView *view, Dwarf_Die *entry, DataType *type)
{
    Dwarf_Die child;
    EACH_CHILD(child, entry) {
        DataMember member = {.name = dwarf_diename(&child)};
        if (dwarf_tag(&child) == DW_TAG_enumerator) {
            member.value = entry_number(&child, DW_AT_const_value, 0);
        } else if (dwarf_tag(&child) == DW_TAG_member) {
            member.type = type_of(view, &child);
            member.value = entry_number(&child, DW_AT_data_bit_offset,
                                        8 * entry_number(&child, DW_AT_data_member_location, 0));
            member.bits = (int)entry_number(&child, DW_AT_bit_size, 0);
        } else {
            continue;
        }
        PUSH(view->arena, &type->members, member);
    }
}

/* `range` is the first of an array's dimensions that are left. */
static DataType array_of(FrameView *view, const DataType *element, Dwarf_Die range)
{
    int64_t count =
        entry_number(&range, DW_AT_count, entry_number(&range, DW_AT_upper_bound, -1) + 1);
    if (dwarf_siblingof(&range, &range) == 0) {
        DataType row = array_of(view, element, range);
        element = arena_copy(view->arena, &row, sizeof row);
    }
    return (DataType){DATA_ARRAY, (uint16_t)((uint16_t)count * element->size), .target = element};
}

static bool is_type_with_name(Dwarf_Die *entry)
{
    int tag = dwarf_tag(entry);
    return tag == DW_TAG_typedef || tag == DW_TAG_base_type || tag == DW_TAG_structure_type ||
           tag == DW_TAG_union_type || tag == DW_TAG_enumeration_type;
}

static const char *type_name(Arena *arena, Dwarf_Die *entry)
{
    const char *name = dwarf_diename(entry) ? dwarf_diename(entry) : "{...}";
    switch (dwarf_tag(entry)) {
    case DW_TAG_structure_type:
        return arena_printf(arena, "struct %s", name);
    case DW_TAG_union_type:
        return arena_printf(arena, "union %s", name);
    case DW_TAG_enumeration_type:
        return arena_printf(arena, "enum %s", name);
    default:
        return name;
    }
}

static void read_type(FrameView *view, Dwarf_Die *entry, DataType *type)
{
    Dwarf_Die range;
    type->size = (uint16_t)entry_number(entry, DW_AT_byte_size, 0);
    if (is_type_with_name(entry))
        type->name = type_name(view->arena, entry);
    switch (dwarf_tag(entry)) {
    case DW_TAG_base_type:
        read_base_type(entry, type);
        break;
    case DW_TAG_pointer_type:
        *type = (DataType){.kind = DATA_POINTER, .size = 2};
        type->target = type_of(view, entry);
        break;
    case DW_TAG_array_type:
        if (dwarf_child(entry, &range) == 0)
            *type = array_of(view, type_of(view, entry), range);
        break;
    case DW_TAG_enumeration_type:
    case DW_TAG_structure_type:
    case DW_TAG_union_type:
        type->kind = dwarf_tag(entry) == DW_TAG_enumeration_type ? DATA_ENUM : DATA_RECORD;
        type->is_signed = true;
        read_members(view, entry, type);
        break;
    default:
        break;
    }
}

/* The type that an entry is, less typedefs and qualifiers. */
static const DataType *type_at(FrameView *view, Dwarf_Die entry)
{
    if (dwarf_peel_type(&entry, &entry))
        return data_type_new(view->arena, DATA_OPAQUE, 0, false);
    Dwarf_Off place = dwarf_dieoffset(&entry);
    DataType *type = map_get_bytes(&view->types, &place, sizeof place);
    if (!type) {
        type = data_type_new(view->arena, DATA_OPAQUE, 0, false);
        map_put_bytes(view->arena, &view->types, &place, sizeof place, type);
        read_type(view, &entry, type);
    }
    return type;
}

/* The type that an entry refers to. */
static const DataType *type_of(FrameView *view, Dwarf_Die *owner)
{
    Dwarf_Attribute reference;
    Dwarf_Die entry;
    if (!dwarf_formref_die(dwarf_attr(owner, DW_AT_type, &reference), &entry))
        return data_type_new(view->arena, DATA_OPAQUE, 0, false);
    return type_at(view, entry);
}

const DataType *view_find_type(FrameView *view, const char *name)
{
    const DataType *found = NULL;
    Dwarf_Die unit, child;
    EACH_UNIT(unit, view->monitor->program) {
        EACH_CHILD(child, &unit) {
            if ((!found || !found->size) && is_type_with_name(&child) &&
                strcmp(type_name(view->arena, &child), name) == 0)
                found = type_at(view, child);
        }
    }
    return found;
}

static GuestVariable read_variable(FrameView *view, Dwarf_Die *entry)
{
    GuestVariable variable = {dwarf_diename(entry),
                              {.type = type_of(view, entry)},
                              dwarf_tag(entry) == DW_TAG_formal_parameter,
                              .line = (int)entry_number(entry, DW_AT_decl_line, 0)};
    variable.is_lost = !locate_variable(view, entry, &variable.datum);
    return variable;
}

static bool is_variable(Dwarf_Die *entry)
{
    return (dwarf_tag(entry) == DW_TAG_variable || dwarf_tag(entry) == DW_TAG_formal_parameter) &&
           dwarf_diename(entry) && !is_stale_memory(entry);
}

static void add_locals(FrameView *view, Dwarf_Die *scope, unsigned pc, GuestVariableVector *locals)
{
    Dwarf_Die child;
    EACH_CHILD(child, scope) {
        if (is_variable(&child))
            PUSH(view->arena, locals, read_variable(view, &child));
        else if (dwarf_tag(&child) == DW_TAG_lexical_block && dwarf_haspc(&child, pc) == 1)
            add_locals(view, &child, pc, locals);
    }
}

GuestVariableVector view_locals(FrameView *view)
{
    const GuestProgram *program = view->monitor->program;
    GuestPlace place = frame_at(view->monitor, view->frame).place;
    GuestVariableVector locals = {0};
    Dwarf_Die body;
    if (place.body && dwarf_offdie(program->dwarf, place.body->entry, &body))
        add_locals(view, &body, program_linked_address(program, place.address), &locals);
    return locals;
}

/* Of several with one name, the last that has been declared by the current line. */
static bool find_local(FrameView *view, const char *name, GuestVariable *found)
{
    const GuestLine *line = frame_at(view->monitor, view->frame).place.line;
    GuestVariableVector locals = view_locals(view);
    bool exists = false;
    EACH(index, &locals) {
        const GuestVariable *local = &locals.items[index];
        if (strcmp(local->name, name) == 0 && (!exists || (line && local->line <= line->number))) {
            *found = *local;
            exists = true;
        }
    }
    return exists;
}

static bool find_global(FrameView *view, const char *name, GuestVariable *found)
{
    Dwarf_Die unit, child;
    bool exists = false;
    EACH_UNIT(unit, view->monitor->program) {
        EACH_CHILD(child, &unit) {
            if (is_variable(&child) && strcmp(dwarf_diename(&child), name) == 0 &&
                (!exists || found->is_lost)) {
                *found = read_variable(view, &child);
                exists = true;
            }
        }
    }
    return exists;
}

static bool find_constant_in(const DataType *type, const char *name, GuestVariable *found)
{
    EACH(index, &type->members) {
        const DataMember *constant = &type->members.items[index];
        if (constant->name && strcmp(constant->name, name) == 0) {
            *found = (GuestVariable){name, .datum = {type, .number = (int16_t)constant->value}};
            return true;
        }
    }
    return false;
}

static bool find_constant(FrameView *view, const char *name, GuestVariable *found)
{
    Dwarf_Die unit, child;
    EACH_UNIT(unit, view->monitor->program) {
        EACH_CHILD(child, &unit) {
            if (dwarf_tag(&child) == DW_TAG_enumeration_type &&
                find_constant_in(type_at(view, child), name, found))
                return true;
        }
    }
    return false;
}

static DataKind kind_of_symbol(const GuestSymbol *symbol)
{
    if (symbol->is_code || !symbol->size)
        return DATA_OPAQUE;
    if (symbol->size == 1 || symbol->size == 2 || symbol->size == 4)
        return DATA_INTEGER;
    return DATA_ARRAY;
}

static bool find_symbol(FrameView *view, const char *name, GuestVariable *found)
{
    const GuestProgram *program = view->monitor->program;
    const GuestSymbol *symbol = program_symbol(program, name);
    if (!symbol)
        return false;
    DataType *type = data_type_new(view->arena, kind_of_symbol(symbol), symbol->size, true);
    type->target = data_type_new(view->arena, DATA_INTEGER, 1, false);
    *found = (GuestVariable){
        name,
        .datum = {type, .in_memory = true, .address = cpu_address(program, symbol->address),
                  .overlay = program_overlay_at(program, symbol->address), .may_be_stale = true}};
    return true;
}

bool view_find(FrameView *view, const char *name, GuestVariable *found)
{
    return find_local(view, name, found) || find_global(view, name, found) ||
           find_constant(view, name, found) || find_symbol(view, name, found);
}
