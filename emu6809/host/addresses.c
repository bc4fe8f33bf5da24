/* An address is hexadecimal or a symbol, and a range is ADDR:LEN or the name of a variable. */
#include "emu6809/host/addresses.h"

#include <string.h>

typedef struct {
    Diagnostics *diagnostics;
    const GuestProgram *program;
} AddressReader;

/* Leaves `address` alone if there is no text. */
static bool find_address(const AddressReader *reader, const char *option, const char *text,
                         int *address)
{
    if (!text)
        return true;
    const GuestSymbol *symbol = program_symbol(reader->program, text);
    long value = parse_hexadecimal(text);
    if (symbol && value >= 0 && value != symbol->address)
        return report_error(reader->diagnostics, NOWHERE,
                            "--%s: '%s' is both a number and a symbol; write 0x%lX for the number "
                            "or 0x%X for the symbol, or _%s if that is from C",
                            option, text, value, cpu_address(reader->program, symbol->address),
                            text);
    if (symbol)
        value = symbol->address;
    *address = (int)value;
    return symbol || (value >= 0 && value < ADDRESS_COUNT) ||
           report_error(reader->diagnostics, NOWHERE,
                        "--%s: '%s' is neither an address from 0 to FFFF nor a symbol", option,
                        text);
}

static bool find_range(const AddressReader *reader, const char *option, const char *text,
                       AddressRange *range)
{
    const char *colon = strrchr(text, ':');
    const GuestSymbol *whole = program_symbol(reader->program, text);
    int start = 0;
    long size = 0;
    if (colon) {
        size = parse_hexadecimal(colon + 1);
        if (!find_address(reader, option, arena_copy(reader->program->arena, text, colon - text),
                          &start))
            return false;
    } else if (whole) {
        start = whole->address;
        size = whole->size;
    }
    if (size <= 0 || size > program_end_from(reader->program, start) - start)
        return report_error(reader->diagnostics, NOWHERE,
                            "--%s takes ADDR:LEN, not empty and within memory, not '%s'", option,
                            text);
    *range = (AddressRange){start, start + (int)size};
    return true;
}

static bool find_ranges(const AddressReader *reader, const char *option, const StringVector *texts,
                        AddressRangeVector *ranges)
{
    EACH(index, texts) {
        AddressRange range;
        if (!find_range(reader, option, texts->items[index], &range))
            return false;
        PUSH(reader->program->arena, ranges, range);
    }
    return true;
}

static void keep_cpu_addresses(const GuestProgram *program, OptionAddresses *found)
{
    if (found->entry >= 0)
        found->entry = cpu_address(program, found->entry);
    if (found->stack >= 0)
        found->stack = cpu_address(program, found->stack);
    EACH(index, &found->logged) {
        AddressRange *range = &found->logged.items[index];
        int start = cpu_address(program, range->start);
        *range = (AddressRange){start, start + range_size(*range)};
    }
}

bool find_addresses(Diagnostics *diagnostics, const EmulatorOptions *options,
                    const GuestProgram *program, OptionAddresses *found)
{
    AddressReader reader = {diagnostics, program};
    *found = (OptionAddresses){.entry = -1, .stack = -1, .until = -1};
    bool are_found = find_address(&reader, "entry", options->entry, &found->entry) &&
                     find_address(&reader, "stack", options->stack, &found->stack) &&
                     find_address(&reader, "until", options->until, &found->until) &&
                     find_ranges(&reader, "dump", &options->dumps, &found->dumps) &&
                     find_ranges(&reader, "disasm", &options->listings, &found->listings) &&
                     find_ranges(&reader, "log-access", &options->logged, &found->logged);
    keep_cpu_addresses(program, found);
    return are_found;
}
