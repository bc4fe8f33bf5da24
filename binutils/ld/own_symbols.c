/* The symbols that the linker defines, where no object does. docs/memory.md lists them. */
#include "binutils/ld/linker.h"
#include "support/number.h"
#include "support/text.h"

#define START_PREFIX "_" SECTION_START_PREFIX
#define STOP_PREFIX "_" SECTION_STOP_PREFIX

const char *const page_symbols[DISPLAY_PAGE_COUNT] = {"__page0", "__page1"};

const char *section_bounded_by(const char *symbol)
{
    if (starts_with(symbol, START_PREFIX))
        return symbol + strlen(START_PREFIX);
    if (starts_with(symbol, STOP_PREFIX))
        return symbol + strlen(STOP_PREFIX);
    return NULL;
}

ObjectSymbol *define_symbol(Link *link, Object *own, const char *name, ObjectSection *section,
                            int value)
{
    ObjectSymbol *symbol = link_definition(link, name);
    if (symbol && symbol->object != own)
        return NULL;
    if (symbol)
        return symbol;
    symbol = object_add_symbol(link->arena, own,
                               (ObjectSymbol){name, .binding = BINDING_GLOBAL, .is_defined = true,
                                              .section = section, .value = value});
    map_put(link->arena, &link->definitions, name, symbol);
    return symbol;
}

static ObjectSymbol *define(Link *link, Object *own, const char *name, int value)
{
    return define_symbol(link, own, name, NULL, value);
}

static bool is_plain_name(const char *name)
{
    return *name && !strchr(name, '.');
}

/* As with GNU ld, __start_NAME and __stop_NAME in C enclose the sections called NAME, which lie
 * together and in the order of the objects. */
static void define_section_bounds(Link *link, Object *own)
{
    EACH_KEPT(section, link) {
        if (section->kind != SECTION_MIXED || !is_plain_name(section->name))
            continue;
        int end = section->address + section->size;
        define(link, own, arena_printf(link->arena, START_PREFIX "%s", section->name),
               section->address);
        ObjectSymbol *stop =
            define(link, own, arena_printf(link->arena, STOP_PREFIX "%s", section->name), end);
        if (stop)
            stop->value = end;
    }
}

void define_own_symbols(LinkLayout *layout)
{
    Link *link = layout->link;
    AddressRange bss = layout->kinds[SECTION_BSS], direct = layout->kinds[SECTION_DIRECT];
    const MemoryMap *memory = link->options->memory;
    const MemoryRegion *spare = map_spare_region(memory);
    int ram_top = larger(layout->main->addresses.end, spare ? spare->addresses.end : 0);
    const struct {
        const char *name;
        int value;
    } values[] = {
        {"__bss_start", bss.start},
        {"__bss_end", bss.end},
        {"__bss_size", range_size(bss)},
        {"__upper_start", layout->spare_bss.start},
        {"__upper_size", range_size(layout->spare_bss)},
        {"__direct_start", direct.start},
        {"__direct_size", range_size(direct)},
        {"__data_start", data_range(layout).start},
        {"__data_size", range_size(data_range(layout))},
        {"__data_load", layout->data_load},
        {"__program_end", layout->code_end},
        {"__heap_start", layout->heap.start},
        {"__heap_end", layout->heap.end},
        {"__machine", layout->link->options->target.processor->number << 14 |
                          layout->machine->number << 8 | (memory->kilobytes & 0xFF)},
        {"__ram_top", ram_top},
        {"__low_ram_top", layout->main->addresses.end},
        {"__stack_need", stack_need(layout)},
        {"__stack_spare", LARGEST_SPARE_STACK},
        {"__lowest_stack", layout->static_end + stack_need(layout)},
        {page_symbols[0], layout->pages[0].start},
        {page_symbols[1], layout->pages[1].start},
    };
    Object *own = object_new(link->arena, "the linker");
    PUSH(link->arena, &link->objects, own);
    for (int i = 0; i < COUNT_OF(values); i++)
        define(link, own, values[i].name, values[i].value);
    if (map_get(&link->definitions, "program_start")) /* as CMOC names the bounds */
        define(link, own, "program_end", layout->code_end);
    define_section_bounds(link, own);
}
