/* Finds variables and their types in the DWARF. A global is at an address; a local is at an offset
 * from S as it was at its function's first instruction, which the call stack knows. */
#include <dwarf.h>
#include <elfutils/libdw.h>
#include <string.h>

#include "emu6809/debug/values.h"

#define EACH_UNIT(unit, view) \
    for (Dwarf_CU *at = NULL; \
         !dwarf_get_units((view)->monitor->program->dwarf, at, &at, NULL, NULL, &unit, NULL);)
#define EACH_CHILD(child, parent) \
    for (int done = dwarf_child(parent, &child); !done; done = dwarf_siblingof(&child, &child))

static int64_t attribute(Dwarf_Die *entry, unsigned name, int64_t otherwise)
{
    Dwarf_Attribute found;
    Dwarf_Word value;
    return dwarf_formudata(dwarf_attr(entry, name, &found), &value) ? otherwise : (int64_t)value;
}

static const DataType *type_of(FrameView *view, Dwarf_Die *owner);

static void read_base_type(Dwarf_Die *entry, DataType *type)
{
    int64_t encoding = attribute(entry, DW_AT_encoding, DW_ATE_signed);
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
            member.value = attribute(&child, DW_AT_const_value, 0);
        } else if (dwarf_tag(&child) == DW_TAG_member) {
            member.type = type_of(view, &child);
            member.value = attribute(&child, DW_AT_data_bit_offset,
                                     8 * attribute(&child, DW_AT_data_member_location, 0));
            member.bits = (int)attribute(&child, DW_AT_bit_size, 0);
        } else {
            continue;
        }
        PUSH(view->arena, &type->members, member);
    }
}

/* `range` is the first of an array's dimensions that are left. */
static DataType array_of(FrameView *view, const DataType *element, Dwarf_Die range)
{
    int64_t count = attribute(&range, DW_AT_count, attribute(&range, DW_AT_upper_bound, -1) + 1);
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
    type->size = (uint16_t)attribute(entry, DW_AT_byte_size, 0);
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
    EACH_UNIT(unit, view) {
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
    const CallStack *stack = &view->monitor->stack;
    GuestVariable variable = {dwarf_diename(entry),
                              {type_of(view, entry), .in_memory = true},
                              dwarf_tag(entry) == DW_TAG_formal_parameter,
                              .is_lost = true,
                              .line = (int)attribute(entry, DW_AT_decl_line, 0)};
    Dwarf_Attribute location;
    Dwarf_Op *operations;
    size_t count;
    if (dwarf_getlocation(dwarf_attr(entry, DW_AT_location, &location), &operations, &count) ||
        count < 1 || count > 2)
        return variable;
    variable.datum.address = operations->number;
    if (operations->atom == DW_OP_addr) {
        variable.is_lost = !operations->number; /* the linker dropped it */
        variable.datum.overlay =
            program_overlay(view->monitor->program, operations->number / ADDRESS_COUNT);
    } else if (operations->atom == DW_OP_fbreg && view->frame < stack->depth) {
        variable.datum.address += stack->calls[stack->depth - 1 - view->frame].s;
        variable.datum.is_local = true;
        variable.is_lost = false;
    }
    if (count == 2) { /* a struct parameter is passed as an address */
        variable.is_lost |= operations[1].atom != DW_OP_deref_size;
        variable.datum.address = board_peek_word(view->monitor->board, variable.datum.address);
    }
    return variable;
}

static bool is_variable(Dwarf_Die *entry)
{
    return (dwarf_tag(entry) == DW_TAG_variable || dwarf_tag(entry) == DW_TAG_formal_parameter) &&
           dwarf_diename(entry);
}

static void add_locals(FrameView *view, Dwarf_Die *scope, GuestVariableVector *locals)
{
    unsigned pc =
        program_linked_address(view->monitor->program, frame_pc(view->monitor, view->frame));
    Dwarf_Die child;
    EACH_CHILD(child, scope) {
        int tag = dwarf_tag(&child);
        if (is_variable(&child) && dwarf_tag(scope) != DW_TAG_compile_unit)
            PUSH(view->arena, locals, read_variable(view, &child));
        else if ((tag == DW_TAG_subprogram || tag == DW_TAG_lexical_block) &&
                 dwarf_haspc(&child, pc) == 1)
            add_locals(view, &child, locals);
    }
}

GuestVariableVector view_locals(FrameView *view)
{
    GuestVariableVector locals = {0};
    Dwarf_Die unit;
    EACH_UNIT(unit, view)
        add_locals(view, &unit, &locals);
    return locals;
}

/* Of several with one name, the last that has been declared by the current line. */
static bool find_local(FrameView *view, const char *name, GuestVariable *found)
{
    const GuestLine *line = view->monitor->program->line_at[frame_pc(view->monitor, view->frame)];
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
    EACH_UNIT(unit, view) {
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
    EACH_UNIT(unit, view) {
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
        name, .datum = {type, .in_memory = true, .address = cpu_address(program, symbol->address),
                        .overlay = program_overlay_at(program, symbol->address)}};
    return true;
}

bool view_find(FrameView *view, const char *name, GuestVariable *found)
{
    return find_local(view, name, found) || find_global(view, name, found) ||
           find_constant(view, name, found) || find_symbol(view, name, found);
}
