/* The places where overlays wait: a file on the disk, a CoCo 3's blocks, or a cartridge's banks.
 * Each has a file in runtime/overlay/, which reads the table that is made for it here. */
#include <assert.h>
#include <stdlib.h>

#include "binutils/elf6809.h"
#include "binutils/ld/overlay.h"
#include "support/number.h"

enum { SECTOR = 256 };

static bool refuse_size(const LinkLayout *layout, const Overlay *overlay, int room,
                        const char *where)
{
    report_error(layout->link->diagnostics, NOWHERE, "the overlay '%s' is %d byte%s too big for %s",
                 overlay->name, overlay->size - room, plural(overlay->size - room), where);
    show_biggest_of_overlay(layout, overlay->number);
    return false;
}

static int by_size(const void *first, const void *second)
{
    const Overlay *a = *(Overlay *const *)first, *b = *(Overlay *const *)second;
    return a->size != b->size ? b->size - a->size : a->number - b->number;
}

OverlayVector largest_first(const LinkLayout *layout)
{
    OverlayVector sorted = layout->overlays->all;
    size_t count = (size_t)sorted.count;
    sorted.items = arena_copy(layout->link->arena, sorted.items, count * sizeof *sorted.items);
    qsort(sorted.items, count, sizeof *sorted.items, by_size);
    return sorted;
}

/* The copy is made in whole steps of so many bytes. */
static void copy_to_room(const Overlays *overlays, Overlay *overlay, int step)
{
    overlay->is_copied = true;
    overlays->room->size = larger(overlays->room->size, rounded_up(overlay->size, step));
    overlays->room->alignment = larger(overlays->room->alignment, overlay->alignment);
}

/* The disk */

static int sectors_of(const Overlay *overlay)
{
    return rounded_up(overlay->size, SECTOR) / SECTOR;
}

static bool store_on_disk(const LinkLayout *layout)
{
    int sector = 0;
    EACH(i, &layout->overlays->all) {
        Overlay *overlay = layout->overlays->all.items[i];
        copy_to_room(layout->overlays, overlay, SECTOR);
        overlay->place = sector;
        sector += sectors_of(overlay);
    }
    return true;
}

static unsigned sum_of_words(const Overlay *overlay)
{
    unsigned sum = 0;
    for (int i = 0; overlay->bytes && i < overlay->size; i++)
        sum += (unsigned)overlay->bytes[i] << (i % 2 ? 0 : 8);
    return sum;
}

static void list_on_disk(const LinkLayout *layout, Buffer *table)
{
    buffer_printf(table, "%-8s" OVERLAY_EXTENSION, layout->link->options->name);
    EACH(i, &layout->overlays->all) {
        const Overlay *overlay = layout->overlays->all.items[i];
        buffer_add_word(table, (unsigned)overlay->place);
        buffer_add_byte(table, sectors_of(overlay));
        buffer_add_word(table, sum_of_words(overlay));
    }
}

/* The blocks. The window is as wide as the largest overlay, and smaller ones share what it shows.
 */

typedef struct {
    int used;
    OverlayVector overlays;
} BlockRow;

static int blocks_for(int bytes)
{
    return rounded_up(bytes, BLOCK_SIZE) / BLOCK_SIZE;
}

static int own_block_at(const MemoryMap *memory, int address)
{
    return (switched_physical_of(memory, address) - FAR_MEMORY) / BLOCK_SIZE;
}

/* In 128K every sixteenth block is the same one, and half of those are BASIC's. Keeping to the
 * other half lets a program for 512K be loaded there, and say what it needs. */
static bool is_spare_block(const MemoryMap *memory, int block)
{
    enum { SMALLEST_MEMORY = 16, KILOBYTES = BLOCK_SIZE / 1024 };
    AddressRange own = {own_block_at(memory, memory->switched.start) - 1,
                        own_block_at(memory, memory->switched.end)};
    return block >= BLOCK_COUNT - memory->kilobytes / KILOBYTES && block < BASIC_FIRST_BLOCK &&
           block % SMALLEST_MEMORY < BASIC_FIRST_BLOCK % SMALLEST_MEMORY &&
           !range_holds(own, block);
}

