/* Turns a link into an executable: places and relocates what is kept in a copy of the machine's
 * memory, then cuts that into one section for each kind. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "binutils/ld/overlay.h"

static void report_undefined(const LinkLayout *layout, const ObjectSection *section,
                             const Relocation *relocation)
{
    Arena *arena = layout->link->arena;
    const ObjectSymbol *symbol = relocation->symbol;
    if (strcmp(symbol->name, "_main") == 0) {
        report_error(layout->link->diagnostics, NOWHERE, "the program has no function %s",
                     quoted_name(arena, symbol->name));
        return;
    }
    const Extent *user = extent_at(layout, section, relocation->offset);
    const char *name = quoted_name(arena, symbol->name);
    if (user && user->symbol)
        name = arena_printf(arena, "%s, used by %s", name, user->symbol->name);
    report_error(layout->link->diagnostics, place_of(arena, symbol), "undefined symbol %s", name);
}

static bool check_defined(const LinkLayout *layout)
{
    Link *link = layout->link;
    Map reported = {0};
    EACH_KEPT(section, link)
        EACH(i, &section->relocations) {
            const Relocation *relocation = &section->relocations.items[i];
            ObjectSymbol *symbol = relocation->symbol;
            if (!symbol || symbol->binding == BINDING_WEAK || resolve(link, symbol) ||
                map_get(&reported, symbol->name))
                continue;
            map_put(link->arena, &reported, symbol->name, symbol);
            report_undefined(layout, section, relocation);
        }
    return !reported.count;
}

/* An absolute program that names no entry starts at its first byte. */
static bool find_entry(const Link *link, int *entry)
{
    const ObjectSymbol *symbol = link_definition(link, ENTRY_SYMBOL);
    *entry = address_of(symbol) & 0xFFFF;
    if (symbol)
        return true;
    EACH_KEPT(section, link)
        if (section->kind == SECTION_ABSOLUTE && section->bytes) {
            *entry = section->address;
            return true;
        }
    return report_error(link->diagnostics, NOWHERE,
                        "there is no entry point: export '%s', or name one with 'end'",
                        ENTRY_SYMBOL);
}

/* Returns the CPU's view of the program: regions never overlap there. Where absolute sections do,
 * the later one counts. */
static uint8_t *load_memory(const LinkLayout *layout)
{
    uint8_t *memory = arena_allocate(layout->link->arena, ADDRESS_SPACE);
    EACH_KEPT(section, layout->link) {
        if (!section->bytes || !section->size || section->overlay)
            continue;
        assert(section->address >= 0 && section->address + section->size <= ADDRESS_SPACE);
        relocate(layout, section,
                 memcpy(memory + section->address, section->bytes, (size_t)section->size));
    }
    return memory;
}

/* What reaches into memory that is switched in is not in one piece, so it makes several. */
static void add_output(const LinkLayout *layout, Object *output, SectionKind kind,
                       AddressRange range, uint8_t *memory)
{
    const LinkOptions *options = layout->link->options;
    const int borders[] = {options->memory->switched.start, options->memory->switched.end};
    for (int i = 0; options->has_runtime && i < COUNT_OF(borders); i++)
        if (range.start < borders[i] && range.end > borders[i]) {
            add_output(layout, output, kind, (AddressRange){range.start, borders[i]}, memory);
            range.start = borders[i];
        }
    if (!range_size(range))
        return;
    ObjectSection *section =
        object_add_section(layout->link->arena, output, section_kinds[kind].name, kind);
    section->address = range.start;
    section->physical_address = physical_address_of(layout, kind, range.start);
    section->size = range_size(range);
    if (section_kinds[kind].has_bytes)
        section->bytes = memory + range.start;
}

static int by_address(const void *first, const void *second)
{
    const ObjectSection *a = *(ObjectSection *const *)first, *b = *(ObjectSection *const *)second;
    if (a->address != b->address)
        return a->address - b->address;
    return a->index - b->index;
}

static void add_loaded_sections(const LinkLayout *layout, Object *output)
{
    uint8_t *memory = load_memory(layout);
    for (SectionKind kind = 0; kind < SECTION_ABSOLUTE; kind++)
        add_output(layout, output, kind, layout->kinds[kind], memory);
    add_output(layout, output, SECTION_BSS, layout->spare_bss, memory);
    EACH_KEPT(section, layout->link)
        if (section->kind == SECTION_ABSOLUTE && section->bytes)
            add_output(layout, output, SECTION_ABSOLUTE,
                       (AddressRange){section->address, section->address + section->size}, memory);
    if (output->sections.count)
        qsort(output->sections.items, (size_t)output->sections.count, sizeof(ObjectSection *),
              by_address);
    EACH(i, &output->sections)
        output->sections.items[i]->index = i;
}

