/* The report of --map: the machine's memory, then the functions and the data, largest first. */
#include "binutils/ld/overlay.h"
#include "formats/pack.h"
#include "support/file.h"

static void show_range(Buffer *map, AddressRange range, const char *name)
{
    if (range.end > range.start)
        buffer_printf(map, "  $%04X-$%04X %6d  %s\n", range.start, range.end - 1,
                      range.end - range.start, name);
}

/* How far a depth of the stack can be trusted: a mark for the table, and the same in words. */
typedef struct {
    const char *mark, *words;
} Doubt;

static Doubt doubt_about(const Extent *extent)
{
    if (extent->recurses)
        return (Doubt){"+", ", and more for each level of recursion"};
    if (extent->calls_pointer)
        return (Doubt){"?", ", if no call through a pointer recurses"};
    return (Doubt){" ", ""};
}

static void show_free_memory(const LinkLayout *layout, Buffer *map)
{
    AddressRange stack = {stack_floor(layout), layout->stack_top};
    if (layout->heap.start == stack.start)
        stack.start = layout->heap.end;
    if (layout->overlays && range_holds(stack, layout->overlays->window.start))
        stack.start = layout->overlays->window.end;
    if (range_holds(stack, layout->pages[0].start))
        stack.start = layout->pages[0].end;
    show_range(map, layout->heap, "free, for the heap");
    show_range(map, stack, "free, for the stack");
}

static void show_overlays(const LinkLayout *layout, Buffer *map)
{
    EACH(i, &layout->overlays->all) {
        const Overlay *overlay = layout->overlays->all.items[i];
        show_range(map, (AddressRange){overlay->address, overlay->address + overlay->size},
                   arena_printf(map->arena, "overlay %s, %s", overlay->name,
                                overlay_place_name(layout, overlay)));
    }
}

static void show_memory(const LinkLayout *layout, Buffer *map)
{
    int loaded = 0;
    buffer_add_string(map, "Memory\n      address  bytes\n");
    show_range(map, layout->kinds[SECTION_DIRECT], section_kinds[SECTION_DIRECT].name);
    for (int index = 0; index < DISPLAY_PAGE_COUNT; index++)
        show_range(map, layout->pages[index], page_name(layout, index));
    for (SectionKind kind = SECTION_INIT; kind <= SECTION_BSS; kind++)
        show_range(map, layout->kinds[kind], section_kinds[kind].name);
    if (layout->spare)
        show_range(map, layout->spare_bss,
                   arena_printf(map->arena, ".bss in %s", layout->spare->name));
    EACH_KEPT(section, layout->link) {
        if (section->bytes && !section->overlay)
            loaded += section->size;
        if (section->kind == SECTION_ABSOLUTE)
            show_range(map, (AddressRange){section->address, section->address + section->size},
                       section->bytes ? "org" : "org, reserved");
    }
    if (layout->link->options->has_runtime)
        show_free_memory(layout, map);
    if (layout->overlays)
        show_overlays(layout, map);
    if (room_lacking(layout) > 0)
        buffer_printf(map, "\nToo big: by %d bytes", room_lacking(layout));
    buffer_printf(map, "\nLoaded: %d bytes\nWorst-case stack: %d bytes%s\n", loaded,
                  layout->stack.depth, doubt_about(&layout->stack).words);
}

static bool is_code(const Extent *extent)
{
    return extent->section->kind <= SECTION_FINI || (extent->symbol && extent->symbol->is_function);
}

/* A stream has a mark at its end, so other data is hardly ever streams from first byte to last. */
static void show_unpacked_size(const Extent *extent, Buffer *map)
{
    const uint8_t *bytes = extent->section->bytes;
    size_t size = 0, at = (size_t)extent->offset, end = at + (size_t)extent->size;
    for (Unpacked unpacked; at < end; at += unpacked.packed_size) {
        if (!bytes || !unpack_bytes(map->arena, bytes + at, end - at, &unpacked))
            return;
        size += unpacked.bytes.size;
    }
    buffer_printf(map, " (packed from %zu)", size);
}

static void show_extents(const LinkLayout *layout, Buffer *map, bool of_code)
{
    ExtentVector extents = extents_by_size(layout);
    EACH(i, &extents) {
        const Extent *extent = extents.items[i];
        const ObjectSection *section = extent->section;
        if (is_code(extent) != of_code)
            continue;
        buffer_printf(map, "  $%04X %6d ", section->address + extent->offset, extent->size);
        if (of_code)
            buffer_printf(map, "%6d %6d%s", extent->frame, extent->depth, doubt_about(extent).mark);
        else
            buffer_printf(map, " %-13s", section_kinds[section->kind].name);
        buffer_printf(map, " %-24s %s", extent_name(extent), path_name(extent_file(extent)));
        if (section->overlay)
            buffer_printf(map, ", overlay %s", section_overlay(map->arena, section->name));
        show_unpacked_size(extent, map);
        buffer_add_byte(map, '\n');
    }
}

void write_map(const LinkLayout *layout, Buffer *map)
{
    show_memory(layout, map);
    buffer_add_string(map,
                      "\nCode (stack includes callees; + recursion, ? calls through pointers)\n"
                      "address  bytes  frame  stack  name                     from\n");
    show_extents(layout, map, true);
    buffer_add_string(map, "\nData\n"
                           "address  bytes  section       name                     from\n");
    show_extents(layout, map, false);
}
