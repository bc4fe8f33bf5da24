/* Checks that the placed program fits its machine and keeps off what else lives there.
 * Absolute sections are their author's affair, and are only kept off the rest of the program. */
#include <limits.h>

#include "binutils/ld/overlay.h"
#include "support/file.h"
#include "support/number.h"

enum {
    STACK_SLACK = 64, /* what the start-up code saves, and one of BASIC's interrupts */
    BIGGEST_SHOWN = 5,
    NOTABLE_FRAME = 256,
};

int stack_need(const LinkLayout *layout)
{
    return layout->stack.depth + STACK_SLACK;
}

static int overlap(AddressRange a, AddressRange b)
{
    return larger(smaller(a.end, b.end) - larger(a.start, b.start), 0);
}

static const char *bytes(const LinkLayout *layout, int count)
{
    return arena_printf(layout->link->arena, "%d byte%s", count, plural(count));
}

/* Where the CPU finds a section's bytes when the program starts. */
static int start_address(const LinkLayout *layout, const ObjectSection *section)
{
    if (section->kind != SECTION_MIXED && section->kind != SECTION_DATA)
        return section->address;
    return section->address + layout->data_load - data_range(layout).start;
}

/* Names the biggest items that were placed in the range. Returns false. */
static bool show_biggest(const LinkLayout *layout, int overlay, AddressRange range, bool as_loaded)
{
    ExtentVector extents = extents_by_size(layout);
    Buffer text = buffer_new(layout->link->arena);
    for (int i = 0, shown = 0; i < extents.count && shown < BIGGEST_SHOWN; i++) {
        const Extent *extent = extents.items[i];
        const ObjectSection *section = extent->section;
        int address =
            (as_loaded ? start_address(layout, section) : section->address) + extent->offset;
        if (address < range.start || address >= range.end || section->kind == SECTION_ABSOLUTE ||
            section->overlay != overlay)
            continue;
        buffer_printf(&text, "\n%8d  %-24s %s", extent->size, extent_name(extent),
                      path_name(extent_file(extent)));
        shown++;
    }
    report_note(layout->link->diagnostics, NOWHERE, "the biggest items, in bytes:%s", text.bytes);
    return false;
}

void show_biggest_of_overlay(const LinkLayout *layout, int overlay)
{
    show_biggest(layout, overlay, (AddressRange){0, INT_MAX}, false);
}

/* A large local array shows in none of the items. */
static void show_biggest_frame(const LinkLayout *layout)
{
    ExtentVector extents = extents_by_size(layout);
    const Extent *biggest = NULL;
    int most = NOTABLE_FRAME;
    EACH(i, &extents)
        if (extents.items[i]->frame > most) {
            biggest = extents.items[i];
            most = biggest->frame;
        }
    if (biggest)
        report_note(layout->link->diagnostics, NOWHERE, "%s takes %d bytes of the stack",
                    extent_name(biggest), biggest->frame);
}

/* What the program takes of the main region. */
static AddressRange main_range(const LinkLayout *layout)
{
    SectionKind first = layout->code == layout->main ? SECTION_INIT : SECTION_MIXED;
    return (AddressRange){layout->kinds[first].start, layout->static_end};
}

/* What it takes of the region for code, if that is another. */
static AddressRange code_range(const LinkLayout *layout)
{
    if (layout->code == layout->main)
        return (AddressRange){0};
    return (AddressRange){layout->code->addresses.start, layout->code_end};
}

static bool check_end(const LinkLayout *layout, AddressRange range, int end, const char *where,
                      bool as_loaded)
{
    if (range.end <= end || !range_size(range))
        return true;
    report_error(layout->link->diagnostics, NOWHERE, "the program is %s too big for %s",
                 bytes(layout, range.end - end), where);
    return show_biggest(layout, 0, range, as_loaded);
}

static bool check_main_region(const LinkLayout *layout)
{
    AddressRange own = main_range(layout), region = layout->main->addresses;
    if (own.start < region.start)
        return report_error(layout->link->diagnostics, NOWHERE,
                            "the program cannot start at $%04X: the RAM of %s starts at $%04X",
                            own.start, layout->main->name, region.start);
    if (layout->link->options->memory->is_by_hand)
        return check_end(layout, own, region.end, layout->main->name, false);
    const char *where =
        arena_printf(layout->link->arena,
                     "%s: from $%04X it would reach $%04X, and the stack needs %s below $%04X",
                     layout->main->name, own.start, own.end - 1, bytes(layout, stack_need(layout)),
                     layout->stack_top);
    bool fits = check_end(layout, own, layout->stack_top - stack_need(layout), where, false);
    if (!fits)
        show_biggest_frame(layout);
    return fits;
}

