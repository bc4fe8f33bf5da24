/* Gives every kept section its address, in the regions of the machine's memory map.
 *
 * The kinds follow each other in their order, and the heap comes last. If the code has a region of
 * its own, as in a cartridge, the variables start afresh in the main region, and their first values
 * follow the constants. If there is a spare region, it takes what it can of .bss. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "binutils/ld/overlay.h"
#include "support/number.h"

enum { FAR_BEYOND = 1 << 28 }; /* keeps sums of sizes from overflowing */

static int priority(const ObjectSection *section)
{
    const char *dot = strchr(section->name + 1, '.');
    if (!dot)
        return 0;
    return (int)(strtoul(dot + 1, NULL, 10) & 0xFFFF);
}

static void sort_by_priority(SectionVector *sections)
{
    EACH(i, sections) {
        ObjectSection *section = sections->items[i];
        int place = i;
        for (; place && priority(sections->items[place - 1]) > priority(section); place--)
            sections->items[place] = sections->items[place - 1];
        sections->items[place] = section;
    }
}

/* Brings each section up behind the last one of its name. */
static void group_by_name(Arena *arena, SectionVector *sections)
{
    Map groups_by_name = {0};
    VECTOR(SectionVector *) groups = {0};
    EACH(i, sections) {
        SectionVector *group = map_get(&groups_by_name, sections->items[i]->name);
        if (!group) {
            group = NEW(arena, SectionVector);
            map_put(arena, &groups_by_name, sections->items[i]->name, group);
            PUSH(arena, &groups, group);
        }
        PUSH(arena, group, sections->items[i]);
    }
    sections->count = 0;
    EACH(i, &groups)
        EACH(j, groups.items[i])
            PUSH(arena, sections, groups.items[i]->items[j]);
}

static SectionVector sections_of(Link *link, SectionKind kind)
{
    SectionVector sections = {0};
    EACH_KEPT(section, link)
        if (section->kind == kind && !section->overlay)
            PUSH(link->arena, &sections, section);
    if (kind == SECTION_INIT || kind == SECTION_FINI)
        sort_by_priority(&sections);
    if (kind == SECTION_MIXED)
        group_by_name(link->arena, &sections);
    return sections;
}

static int aligned(const ObjectSection *section, int address)
{
    assert(section->alignment > 0);
    return rounded_up(address, section->alignment);
}

int end_after(const ObjectSection *section, int address)
{
    if (address >= FAR_BEYOND)
        return address;
    return aligned(section, address) + section->size;
}

void append_section(AddressRange *range, ObjectSection *section)
{
    section->address = aligned(section, range->end);
    range->end = end_after(section, range->end);
}

/* Returns the next free address. */
static int place_kind(LinkLayout *layout, SectionKind kind, int address)
{
    assert(kind < SECTION_ABSOLUTE);
    AddressRange *range = &layout->kinds[kind];
    *range = (AddressRange){address, address};
    SectionVector sections = sections_of(layout->link, kind);
    const bool *is_moved = NULL;
    if (kind == SECTION_BSS && layout->spare)
        is_moved = share_bss(layout->link->arena, &sections, address, layout->spare->addresses);
    EACH(i, &sections) {
        if (is_moved && is_moved[i])
            append_section(&layout->spare_bss, sections.items[i]);
        else
            append_section(range, sections.items[i]);
    }
    return range->end;
}

/* Returns the first address of the main region that is left to the program. A page in memory that
 * is switched in lies above the program, and any other below it. */
static int place_pages(LinkLayout *layout)
{
    const Link *link = layout->link;
    const MemoryMap *memory = link->options->memory;
    int free = memory->origin;
    for (int i = 0; i < DISPLAY_PAGE_COUNT; i++) {
        AddressRange *page = &layout->pages[i];
        *page = (AddressRange){memory->pages[i], memory->pages[i]};
        if (!link->uses_page[i])
            continue;
        page->end += layout->machine->page_size;
        if (!range_holds(memory->switched, page->start))
            free = larger(free, page->end);
    }
    return free;
}

static void stop_before(AddressRange *heap, AddressRange other)
{
    if (other.start < other.end && other.start < heap->end && other.end > heap->start)
        heap->end = larger(other.start, heap->start);
}

