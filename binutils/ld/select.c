/* Chooses the archive members that a program needs, and one definition for each name.
 *
 * A plain definition beats a tentative one, of which the largest wins, and both beat a weak one.
 * The program's own beats a member's, so a program may replace any function of a library; but a
 * tentative one gives way to a member's of its kind, and takes that member in. A weak reference
 * takes in no member. */
#include <assert.h>
#include <string.h>

#include "binutils/ld/linker.h"

static void put_if_first(Arena *arena, Map *map, const char *name, void *value)
{
    if (!map_get(map, name))
        map_put(arena, map, name, value);
}

void library_add(Arena *arena, Library *library, Object *member, bool is_own)
{
    EACH(i, &member->symbols) {
        ObjectSymbol *symbol = member->symbols.items[i];
        if (!symbol->is_defined || symbol->binding == BINDING_LOCAL)
            continue;
        put_if_first(arena, &library->members_by_symbol, symbol->name, member);
        if (symbol->binding == BINDING_GLOBAL)
            put_if_first(arena, &library->firm_symbols, symbol->name, symbol);
        if (symbol->binding == BINDING_GLOBAL && is_own)
            put_if_first(arena, &library->own_firm_symbols, symbol->name, symbol);
    }
}

ObjectSymbol *link_definition(const Link *link, const char *name)
{
    return map_get(&link->definitions, name);
}

ObjectSymbol *resolve(const Link *link, ObjectSymbol *symbol)
{
    if (!symbol || symbol->binding == BINDING_LOCAL)
        return symbol;
    return link_definition(link, symbol->name);
}

const char *quoted_name(Arena *arena, const char *name)
{
    if (name[0] == '_' && name[1] && name[1] != '_')
        return arena_printf(arena, "'%s' ('%s' in assembly)", name + 1, name);
    return arena_printf(arena, "'%s'", name);
}

Location place_of(Arena *arena, const ObjectSymbol *symbol)
{
    if (symbol->is_defined && symbol->declared.where.source)
        return symbol->declared.where;
    if (symbol->where.source)
        return symbol->where;
    return location_of_file(arena, symbol->object->name, 0);
}

bool names_code(const ObjectSymbol *symbol)
{
    DeclaredKind kind = symbol->declared.kind;
    return symbol->is_function || kind == DECLARED_INSTRUCTION || kind == DECLARED_FUNCTION;
}

static int room_of(const ObjectSymbol *symbol)
{
    const ObjectSection *section = symbol->section;
    if (symbol->declared.kind > DECLARED_FUNCTION)
        return symbol->declared.size;
    if (!section || section->bytes || names_code(symbol))
        return 0;
    return section->size - symbol->value;
}

/* Where nothing is declared, as in the text of -S, a weak name for reserved room is one. */
bool is_tentative(const ObjectSymbol *symbol)
{
    if (!symbol->is_defined || symbol->binding != BINDING_WEAK)
        return false;
    if (symbol->declared.kind == DECLARED_NOTHING)
        return room_of(symbol) > 0;
    return symbol->declared.is_tentative;
}

/* Whether the later definition of a name beats the earlier one. */
static bool beats(const ObjectSymbol *later, const ObjectSymbol *earlier)
{
    assert(later->is_defined && earlier->is_defined);
    if (earlier->binding != BINDING_WEAK || later->binding != BINDING_WEAK)
        return earlier->binding == BINDING_WEAK;
    if (!is_tentative(later) || names_code(later))
        return false;
    return !is_tentative(earlier) || room_of(later) > room_of(earlier);
}

/* Whether a member's definition is the one that a tentative definition stands in for. The
 * object of a whole program declares nothing, and its names have been through this already. */
static bool completes(const ObjectSymbol *member, const ObjectSymbol *tentative)
{
    bool is_settled = !tentative->declared.kind && tentative->object->assembly.has_compiled_code;
    return is_tentative(tentative) && !is_settled && names_code(member) == names_code(tentative);
}

