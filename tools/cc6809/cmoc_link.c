/* What a link for CMOC does differently: its names for sections, and a program that goes where its
 * author says, whatever else is there. */
#include "tools/cc6809/cmoc_link.h"

#include <assert.h>
#include <string.h>
#include <strings.h>

#include "binutils/as/as.h"
#include "support/number.h"
#include "target/coco_memory.h"

enum { BOOT_TRACK = 0x2600, BOOT_SIGNATURE_BYTES = 2 };

/* `code` often holds variables too, and so stays a mixed section unless the data lives apart. */
static const struct {
    const char *name, *own_name;
    bool is_only_with_data_apart;
} sections[] = {
    {"code", ".text.code", true},        {"rwdata", ".data.rwdata", false},
    {"start", ".init.50", false},        {"initgl", ".init.60", false},
    {"constructors", ".init.70", false}, {"destructors", ".fini.30", false},
};

static PlacementValue given(const Driver *driver, PlacementKey key)
{
    return driver->options.placement.values[key];
}

void adopt_cmoc_sections(const Driver *driver, Object *object)
{
    EACH(i, &object->sections)
        for (int row = 0; row < COUNT_OF(sections); row++) {
            ObjectSection *section = object->sections.items[i];
            if (strcasecmp(section->name, sections[row].name) != 0 ||
                (sections[row].is_only_with_data_apart && !given(driver, PLACEMENT_DATA).is_given))
                continue;
            section->name = sections[row].own_name;
            section->kind = section_kind_of(section->name);
            object->has_needed_fragments = true;
        }
}

/* Assembly for what the options add to the program. */
static const char *additions(Driver *driver)
{
    Buffer text = buffer_new(driver->arena);
    if (driver->options.is_boot_track)
        buffer_printf(&text, " org %d\n fcc \"OS\"\n", BOOT_TRACK);
    if (given(driver, PLACEMENT_STACK).is_given)
        buffer_printf(&text, " section .init.01\n lds #%d\n",
                      given(driver, PLACEMENT_STACK).number);
    return text.bytes;
}

Object *cmoc_additions(Driver *driver)
{
    const char *text = additions(driver);
    Source *source = NEW(driver->arena, Source);
    *source = (Source){"<options>", text, strlen(text)};
    Object *object = assemble(driver->arena, driver->diagnostics, &(AssemblerOptions){0}, source);
    assert(object);
    object->has_needed_fragments = true;
    return object;
}

static MemoryRegion region_from(int start, int other_start, const char *name, unsigned contents)
{
    int end = other_start > start ? other_start : END_OF_RAM;
    return (MemoryRegion){name, {start, larger(start, end)}, start, .contents = contents};
}

void place_as_cmoc_does(Driver *driver)
{
    LinkOptions *link = &driver->options.link;
    if (link->memory->is_for_cartridge || !link->target.machine->has_basic)
        return;
    int code = link->has_origin ? link->origin : link->memory->origin;
    if (driver->options.is_boot_track)
        code = BOOT_TRACK + BOOT_SIGNATURE_BYTES;
    if (given(driver, PLACEMENT_CODE).is_given)
        code = given(driver, PLACEMENT_CODE).number;

    MemoryMap *map = NEW(driver->arena, MemoryMap);
    *map = (MemoryMap){.kilobytes = link->memory->kilobytes, .is_by_hand = true, .origin = code};
    map->regions[0] = region_from(code, 0, "memory", HOLDS_CODE | HOLDS_VARIABLES);
    if (given(driver, PLACEMENT_DATA).is_given) {
        int data = map->origin = given(driver, PLACEMENT_DATA).number;
        map->regions[0] = region_from(code, data, "the room before its data", HOLDS_CODE);
        map->regions[1] = region_from(data, code, "the room before its code", HOLDS_VARIABLES);
        /* A file of bare bytes is for a ROM, and has only one address. */
        if (link->format == FORMAT_RAW)
            map->regions[0].needs = "__cartridge";
        else
            map->loads_data_apart = true;
    }
    link->memory = map;
    link->has_origin = false;
}

bool check_cmoc_limit(Driver *driver, const Executable *executable)
{
    PlacementValue limit = given(driver, PLACEMENT_LIMIT);
    return !limit.is_given || executable->end <= limit.number ||
           report_error(driver->diagnostics, NOWHERE,
                        "the program ends at $%04X, which is past its limit of $%04X",
                        executable->end, limit.number);
}

/* In the layout of lwlink's map, which makefiles search for addresses. */
void write_lwlink_map(const Executable *executable, Buffer *map)
{
    const Object *contents = &executable->contents;
    EACH(i, &contents->sections) {
        const ObjectSection *section = contents->sections.items[i];
        if (section->kind != SECTION_DEBUG)
            buffer_printf(map, "Section: %s (program) load at %04X, length %04X\n", section->name,
                          section->address, section->size);
    }
    EACH(i, &contents->symbols) {
        const ObjectSymbol *symbol = contents->symbols.items[i];
        int base = symbol->section ? symbol->section->address : 0;
        buffer_printf(map, "Symbol: %s (program) = %04X\n", symbol->name,
                      (base + symbol->value) & 0xFFFF);
    }
}