/* Returns the first of so many blocks in a row, or -1. */
static int take_blocks(const MemoryMap *memory, bool *is_taken, int count)
{
    for (int block = 0, run = 0; block < BLOCK_COUNT; block++) {
        run = is_spare_block(memory, block) && !is_taken[block] ? run + 1 : 0;
        if (run < count)
            continue;
        while (run)
            is_taken[block - --run] = true;
        return block + 1 - count;
    }
    return -1;
}

/* There are as many rows as overlays, so one has room. */
static void add_to_row(Arena *arena, BlockRow *row, AddressRange window, Overlay *overlay)
{
    while (rounded_up(row->used, overlay->alignment) + overlay->size > range_size(window))
        row++;
    overlay->address = window.start + rounded_up(row->used, overlay->alignment);
    row->used = overlay->address - window.start + overlay->size;
    PUSH(arena, &row->overlays, overlay);
}

static bool store_in_blocks(const LinkLayout *layout)
{
    const Link *link = layout->link;
    const MemoryMap *memory = link->options->memory;
    OverlayVector sorted = largest_first(layout);
    AddressRange window = memory->switched;
    if (link->uses_page[0])
        window.end = memory->pages[0];
    if (sorted.items[0]->size > range_size(window))
        return refuse_size(layout, sorted.items[0], range_size(window),
                           "the addresses that the MMU can give it");
    window.start = window.end - blocks_for(sorted.items[0]->size) * BLOCK_SIZE;
    layout->overlays->window = window;

    BlockRow *rows = NEW_ARRAY(link->arena, BlockRow, sorted.count);
    EACH(i, &sorted)
        add_to_row(link->arena, rows, window, sorted.items[i]);
    bool is_taken[BLOCK_COUNT] = {0};
    int lacking = 0;
    for (int row = 0; row < sorted.count && rows[row].used; row++) {
        int block = row ? take_blocks(memory, is_taken, blocks_for(rows[row].used))
                        : own_block_at(memory, window.start);
        lacking += (block < 0) * rows[row].used;
        EACH(i, &rows[row].overlays)
            rows[row].overlays.items[i]->place = block;
    }
    return !lacking || report_error(link->diagnostics, NOWHERE,
                                    "the overlays are %d bytes too big for the blocks of %dK",
                                    lacking, memory->kilobytes);
}

static void list_in_blocks(const LinkLayout *layout, Buffer *table)
{
    const Overlays *overlays = layout->overlays;
    buffer_add_word(table, MMU_REGISTERS + overlays->window.start / BLOCK_SIZE);
    buffer_add_byte(table, range_size(overlays->window) / BLOCK_SIZE);
    EACH(i, &overlays->all) {
        const Overlay *overlay = overlays->all.items[i];
        buffer_add_byte(table, overlay->place);
        buffer_add_byte(table,
                        blocks_for(overlay->address + overlay->size - overlays->window.start));
    }
    buffer_add_word(table, 0);
}

/* The cartridge. What finds no bank to lie in whole is copied to RAM. */

static bool store_in_cartridge(const LinkLayout *layout)
{
    Arena *arena = layout->link->arena;
    Banks *banks = layout->overlays->banks = banks_new(arena);
    OverlayVector sorted = largest_first(layout);
    int to_copy = 0;
    EACH(i, &sorted) {
        Overlay *overlay = sorted.items[i];
        if (banks_take_whole(arena, banks, overlay->size, overlay->alignment, &overlay->pieces)) {
            overlay->address = overlay->pieces.items[0].address;
        } else {
            copy_to_room(layout->overlays, overlay, 2);
            to_copy += rounded_up(overlay->size, 2);
        }
    }
    if (to_copy > banks_room(banks))
        return report_error(layout->link->diagnostics, NOWHERE,
                            "the overlays are %d bytes too big for a cartridge of %d banks",
                            to_copy - banks_room(banks), MOST_BANKS);
    EACH(i, &sorted)
        if (sorted.items[i]->is_copied)
            banks_take_pieces(arena, banks, sorted.items[i]->size, &sorted.items[i]->pieces);
    return true;
}

