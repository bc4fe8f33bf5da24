/* Lays the program out in the memory map that it was given, or else in one with more room. */
#include "binutils/ld/overlay.h"
#include "support/number.h"

static void lay_out(LinkLayout *layout)
{
    find_extents(layout);
    measure_stack(layout);
    place_sections(layout);
}

/* Each map has start-up code of its own. */
static void lay_out_in(LinkLayout *layout, const MemoryMap *memory)
{
    change_memory(layout->link, memory);
    keep_what_is_reached(layout->link);
    lay_out(layout);
}

/* A window on other blocks cuts the addresses above it off from the program. They are the stack's,
 * which keeps half of what it can spare if that will do. */
static void share_with_stack(LinkLayout *layout)
{
    Arena *arena = layout->link->arena;
    const MemoryMap *memory = layout->link->options->memory;
    AddressRange all = {memory->switched.end, layout->stack_top - stack_need(layout)}, part = all;
    if (range_size(all) <= 0)
        return;
    part.end -= larger(range_size(all) - room_lacking(layout), 0) / 2;
    lay_out_in(layout, map_with_upper_bss(arena, memory, part));
    if (room_lacking(layout) > 0)
        lay_out_in(layout, map_with_upper_bss(arena, memory, all));
}

/* Two regions are joined only if need be, since the stack must then leave the place where BASIC's
 * routines could use it, and BASIC cannot load the whole program. */
void find_room(LinkLayout *layout)
{
    const Link *link = layout->link;
    lay_out(layout);
    if (!link->options->has_runtime || room_lacking(layout) <= 0)
        return;
    const MemoryMap *joined = map_joined(link->arena, link->options->memory);
    if (joined)
        lay_out_in(layout, joined);
    else if (layout->machine->has_mmu && (link->uses_page[0] || layout->overlays))
        share_with_stack(layout);
}