bool is_given(const Link *link, const Object *object)
{
    for (int i = 0; i < link->given_count; i++)
        if (link->objects.items[i] == object)
            return true;
    return false;
}

static void report_second_definition(const Link *link, const ObjectSymbol *second,
                                     const ObjectSymbol *first)
{
    Arena *arena = link->arena;
    report_error(link->diagnostics, place_of(arena, second), "%s is defined twice: in %s and in %s",
                 quoted_name(arena, second->name), first->object->name, second->object->name);
    if (place_of(arena, first).line)
        report_note(link->diagnostics, place_of(arena, first), "the first definition is here");
}

static void add_object(Link *link, Object *object, bool is_member)
{
    PUSH(link->arena, &link->objects, object);
    EACH(i, &object->sections)
        object->sections.items[i]->is_kept = false;
    EACH(i, &object->symbols) {
        ObjectSymbol *symbol = object->symbols.items[i];
        if (!symbol->is_defined || symbol->binding == BINDING_LOCAL)
            continue;
        const ObjectSymbol *earlier = link_definition(link, symbol->name);
        if (earlier && is_member && is_given(link, earlier->object) && !completes(symbol, earlier))
            continue;
        if (!earlier || beats(symbol, earlier))
            map_put(link->arena, &link->definitions, symbol->name, symbol);
        else if (!is_member && symbol->binding == BINDING_GLOBAL)
            report_second_definition(link, symbol, earlier);
    }
}

/* The IR of a member cannot be rid of a label that has lost, so its code must serve. */
static void add_member(Link *link, Object *member)
{
    add_object(link, member, true);
    for (int i = 0; member->assembly.exports_names && i < member->symbols.count; i++) {
        ObjectSymbol *symbol = member->symbols.items[i];
        if (symbol->is_defined && symbol->binding == BINDING_GLOBAL &&
            resolve(link, symbol) != symbol)
            member->ir = NULL;
    }
}

static void take_member_for(Link *link, const char *name)
{
    Object *member = map_get(&link->library->members_by_symbol, name);
    if (member && !link_definition(link, name))
        add_member(link, member);
}

/* A program that knows nothing of a standard library may well have a variable of the same name as
 * one there, so only a member that uses the name takes that in. */
static void complete(Link *link, const char *name, bool is_for_member)
{
    const Library *library = link->library;
    const ObjectSymbol *found = link_definition(link, name);
    const ObjectSymbol *firm =
        map_get(is_for_member ? &library->firm_symbols : &library->own_firm_symbols, name);
    if (found && firm && completes(firm, found))
        add_member(link, firm->object);
}

static void take_members_from(Link *link, int first_object)
{
    for (int i = first_object; i < link->objects.count; i++) {
        const Object *object = link->objects.items[i];
        EACH(j, &object->symbols) {
            const ObjectSymbol *symbol = object->symbols.items[j];
            if (!symbol->is_defined && symbol->binding != BINDING_WEAK)
                take_member_for(link, symbol->name);
            if (symbol->binding != BINDING_LOCAL)
                complete(link, symbol->name, i >= link->given_count);
        }
    }
}

ObjectSymbol *require(Link *link, const char *name)
{
    int first_new = link->objects.count;
    take_member_for(link, name);
    take_members_from(link, first_new);
    return link_definition(link, name);
}

void change_memory(Link *link, const MemoryMap *memory)
{
    LinkOptions *options = arena_copy(link->arena, link->options, sizeof *options);
    options->memory = memory;
    link->options = options;
}

Link *link_select(Arena *arena, Diagnostics *diagnostics, const LinkOptions *options,
                  const ObjectVector *objects, const Library *library)
{
    Link *link = NEW(arena, Link);
    *link = (Link){arena, diagnostics, options, library, .given_count = objects->count};
    int errors = diagnostics->errors;
    EACH(i, objects)
        add_object(link, objects->items[i], false);
    if (diagnostics->errors > errors)
        return NULL;
    take_members_from(link, 0);
    keep_what_is_reached(link);
    return check_targets(link) && check_declarations(link) ? link : NULL;
}