static void list_in_cartridge(const LinkLayout *layout, Buffer *table)
{
    const OverlayVector *all = &layout->overlays->all;
    Buffer lists = buffer_new(table->arena);
    EACH(i, all) {
        const Overlay *overlay = all->items[i];
        buffer_add_word(table, (unsigned)(2 * (size_t)all->count + lists.size));
        if (overlay->is_copied)
            banks_list_copies(&lists, &overlay->pieces, overlay->address);
        banks_end_list(&lists, overlay->pieces.items[0].bank);
    }
    buffer_add(table, lists.bytes, lists.size);
}

static const struct {
    const char *entry;
    bool (*store)(const LinkLayout *layout);
    void (*list)(const LinkLayout *layout, Buffer *table);
} stores[] = {
    [STORE_DISK] = {ENTRY_PREFIX "disk", store_on_disk, list_on_disk},
    [STORE_BLOCKS] = {ENTRY_PREFIX "blocks", store_in_blocks, list_in_blocks},
    [STORE_CARTRIDGE] = {ENTRY_PREFIX "cartridge", store_in_cartridge, list_in_cartridge},
};

OverlayStore choose_store(const LinkOptions *options)
{
    const Machine *machine = options->target.machine;
    if (!options->has_runtime || options->memory->is_by_hand || !machine->has_basic)
        return STORE_NONE;
    if (machine->has_mmu)
        return STORE_BLOCKS;
    if (options->memory->is_for_cartridge)
        return STORE_CARTRIDGE;
    bool has_disk = options->format == FORMAT_UNKNOWN || format_is_container(options->format);
    return has_disk ? STORE_DISK : STORE_NONE;
}

const char *entry_for_store(OverlayStore store)
{
    assert(store != STORE_NONE);
    return stores[store].entry;
}

bool store_overlays(const LinkLayout *layout)
{
    return stores[layout->overlays->store].store(layout);
}

Buffer overlay_table(const LinkLayout *layout)
{
    Buffer table = buffer_new(layout->link->arena);
    stores[layout->overlays->store].list(layout, &table);
    return table;
}

int put_in_store(const LinkLayout *layout, const Overlay *overlay, Executable *executable)
{
    const Overlays *overlays = layout->overlays;
    if (overlays->store == STORE_BLOCKS)
        return place_in_block(overlay->place, overlay->address - overlays->window.start);
    if (overlays->store == STORE_CARTRIDGE) {
        banks_fill(overlays->banks, &overlay->pieces, overlay->bytes);
        executable->banks = overlays->banks;
        return NOT_LOADED;
    }
    Buffer *file = &executable->overlay_file;
    assert(file->size == (size_t)overlay->place * SECTOR);
    buffer_add(file, overlay->bytes, (size_t)overlay->size);
    while (file->size % SECTOR)
        buffer_add_byte(file, 0);
    return NOT_LOADED;
}

const char *overlay_place_name(const LinkLayout *layout, const Overlay *overlay)
{
    Arena *arena = layout->link->arena;
    if (!layout->overlays->are_stored)
        return "not placed";
    if (layout->overlays->store == STORE_DISK)
        return arena_printf(arena, "read from %s." OVERLAY_EXTENSION, layout->link->options->name);
    if (layout->overlays->store == STORE_BLOCKS)
        return arena_printf(arena, "in block $%02X",
                            overlay->place +
                                (overlay->address - layout->overlays->window.start) / BLOCK_SIZE);
    return arena_printf(arena, "%s bank %d", overlay->is_copied ? "copied from" : "in",
                        overlay->pieces.items[0].bank);
}
