/* Fills addresses into a section's bytes, and says so where one does not fit. */
#include <assert.h>
#include <string.h>

#include "binutils/ld/linker.h"

int address_of(const ObjectSymbol *symbol)
{
    if (!symbol)
        return 0;
    if (!symbol->section)
        return symbol->value;
    return symbol->section->address + symbol->value;
}

/* Returns what is wrong, or NULL. */
static const char *fault_in(RelocationType type, int number)
{
    if (type == RELOCATE_BYTE && (number < -128 || number > 255))
        return "does not fit in a byte";
    if (type == RELOCATE_SIGNED_BYTE && (number < -128 || number > 127))
        return "does not fit in a signed byte";
    if (type == RELOCATE_DIRECT && (number < 0 || number > 255))
        return "is not in the direct page; name any other page with 'setdp'";
    if (type == RELOCATE_RELATIVE_BYTE && (number < -128 || number > 127))
        return "is out of reach of a short branch or offset";
    return NULL;
}

/* An address may wrap around, but a plain number from another file must fit. */
static bool is_too_wide(const Relocation *relocation, const ObjectSymbol *symbol)
{
    return relocation->type == RELOCATE_WORD && symbol && !symbol->section &&
           (symbol->value < -ADDRESS_SPACE || symbol->value > ADDRESS_SPACE);
}

static int field_value(const Relocation *relocation, unsigned target, int field_address)
{
    switch (relocation->type) {
    case RELOCATE_RELATIVE_BYTE:
    case RELOCATE_RELATIVE_WORD:
        return (int16_t)(target - (unsigned)field_address);
    case RELOCATE_SIGNED_BYTE:
        return (int16_t)target;
    case RELOCATE_HIGH_BYTE:
        return (int)(target >> 8);
    default:
        return (int)target;
    }
}

static const char *target_name(const ObjectSymbol *symbol)
{
    if (!symbol)
        return "the address";
    return *symbol->name ? symbol->name : symbol->section->name;
}

static const char *field_name(const LinkLayout *layout, const ObjectSection *section, int offset)
{
    const Extent *user = extent_at(layout, section, offset);
    if (!user)
        return arena_printf(layout->link->arena, "%s+%d", section->name, offset);
    return arena_printf(layout->link->arena, "%s+%d", extent_name(user), offset - user->offset);
}

static void report_fault(const LinkLayout *layout, const ObjectSection *section,
                         const Relocation *relocation, unsigned address, const char *fault)
{
    report_error(layout->link->diagnostics, place_of(layout->link->arena, &section->start),
                 "at %s: %s ($%04X) %s", field_name(layout, section, relocation->offset),
                 target_name(relocation->symbol), address & 0xFFFF, fault);
}

/* In a list of locations, the bounds are the relocations that stand in pairs. */
static bool bounds_a_range(const ObjectSection *section, int index)
{
    if (strcmp(section->name, ".debug_loc") != 0)
        return strcmp(section->name, ".debug_ranges") == 0;
    const Relocation *all = section->relocations.items;
    int width = relocation_width(RELOCATE_LONG);
    return (index > 0 && all[index - 1].offset + width == all[index].offset) ||
           (index + 1 < section->relocations.count &&
            all[index].offset + width == all[index + 1].offset);
}

/* Debugging information may speak of what was dropped, whose address is then 0. A pair of zeros
 * would end a list, so an empty range is made of ones. */
static bool is_dropped(const ObjectSymbol *symbol)
{
    return symbol && symbol->section && !symbol->section->is_kept &&
           symbol->section->kind != SECTION_DEBUG;
}

void relocate(const LinkLayout *layout, const ObjectSection *section, uint8_t *bytes)
{
    EACH(i, &section->relocations) {
        const Relocation *relocation = &section->relocations.items[i];
        const ObjectSymbol *symbol = resolve(layout->link, relocation->symbol);
        unsigned target = (unsigned)address_of(symbol) + (unsigned)relocation->addend;
        if (section->kind == SECTION_DEBUG && symbol && symbol->section)
            target = (unsigned)overlay_address(symbol->section->overlay, (int)target);
        if (is_dropped(symbol))
            target = bounds_a_range(section, i);
        int number = field_value(relocation, target, section->address + relocation->offset);
        const char *fault = fault_in(relocation->type, number);
        if (!fault && is_too_wide(relocation, symbol))
            fault = "does not fit in 16 bits";
        if (fault)
            report_fault(layout, section, relocation, target, fault);
        assert(relocation->offset + relocation_width(relocation->type) <= section->size);
        store_number(bytes + relocation->offset, relocation_width(relocation->type), number);
    }
}