/* The output section that holds an input section, or NULL. */
static ObjectSection *output_of(const Object *output, const ObjectSection *input)
{
    int address = overlay_address(input->overlay, input->address), low = 0;
    for (int high = output->sections.count; low < high;) {
        int middle = (low + high) / 2;
        if (output->sections.items[middle]->address <= address)
            low = middle + 1;
        else
            high = middle;
    }
    if (!low)
        return NULL;
    ObjectSection *found = output->sections.items[low - 1];
    return address < found->address + found->size ? found : NULL;
}

static void add_symbol(const LinkLayout *layout, Object *output, ObjectSymbol *symbol)
{
    const ObjectSection *section = symbol->section;
    if (!symbol->is_defined || resolve(layout->link, symbol) != symbol ||
        (section && !section->is_kept))
        return;
    ObjectSymbol copy = *symbol;
    const Extent *extent = extent_at(layout, section, symbol->value);
    if (extent && extent->symbol == symbol && !section_kinds[section->kind].is_code)
        copy.size = extent->size;
    copy.value = address_of(symbol);
    if (section) {
        copy.section = output_of(output, section);
        copy.value = overlay_address(section->overlay, copy.value);
    }
    if (copy.section)
        copy.value -= copy.section->address;
    object_add_symbol(layout->link->arena, output, copy);
}

static void fill_note(const LinkLayout *layout, uint16_t *note)
{
    const LinkOptions *options = layout->link->options;
    note[NOTE_VERSION] = MACHINE_NOTE_VERSION;
    note[NOTE_MACHINE] = (uint16_t)options->target.machine->number;
    note[NOTE_PROCESSOR] = (uint16_t)options->target.processor->number;
    note[NOTE_RAM] = (uint16_t)options->memory->kilobytes;
    note[NOTE_FLAGS] = note[NOTE_STACK_LIMIT] = 0;
    if (options->has_runtime) {
        note[NOTE_FLAGS] |= NOTE_HAS_RUNTIME;
        note[NOTE_STACK_LIMIT] = (uint16_t)stack_floor(layout);
    }
    if (options->memory->is_for_cartridge)
        note[NOTE_FLAGS] |= NOTE_IS_CARTRIDGE;
}

static bool fits(const LinkLayout *layout)
{
    if (check_fit(layout))
        return true;
    if (room_lacking(layout) > 0)
        advise(layout, room_lacking(layout));
    return false;
}

Executable *link_finish(Link *link)
{
    int errors = link->diagnostics->errors;
    LinkLayout layout = {.link = link};
    Executable *executable = NEW(link->arena, Executable);
    Object *output = &executable->contents;
    executable->overlay_file = buffer_new(link->arena);
    bool are_overlays_sound = prepare_overlays(&layout);
    find_room(&layout);
    define_own_symbols(&layout);
    if (!check_defined(&layout))
        return NULL;
    if (link->options->map)
        write_map(&layout, link->options->map);
    if (!are_overlays_sound || !fits(&layout) || !find_entry(link, &executable->entry))
        return NULL;

    if (layout.overlays)
        finish_overlays(&layout, executable);
    add_loaded_sections(&layout, output);
    EACH(i, &link->objects)
        EACH(j, &link->objects.items[i]->symbols)
            add_symbol(&layout, output, link->objects.items[i]->symbols.items[j]);
    add_debug_sections(&layout, output);
    executable->end = layout.code_end;
    fill_note(&layout, executable->note);
    executable->memory = link->options->memory;
    return link->diagnostics->errors == errors ? executable : NULL;
}

Image executable_image(Arena *arena, const Executable *executable)
{
    Image image = {.entry = (unsigned)executable->entry, .has_entry = true};
    EACH(i, &executable->contents.sections) {
        const ObjectSection *section = executable->contents.sections.items[i];
        if (section->bytes && section->kind != SECTION_DEBUG &&
            section->physical_address != NOT_LOADED)
            image_add(arena, &image, (unsigned)section->physical_address, section->bytes,
                      (size_t)section->size);
    }
    return image;
}
