/* Gathers the sections of each overlay, and takes the overlays through the link. */
#include "binutils/ld/overlay.h"

#include <assert.h>
#include <string.h>

#include "support/number.h"

enum { MOST_OVERLAYS = 255, CALL_RECORD_SIZE = 5 };
/* Calls that are allowed for beyond the bound, where that cannot be trusted. */
enum { SPARE_FOR_POINTERS = 16, SPARE_FOR_RECURSION = 128 };

static void add_section(Overlay *overlay, Arena *arena, ObjectSection *section)
{
    PUSH(arena, &overlay->sections, section);
    section->overlay = overlay->number;
    overlay->size = end_after(section, overlay->size);
    overlay->alignment = larger(overlay->alignment, section->alignment);
}

static OverlayVector gather(const Link *link)
{
    OverlayVector all = {0};
    Map by_name = {0};
    EACH_KEPT(section, link) {
        const char *name = section_overlay(link->arena, section->name);
        if (!name || !section->bytes || !section->size)
            continue;
        Overlay *overlay = map_get(&by_name, name);
        if (!overlay) {
            overlay = NEW(link->arena, Overlay);
            *overlay = (Overlay){name, .number = all.count + 1};
            map_put(link->arena, &by_name, name, overlay);
            PUSH(link->arena, &all, overlay);
        }
        add_section(overlay, link->arena, section);
    }
    return all;
}

/* The runtime finds each by its name, and the end of `calls` by another. */
static ObjectSection *own_section(Link *link, Object *own, SectionKind kind, const char *name)
{
    ObjectSection *section = object_add_section(link->arena, own, section_kinds[kind].name, kind);
    define_symbol(link, own, name, section, 0);
    return section;
}

static void add_own_object(Link *link, Overlays *overlays)
{
    Object *own = overlays->own = object_new(link->arena, "the linker");
    PUSH(link->arena, &link->objects, own);
    overlays->stubs = object_add_section(link->arena, own, ".text", SECTION_TEXT);
    overlays->table = own_section(link, own, SECTION_RODATA, "__overlay_table");
    overlays->calls = own_section(link, own, SECTION_BSS, "__overlay_calls");
    overlays->room = own_section(link, own, SECTION_BSS, "__overlay_room");
}

static bool make_room_for_calls(const LinkLayout *layout)
{
    Link *link = layout->link;
    const Overlays *overlays = layout->overlays;
    Nesting nesting = measure_nesting(layout, overlays->stubs);
    int count = nesting.depth + nesting.is_pointed_to * SPARE_FOR_POINTERS +
                nesting.recurses * SPARE_FOR_RECURSION;
    overlays->calls->size = larger(count, 1) * CALL_RECORD_SIZE;
    link_definition(link, "__overlay_calls_end")->value = overlays->calls->size;
    return !nesting.handler || overlays->store != STORE_DISK ||
           report_error(link->diagnostics, place_of_extent(link->arena, nesting.handler),
                        "the interrupt handler %s calls into an overlay, which cannot be read from "
                        "the disk at such a time",
                        quoted_name(link->arena, extent_name(nesting.handler)));
}

static void set_table(const LinkLayout *layout)
{
    Buffer table = overlay_table(layout);
    ObjectSection *section = layout->overlays->table;
    assert(!section->size || section->size == (int)table.size);
    section->bytes = (uint8_t *)table.bytes;
    section->size = (int)table.size;
}

bool prepare_overlays(LinkLayout *layout)
{
    Link *link = layout->link;
    OverlayStore store = choose_store(link->options);
    OverlayVector all = store ? gather(link) : (OverlayVector){0};
    if (!all.count)
        return true;
    if (all.count > MOST_OVERLAYS)
        return report_error(link->diagnostics, NOWHERE,
                            "the program has %d overlays; the most is %d", all.count,
                            MOST_OVERLAYS);
    ObjectSymbol *enter = require(link, entry_for_store(store));
    if (!enter)
        return report_error(link->diagnostics, NOWHERE, "overlays need the standard libraries");
    Overlays *overlays = layout->overlays = NEW(link->arena, Overlays);
    *overlays = (Overlays){store, .all = all};
    add_own_object(link, overlays);
    define_symbol(link, overlays->own, "__overlay_calls_end", overlays->calls, 0);
    find_extents(layout);
    overlays->are_stored = add_stubs(layout, enter) && store_overlays(layout);
    if (overlays->are_stored)
        set_table(layout);
    if (store == STORE_CARTRIDGE)
        change_memory(link, map_copied(link->arena, link->options->memory));
    keep_what_is_reached(link);
    find_extents(layout);
    return make_room_for_calls(layout) && overlays->are_stored;
}

void place_overlays(const LinkLayout *layout)
{
    EACH(i, &layout->overlays->all) {
        Overlay *overlay = layout->overlays->all.items[i];
        if (overlay->is_copied)
            overlay->address = layout->overlays->room->address;
        AddressRange range = {overlay->address, overlay->address};
        EACH(j, &overlay->sections)
            append_section(&range, overlay->sections.items[j]);
    }
}

static void relocate_overlay(const LinkLayout *layout, Overlay *overlay)
{
    overlay->bytes = arena_allocate(layout->link->arena, (size_t)overlay->size);
    EACH(i, &overlay->sections) {
        const ObjectSection *section = overlay->sections.items[i];
        int offset = section->address - overlay->address;
        assert(offset >= 0 && offset + section->size <= overlay->size);
        relocate(layout, section,
                 memcpy(overlay->bytes + offset, section->bytes, (size_t)section->size));
    }
}

void finish_overlays(const LinkLayout *layout, Executable *executable)
{
    Arena *arena = layout->link->arena;
    EACH(i, &layout->overlays->all) {
        Overlay *overlay = layout->overlays->all.items[i];
        relocate_overlay(layout, overlay);
        ObjectSection *output = object_add_section(
            arena, &executable->contents, arena_printf(arena, OVERLAY_PREFIX "%s", overlay->name),
            SECTION_TEXT);
        output->address = overlay_address(overlay->number, overlay->address);
        output->physical_address = put_in_store(layout, overlay, executable);
        output->bytes = overlay->bytes;
        output->size = overlay->size;
    }
    set_table(layout);
}