static bool check_clear(const LinkLayout *layout, AddressRange own, AddressRange other,
                        const char *name)
{
    int count = overlap(own, other);
    if (!count)
        return true;
    report_error(layout->link->diagnostics, NOWHERE,
                 "the program, at $%04X-$%04X, overlaps %s, at $%04X-$%04X, by %s", own.start,
                 own.end - 1, name, other.start, other.end - 1, bytes(layout, count));
    return show_biggest(layout, 0, own, false);
}

static bool check_reservations(const LinkLayout *layout)
{
    AddressRange own = main_range(layout), loaded = {own.start, data_range(layout).end};
    for (int i = 0; i < MOST_RESERVATIONS; i++) {
        const Reservation *other = &layout->machine->reservations[i];
        AddressRange kept_off = other->is_free_once_started ? loaded : own;
        if (other->formats & FORMAT_BIT(layout->link->options->format) &&
            !check_clear(layout, kept_off, other->addresses, other->name))
            return false;
    }
    return true;
}

const char *page_name(const LinkLayout *layout, int index)
{
    if (range_holds(layout->link->options->memory->switched, layout->pages[index].start))
        return "COLORLIB's window on other blocks";
    return arena_printf(layout->link->arena, "display page %d", index);
}

static bool check_page(const LinkLayout *layout, int index)
{
    AddressRange page = layout->pages[index];
    if (!range_size(page))
        return true;
    int excess = page.end - (layout->stack_top - stack_need(layout));
    if (excess > 0)
        return report_error(layout->link->diagnostics, NOWHERE,
                            "display page %d, at $%04X-$%04X, overlaps the stack of %s by %s",
                            index, page.start, page.end - 1, layout->main->name,
                            bytes(layout, excess));
    if (index == 0 && layout->machine->lowest_first_page)
        page.start = layout->machine->lowest_first_page;
    return check_clear(layout, main_range(layout), page, page_name(layout, index));
}

static bool check_absolute_sections(const LinkLayout *layout)
{
    const AddressRange own[] = {main_range(layout), code_range(layout), layout->spare_bss};
    EACH_KEPT(section, layout->link)
        for (int i = 0; section->kind == SECTION_ABSOLUTE && i < COUNT_OF(own); i++) {
            AddressRange range = {section->address, section->address + section->size};
            if (overlap(own[i], range))
                return check_clear(
                    layout, own[i], range,
                    arena_printf(layout->link->arena, "an 'org' of %s", section->object->name));
        }
    return true;
}

static bool check_start_up(const LinkLayout *layout)
{
    const LinkOptions *options = layout->link->options;
    AddressRange start_up = layout->kinds[SECTION_INIT], switched = options->memory->switched;
    return !options->has_runtime || !range_size(switched) || start_up.end <= switched.start ||
           report_error(layout->link->diagnostics, NOWHERE,
                        "the start-up code, at $%04X-$%04X, must end by $%04X, where it switches "
                        "other memory in",
                        start_up.start, start_up.end - 1, switched.start);
}

static AddressRange overlay_window(const LinkLayout *layout)
{
    return layout->overlays ? layout->overlays->window : (AddressRange){0};
}

int room_lacking(const LinkLayout *layout)
{
    AddressRange own = main_range(layout);
    int end = layout->main->addresses.end;
    if (!layout->link->options->memory->is_by_hand)
        end = layout->stack_top - stack_need(layout);
    const AddressRange others[] = {layout->pages[0], overlay_window(layout)};
    for (int i = 0; i < COUNT_OF(others); i++)
        if (range_size(others[i]) && others[i].start > own.start)
            end = smaller(end, others[i].start);
    return larger(own.end - end, code_range(layout).end - layout->code->addresses.end);
}

bool check_fit(const LinkLayout *layout)
{
    AddressRange direct = layout->kinds[SECTION_DIRECT];
    if (!check_clear(layout, main_range(layout), overlay_window(layout), "the overlays' window"))
        return false;
    for (int page = 0; page < DISPLAY_PAGE_COUNT; page++)
        if (!check_page(layout, page))
            return false;
    return check_start_up(layout) && check_main_region(layout) &&
           check_end(layout, code_range(layout), layout->code->addresses.end, layout->code->name,
                     true) &&
           check_end(layout, direct, layout->machine->direct.end, "its part of the direct page",
                     false) &&
           (layout->link->options->memory->is_by_hand || check_reservations(layout)) &&
           check_clear(layout, main_range(layout), direct, "its direct page") &&
           check_absolute_sections(layout);
}
