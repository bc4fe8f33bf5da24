/* Questions about the table of machines. */
#include "target/machine.h"

#include <assert.h>
#include <string.h>

#include "support/buffer.h"
#include "support/vector.h"
#include "target/coco_memory.h"

const Machine *machine_named(const char *name)
{
    for (const Machine *machine = machines; machine->name; machine++)
        if (strcmp(machine->name, name) == 0)
            return machine;
    return NULL;
}

const Machine *machine_numbered(int number)
{
    for (const Machine *machine = machines; machine->name; machine++)
        if (machine->number == number)
            return machine;
    return NULL;
}

const Machine *first_machine_with(Format format)
{
    for (const Machine *machine = machines; machine->name; machine++)
        if (machine->formats & FORMAT_BIT(format))
            return machine;
    return NULL;
}

const Machine *first_machine_on(BoardKind board)
{
    for (const Machine *machine = machines; machine->name; machine++)
        if (machine->board == board)
            return machine;
    return NULL;
}

const MemoryMap *machine_map(const Machine *machine, int kilobytes, bool is_for_cartridge)
{
    for (const MemoryMap *map = machine->maps; map < machine->maps + MOST_MAPS; map++)
        if (kilobytes && map->kilobytes == kilobytes && map->is_for_cartridge == is_for_cartridge)
            return map;
    return NULL;
}

/* "a", "a or b", "a, b or c". */
static const char *alternatives(Arena *arena, const StringVector *words)
{
    Buffer list = buffer_new(arena);
    EACH(i, words) {
        if (i > 0)
            buffer_add_string(&list, i == words->count - 1 ? " or " : ", ");
        buffer_add_string(&list, words->items[i]);
    }
    return list.bytes;
}

const char *machine_names(Arena *arena)
{
    StringVector names = {0};
    for (const Machine *machine = machines; machine->name; machine++)
        PUSH(arena, &names, machine->name);
    return alternatives(arena, &names);
}

const char *machine_ram_sizes(Arena *arena, const Machine *machine, bool is_for_cartridge)
{
    StringVector sizes = {0};
    for (const MemoryMap *map = machine->maps; map < machine->maps + MOST_MAPS; map++)
        if (map->kilobytes && map->is_for_cartridge == is_for_cartridge)
            PUSH(arena, &sizes, arena_printf(arena, "%d", map->kilobytes));
    return alternatives(arena, &sizes);
}

const MemoryRegion *map_region(const MemoryMap *map, unsigned contents)
{
    for (const MemoryRegion *region = map->regions; region < map->regions + MOST_REGIONS; region++)
        if (region->name && (region->contents & contents) == contents)
            return region;
    return NULL;
}

const MemoryRegion *map_region_at(const MemoryMap *map, int address)
{
    for (const MemoryRegion *region = map->regions; region < map->regions + MOST_REGIONS; region++)
        if (address >= region->addresses.start && address < region->addresses.end)
            return region;
    return NULL;
}

const MemoryRegion *map_spare_region(const MemoryMap *map)
{
    for (const MemoryRegion *region = map->regions; region < map->regions + MOST_REGIONS; region++)
        if (region->contents & HOLDS_BSS && region != map_main_region(map))
            return region;
    return NULL;
}

const MemoryMap *map_joined(Arena *arena, const MemoryMap *map)
{
    enum { KEPT_ON_STACK = 8 }; /* by that part of the start-up code */
    const MemoryRegion *main = map_main_region(map), *spare = map_spare_region(map);
    if (!spare || !spare->needs_to_join)
        return NULL;
    assert(main->addresses.end == spare->addresses.start);
    AddressRange basics = {BASIC_TOP, main->addresses.end};
    int end = spare->addresses.end - range_size(basics);
    MemoryMap *joined = arena_copy(arena, map, sizeof *map);
    memset(joined->regions, 0, sizeof joined->regions);
    joined->regions[0] = (MemoryRegion){arena_printf(arena, "all %dK of RAM", map->kilobytes),
                                        {main->addresses.start, end},
                                        main->physical,
                                        main->contents,
                                        .needs = spare->needs_to_join};
    joined->switched = basics;
    joined->switched_physical = end;
    joined->own_stack = end - KEPT_ON_STACK;
    return joined;
}

const MemoryMap *map_with_upper_bss(Arena *arena, const MemoryMap *map, AddressRange addresses)
{
    assert(addresses.start >= map->switched.end && !map_spare_region(map));
    MemoryMap *wider = arena_copy(arena, map, sizeof *map);
    wider->regions[1] = (MemoryRegion){"the room under the stack", addresses, addresses.start,
                                       HOLDS_BSS, .needs = "__upper_bss"};
    return wider;
}

const MemoryMap *map_copied(Arena *arena, const MemoryMap *map)
{
    assert(map->is_for_cartridge);
    MemoryRegion ram = *map_main_region(map);
    ram.contents |= HOLDS_CODE;
    ram.needs = map_region(map, HOLDS_CODE)->needs;
    MemoryMap *copied = arena_copy(arena, map, sizeof *map);
    memset(copied->regions, 0, sizeof copied->regions);
    copied->regions[0] = ram;
    return copied;
}

int map_stack_top(const Machine *machine, const MemoryMap *map)
{
    if (map->own_stack)
        return map->own_stack;
    return map_main_region(map)->addresses.end - machine->stack_offset;
}

int map_entry_stack(const Machine *machine, const MemoryMap *map)
{
    return machine->exec_stack ? machine->exec_stack : map_stack_top(machine, map);
}
