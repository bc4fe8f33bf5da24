/* Variables as assembly text. */
#include <assert.h>

#include "cg6809/finish/finish.h"

enum { BYTES_A_LINE = 16, SHORTEST_ZERO_RUN = 8 };

static int zeros_at(const Symbol *symbol, int offset, int end)
{
    int count = 0;
    while (offset + count < end && (!symbol->bytes || symbol->bytes[offset + count] == 0))
        count++;
    return count;
}

static void print_bytes(AssemblyPrinter *printer, const Symbol *symbol, int offset, int end)
{
    assert(offset <= end && end <= symbol->size);
    while (offset < end) {
        int zeros = zeros_at(symbol, offset, end);
        if (zeros >= SHORTEST_ZERO_RUN || offset + zeros == end) {
            buffer_printf(printer->out, "\tzmb\t%d\n", zeros);
            offset += zeros;
            continue;
        }
        buffer_printf(printer->out, "\tfcb\t%d", symbol->bytes[offset++]);
        for (int i = 1; i < BYTES_A_LINE && offset < end; i++)
            buffer_printf(printer->out, ",%d", symbol->bytes[offset++]);
        buffer_add_byte(printer->out, '\n');
    }
}

bool is_blank(const Symbol *variable)
{
    return !variable->overlay && !variable->addresses.count &&
           zeros_at(variable, 0, variable->size) == variable->size;
}

static SectionKind kind_for(const Symbol *variable)
{
    if (variable->section)
        return section_kind_of(variable->section);
    if (is_blank(variable))
        return SECTION_BSS;
    return variable->is_constant || variable->lies_with_constants ? SECTION_RODATA : SECTION_DATA;
}

void print_variable(AssemblyPrinter *printer, const Symbol *symbol)
{
    SectionKind kind = kind_for(symbol);
    print_heading(printer, kind, symbol);
    print_name(printer, symbol);
    buffer_add_byte(printer->out, '\n');
    if (!section_kinds[kind].has_bytes) {
        buffer_printf(printer->out, "\trmb\t%d\n", symbol->size);
        return;
    }
    int offset = 0;
    EACH(i, &symbol->addresses) {
        const DataAddress *address = &symbol->addresses.items[i];
        print_bytes(printer, symbol, offset, address->offset);
        buffer_add_string(printer->out, "\tfdb\t");
        print_sum(printer, address->symbol, (int16_t)address->addend);
        buffer_add_byte(printer->out, '\n');
        offset = address->offset + 2;
    }
    print_bytes(printer, symbol, offset, symbol->size);
}

void print_declaration(AssemblyPrinter *printer, const Symbol *symbol)
{
    assert(symbol->kind == SYMBOL_UNDEFINED);
    if (symbol->is_required)
        buffer_printf(printer->out, "\t.require\t_%s\n", symbol->name);
    else if (symbol->is_weak)
        buffer_printf(printer->out, "\tweak\t_%s\n", symbol->name);
}
