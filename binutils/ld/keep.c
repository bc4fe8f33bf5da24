/* Marks the sections that the entry point reaches through relocations; the rest are dropped.
 *
 * An object's .init and .fini fragments go with any other section of it. Some of the start-up code
 * is named by no program, since it serves a kind of section or machine; that is asked for here. */
#include <assert.h>
#include <string.h>

#include "binutils/ld/linker.h"

typedef struct {
    Link *link;
    SectionVector waiting;
    Map objects_seen;
    Map names_kept; /* of sections */
    bool has_first_values, has_direct;
} Keeper;

/* An assembly file's mixed section is mostly code, which is not worth a second copy. */
static bool has_first_values(const ObjectSection *section)
{
    return section->kind == SECTION_DATA ||
           (section->kind == SECTION_MIXED && section->object->assembly.has_compiled_code);
}

static void keep(Keeper *keeper, ObjectSection *section)
{
    if (!section || section->is_kept || section->kind == SECTION_DEBUG)
        return;
    section->is_kept = true;
    keeper->has_first_values |= section->size > 0 && has_first_values(section);
    keeper->has_direct |= section->size > 0 && section->kind == SECTION_DIRECT;
    PUSH(keeper->link->arena, &keeper->waiting, section);
}

static void keep_fragments(Keeper *keeper, Object *object)
{
    if (map_get_bytes(&keeper->objects_seen, &object, sizeof object))
        return;
    map_put_bytes(keeper->link->arena, &keeper->objects_seen, &object, sizeof object, object);
    EACH(i, &object->sections) {
        ObjectSection *section = object->sections.items[i];
        if (section->kind == SECTION_INIT || section->kind == SECTION_FINI)
            keep(keeper, section);
    }
}

static void keep_all_named(Keeper *keeper, const char *name)
{
    if (map_get(&keeper->names_kept, name))
        return;
    map_put(keeper->link->arena, &keeper->names_kept, name, keeper);
    EACH(i, &keeper->link->objects) {
        const SectionVector *sections = &keeper->link->objects.items[i]->sections;
        EACH(j, sections)
            if (strcmp(sections->items[j]->name, name) == 0)
                keep(keeper, sections->items[j]);
    }
}

/* Some of the names that the linker defines ask for what they stand for. */
static void follow_own_symbol(Keeper *keeper, const char *name)
{
    for (int page = 0; page < DISPLAY_PAGE_COUNT; page++)
        keeper->link->uses_page[page] |= strcmp(name, page_symbols[page]) == 0;
    if (section_bounded_by(name))
        keep_all_named(keeper, section_bounded_by(name));
}

static void follow(Keeper *keeper, ObjectSymbol *symbol)
{
    const ObjectSymbol *target = resolve(keeper->link, symbol);
    if (target)
        keep(keeper, target->section);
    else if (symbol)
        follow_own_symbol(keeper, symbol->name);
}

static void drain(Keeper *keeper)
{
    while (keeper->waiting.count) {
        ObjectSection *section = POP(&keeper->waiting);
        assert(section->is_kept);
        keep_fragments(keeper, section->object);
        EACH(i, &section->relocations)
            follow(keeper, section->relocations.items[i].symbol);
    }
}

static void keep_named(Keeper *keeper, const char *name)
{
    follow(keeper, require(keeper->link, name));
    drain(keeper);
}

/* A program that returns to BASIC must leave it sound, and may be started again. */
static void keep_parts_for_basic(Keeper *keeper)
{
    static const char *const page_checks[DISPLAY_PAGE_COUNT] = {"__check_page0", "__check_page1"};
    if (keeper->has_first_values)
        keep_named(keeper, "__fresh_data");
    for (int page = 0; page < DISPLAY_PAGE_COUNT; page++)
        if (keeper->link->uses_page[page])
            keep_named(keeper, page_checks[page]);
}

static void keep_start_up_parts(Keeper *keeper)
{
    const LinkOptions *options = keeper->link->options;
    const MemoryMap *memory = options->memory;
    for (int i = 0; i < MOST_REGIONS; i++)
        if (memory->regions[i].needs)
            keep_named(keeper, memory->regions[i].needs);
    if (options->target.machine->has_basic && !memory->is_for_cartridge && !memory->is_by_hand)
        keep_parts_for_basic(keeper);
    if (keeper->has_direct)
        keep_named(keeper, "__direct_page");
}

void keep_what_is_reached(Link *link)
{
    Keeper keeper = {.link = link};
    EACH_KEPT(section, link)
        section->is_kept = false;
    for (int i = 0; i < link->given_count; i++)
        EACH(j, &link->objects.items[i]->sections) {
            ObjectSection *section = link->objects.items[i]->sections.items[j];
            if (section->kind == SECTION_ABSOLUTE)
                keep(&keeper, section);
        }
    for (int i = 0; i < link->given_count; i++)
        if (link->objects.items[i]->has_needed_fragments)
            keep_fragments(&keeper, link->objects.items[i]);
    keep_named(&keeper, ENTRY_SYMBOL);
    if (link->options->has_runtime)
        keep_start_up_parts(&keeper);
}