/* As much of the range as comes before any display page, window or absolute section. */
static AddressRange free_part(const LinkLayout *layout, AddressRange range)
{
    for (int i = 0; i < DISPLAY_PAGE_COUNT; i++)
        stop_before(&range, layout->pages[i]);
    if (layout->overlays)
        stop_before(&range, layout->overlays->window);
    EACH_KEPT(section, layout->link)
        if (section->kind == SECTION_ABSOLUTE)
            stop_before(&range, (AddressRange){section->address, section->address + section->size});
    return range;
}

/* The stack gets what it is known to need, or a quarter of what is left if that is more.
 * runtime/coco/heap.s does the same for a stack that turns out to be lower. */
static int stack_share(const LinkLayout *layout)
{
    int share = (layout->stack_top - layout->static_end) / 4;
    return larger(smaller(share, LARGEST_SPARE_STACK), stack_need(layout));
}

static void place_heap(LinkLayout *layout)
{
    AddressRange below_stack = {layout->static_end, layout->stack_top - stack_share(layout)};
    if (range_size(below_stack) < 0)
        below_stack.end = below_stack.start;
    layout->heap = free_part(layout, below_stack);
    if (!layout->spare)
        return;
    AddressRange spare =
        free_part(layout, (AddressRange){layout->spare_bss.end, layout->spare->addresses.end});
    if (range_size(spare) > range_size(layout->heap))
        layout->heap = spare;
}

/* Only the start-up code can switch a region in. */
static void find_regions(LinkLayout *layout)
{
    const LinkOptions *options = layout->link->options;
    const MemoryRegion *spare = map_spare_region(options->memory);
    layout->machine = options->target.machine;
    layout->code = map_region(options->memory, HOLDS_CODE);
    layout->main = map_main_region(options->memory);
    assert(layout->code && layout->main);
    layout->stack_top = map_stack_top(layout->machine, options->memory);
    layout->spare = NULL;
    layout->spare_bss = (AddressRange){0};
    if (spare && (!spare->needs || options->has_runtime)) {
        layout->spare = spare;
        layout->spare_bss = (AddressRange){spare->addresses.start, spare->addresses.start};
    }
}

void place_sections(LinkLayout *layout)
{
    const LinkOptions *options = layout->link->options;
    find_regions(layout);
    int origin = place_pages(layout);
    if (options->has_origin)
        origin = options->origin;

    bool is_code_apart = layout->code != layout->main;
    int address = origin;
    if (is_code_apart)
        address = layout->code->addresses.start;
    for (SectionKind kind = SECTION_INIT; kind <= SECTION_RODATA; kind++)
        address = place_kind(layout, kind, address);
    layout->data_load = address;
    if (is_code_apart)
        address = origin;
    for (SectionKind kind = SECTION_MIXED; kind <= SECTION_BSS; kind++)
        address = place_kind(layout, kind, address);
    layout->static_end = layout->code_end = address;
    if (is_code_apart)
        layout->code_end = layout->data_load;
    if (options->memory->loads_data_apart)
        layout->data_load = origin;
    else if (is_code_apart)
        layout->code_end += range_size(data_range(layout));

    place_kind(layout, SECTION_DIRECT, layout->machine->direct.start);
    place_heap(layout);
    if (layout->overlays)
        place_overlays(layout);
}

int stack_floor(const LinkLayout *layout)
{
    bool is_spare_under =
        range_size(layout->spare_bss) && layout->spare_bss.end <= layout->stack_top;
    return is_spare_under ? larger(layout->spare_bss.end, layout->static_end) : layout->static_end;
}

AddressRange data_range(const LinkLayout *layout)
{
    return (AddressRange){layout->kinds[SECTION_MIXED].start, layout->kinds[SECTION_DATA].end};
}

int physical_address_of(const LinkLayout *layout, SectionKind kind, int address)
{
    if (kind == SECTION_MIXED || kind == SECTION_DATA)
        address += layout->data_load - data_range(layout).start;
    const LinkOptions *options = layout->link->options;
    if (options->has_runtime && range_holds(options->memory->switched, address))
        return switched_physical_of(options->memory, address);
    const MemoryRegion *region = map_region_at(options->memory, address);
    return region ? physical_of(region, address) : address;
}
