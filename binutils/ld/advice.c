/* What would help a program that is too big, and by how much. docs/memory.md has the same order. */
#include "binutils/ld/overlay.h"
#include "formats/pack.h"
#include "support/number.h"

enum { SMALLEST_WORTH_MOVING = 256, USUAL_OVERLAY = 4096 };

/* About what each means adds to a program. */
enum { COST_OF_64K = 300, COST_OF_UNPACK = 200, COST_OF_FILES = 2500, COST_OF_OVERLAYS = 1500 };

typedef struct {
    const LinkLayout *layout;
    int lacking;
    Buffer text;
} Adviser;

static void offer(Adviser *adviser, int gain, const char *means)
{
    if (gain > 0)
        buffer_printf(&adviser->text, "\n%8d  %s%s", gain, means,
                      gain >= adviser->lacking ? ": enough" : "");
}

static void offer_more_ram(Adviser *adviser)
{
    const LinkLayout *layout = adviser->layout;
    const MemoryMap *memory = layout->link->options->memory, *maps = layout->machine->maps;
    if (memory->is_by_hand || layout->code != layout->main)
        return;
    for (const MemoryMap *map = maps; map < maps + MOST_MAPS; map++) {
        if (map->kilobytes <= memory->kilobytes ||
            map->is_for_cartridge != memory->is_for_cartridge)
            continue;
        const MemoryMap *joined = map_joined(adviser->text.arena, map);
        int gain = map_stack_top(layout->machine, joined ? joined : map) - layout->stack_top;
        offer(adviser, gain - (joined != NULL) * COST_OF_64K,
              arena_printf(adviser->text.arena, "--ram=%d", map->kilobytes));
    }
}

/* A cartridge that is too small may be outdone by the RAM. */
static void offer_running_from_ram(Adviser *adviser)
{
    const LinkLayout *layout = adviser->layout;
    if (layout->code == layout->main || !layout->link->options->memory->is_for_cartridge)
        return;
    int room = layout->stack_top - stack_need(layout) - layout->static_end;
    offer(adviser, room + range_size(data_range(layout)) - range_size(layout->code->addresses),
          "--compress, with which the program is unpacked into RAM");
}

/* Whether it is a constant that is always present, and could as well come from elsewhere. */
static bool is_plain_data(const Extent *extent)
{
    const ObjectSection *section = extent->section;
    return section->kind == SECTION_RODATA && !section->overlay && !section->relocations.count &&
           section->bytes && extent->size >= SMALLEST_WORTH_MOVING && extent->size <= PACK_LIMIT;
}

/* Both means need room to put the largest one in, unless that is a display page. */
static void offer_moving_data(Adviser *adviser)
{
    const LinkLayout *layout = adviser->layout;
    Arena *arena = adviser->text.arena;
    int count = 0, total = 0, packed = 0, largest = 0;
    EACH(i, &layout->extents) {
        const Extent *extent = layout->extents.items[i];
        if (!is_plain_data(extent) || total > 2 * ADDRESS_SPACE)
            continue;
        Buffer stream =
            pack_bytes(arena, extent->section->bytes + extent->offset, (size_t)extent->size);
        count++;
        total += extent->size;
        packed += smaller((int)stream.size, extent->size);
        largest = larger(largest, extent->size);
    }
    const char *constants = arena_printf(arena, "its %d large constant%s", count, plural(count));
    offer(adviser, total - packed - largest - COST_OF_UNPACK,
          arena_printf(arena, "storing %s packed, to unpack one at a time", constants));
    if (!layout->link->options->memory->is_for_cartridge)
        offer(
            adviser, total - largest - COST_OF_FILES,
            arena_printf(arena, "reading %s from the disk one at a time, with --file", constants));
}

/* Any of the user's code and constants could be in one, and they all share the room of the largest.
 */
static void offer_overlays(Adviser *adviser)
{
    const LinkLayout *layout = adviser->layout;
    int total = 0, room = USUAL_OVERLAY;
    EACH(i, &layout->extents) {
        const Extent *extent = layout->extents.items[i];
        const ObjectSection *section = extent->section;
        bool can_move = section->kind == SECTION_TEXT || section->kind == SECTION_RODATA;
        if (can_move && !section->overlay && section->object->assembly.has_compiled_code &&
            is_given(layout->link, section->object)) {
            total += extent->size;
            room = larger(room, extent->size);
        }
    }
    Arena *arena = adviser->text.arena;
    if (layout->overlays)
        offer(adviser, total, "moving more into overlays, at most");
    else
        offer(
            adviser, total - room - COST_OF_OVERLAYS,
            arena_printf(arena, "'#pragma overlay', with overlays of %d bytes%s", room,
                         choose_store(layout->link->options) ? "" : ", on a disk or a cartridge"));
}

static bool has_overlay_sections(const Link *link)
{
    EACH_KEPT(section, link)
        if (section_overlay(link->arena, section->name))
            return true;
    return false;
}

static void offer_smaller_overlay(Adviser *adviser)
{
    const Overlays *overlays = adviser->layout->overlays;
    OverlayVector sorted = largest_first(adviser->layout);
    const Overlay *largest = sorted.items[0];
    int next = sorted.count > 1 ? sorted.items[1]->size : 0;
    int gain = overlays->room->size - larger(next, largest->size / 2);
    if (overlays->store == STORE_BLOCKS)
        gain = range_size(overlays->window) - BLOCK_SIZE;
    offer(adviser, gain,
          arena_printf(adviser->text.arena, "splitting the largest overlays, such as '%s'",
                       largest->name));
}

void advise(const LinkLayout *layout, int lacking)
{
    Adviser adviser = {layout, lacking, buffer_new(layout->link->arena)};
    offer_more_ram(&adviser);
    offer_running_from_ram(&adviser);
    offer_moving_data(&adviser);
    offer_overlays(&adviser);
    if (layout->overlays)
        offer_smaller_overlay(&adviser);
    else if (has_overlay_sections(layout->link))
        report_note(layout->link->diagnostics, NOWHERE,
                    "its overlays all stay in memory, since this output gives them nowhere to "
                    "wait; a disk, a cartridge or a CoCo 3 does");
    if (adviser.text.size)
        report_note(layout->link->diagnostics, NOWHERE,
                    "what would help, and by about how many bytes:%s", adviser.text.bytes);
}
