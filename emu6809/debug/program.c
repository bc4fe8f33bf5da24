/* Questions about a program's overlays, symbols and lines. */
#include "emu6809/debug/program.h"

#include <assert.h>
#include <string.h>

#include "binutils/elf6809.h"
#include "support/number.h"

GuestProgram *program_new(Arena *arena, const char *path)
{
    GuestProgram *program = NEW(arena, GuestProgram);
    program->arena = arena;
    program->file.name = path;
    program->address_count = ADDRESS_COUNT;
    program_make_tables(program);
    return program;
}

/* A byte that holds nothing comes before each, so no symbol or line runs on into the next. */
void program_add_overlay(GuestProgram *program, const char *name, AddressRange addresses,
                         const uint8_t *bytes)
{
    AddressRange all = program->overlays.count ? program->overlaid : addresses;
    GuestOverlay overlay = {name,           program->overlays.count + 1,
                            addresses,      program->address_count + 1,
                            .physical = -1, bytes};
    assert(addresses.start < addresses.end && addresses.end <= ADDRESS_COUNT);
    PUSH(program->arena, &program->overlays, overlay);
    program->overlaid =
        (AddressRange){smaller(all.start, addresses.start), larger(all.end, addresses.end)};
    program->address_count = overlay.first + range_size(addresses);
}

void program_make_tables(GuestProgram *program)
{
    program->symbol_at = NEW_ARRAY(program->arena, const GuestSymbol *, program->address_count);
    program->line_at = NEW_ARRAY(program->arena, const GuestLine *, program->address_count);
    program->body_at = NEW_ARRAY(program->arena, const GuestBody *, program->address_count);
    program->row_at = NEW_ARRAY(program->arena, uint8_t, program->address_count);
    program->use_at = NEW_ARRAY(program->arena, uint8_t, program->address_count);
    EACH(index, &program->overlays) {
        const GuestOverlay *overlay = &program->overlays.items[index];
        memset(program->use_at + overlay->first, USE_FIXED, range_size(overlay->addresses));
    }
}

const GuestOverlay *program_overlay(const GuestProgram *program, uint64_t number)
{
    if (number < 1 || number > (uint64_t)program->overlays.count)
        return NULL;
    return &program->overlays.items[number - 1];
}

const GuestOverlay *program_overlay_at(const GuestProgram *program, GuestAddress address)
{
    assert(address >= 0 && address < program->address_count);
    for (int index = program->overlays.count - 1; address > ADDRESS_COUNT && index >= 0; index--)
        if (address >= program->overlays.items[index].first)
            return &program->overlays.items[index];
    return NULL;
}

GuestAddress address_in(const GuestOverlay *overlay, uint16_t address)
{
    if (!overlay || !range_holds(overlay->addresses, address))
        return address;
    return overlay->first + address - overlay->addresses.start;
}

uint16_t cpu_address(const GuestProgram *program, GuestAddress address)
{
    const GuestOverlay *overlay = program_overlay_at(program, address);
    return overlay ? overlay->addresses.start + address - overlay->first : address;
}

unsigned program_linked_address(const GuestProgram *program, GuestAddress address)
{
    const GuestOverlay *overlay = program_overlay_at(program, address);
    return overlay_address(overlay ? overlay->number : 0, cpu_address(program, address));
}

GuestAddress program_from_linked(const GuestProgram *program, uint64_t linked, uint64_t size)
{
    GuestAddress address =
        address_in(program_overlay(program, linked / ADDRESS_COUNT), linked % ADDRESS_COUNT);
    if ((address < ADDRESS_COUNT) != (linked < ADDRESS_COUNT))
        return -1;
    return size <= (uint64_t)(program_end_from(program, address) - address) ? address : -1;
}

GuestAddress program_end_from(const GuestProgram *program, GuestAddress address)
{
    const GuestOverlay *overlay = program_overlay_at(program, address);
    return overlay ? overlay->first + range_size(overlay->addresses) : ADDRESS_COUNT;
}

const GuestSymbol *program_symbol(const GuestProgram *program, const char *name)
{
    const GuestSymbol *found = NULL;
    EACH(index, &program->symbols) {
        const GuestSymbol *symbol = &program->symbols.items[index];
        if (symbol->label[0] == '_' && strcmp(symbol->label + 1, name) == 0)
            return symbol;
        if (!found && strcmp(symbol->label, name) == 0)
            found = symbol;
    }
    return found;
}

bool body_is_within(const GuestBody *body, const GuestBody *outer)
{
    while (body && body != outer)
        body = body->outer;
    return body == outer;
}

GuestPlace program_place(const GuestProgram *program, GuestAddress address, int left)
{
    GuestPlace place = {address, program->body_at[address], .line = program->line_at[address]};
    for (; left > 0; left--) {
        assert(place.body && place.body->outer);
        place.line = place.body->line;
        place.body = place.body->outer;
    }
    if (place.body && place.body->outer)
        place.name = place.body->name;
    else if (program->symbol_at[address])
        place.name = program->symbol_at[address]->name;
    return place;
}

static bool starts_at(const GuestBody *call, GuestAddress address)
{
    EACH(index, &call->starts)
        if (call->starts.items[index] == address)
            return call->outer;
    return false;
}

int program_calls_starting(const GuestProgram *program, GuestAddress address)
{
    int count = 0;
    for (const GuestBody *body = program->body_at[address]; body && starts_at(body, address);
         body = body->outer)
        count++;
    return count;
}

GuestPlace program_outer_place(const GuestProgram *program, GuestAddress address)
{
    return program_place(program, address, program_calls_starting(program, address));
}

void program_add_label(const GuestProgram *program, Buffer *out, GuestAddress address)
{
    const GuestSymbol *symbol = program->symbol_at[address];
    if (symbol && address == symbol->address)
        buffer_printf(out, " <%s>", symbol->name);
    else if (symbol)
        buffer_printf(out, " <%s+%d>", symbol->name, address - symbol->address);
}

void program_add_address(const GuestProgram *program, Buffer *out, GuestAddress address)
{
    buffer_printf(out, "$%04X", cpu_address(program, address));
    program_add_label(program, out, address);
}

const Source *program_source(GuestProgram *program, const GuestLine *line)
{
    GuestFile *file = line->file;
    if (!file->was_sought && program->read_source) {
        const Source *found = program->read_source(program->arena, file->path);
        if (found)
            file->source = (Source){file->source.name, found->text, found->size};
        file->was_sought = true;
    }
    return &file->source;
}

void program_add_text(GuestProgram *program, Buffer *out, const GuestLine *line, bool indented)
{
    const char *text = source_line(program_source(program, line), line->number);
    if (text && !indented)
        text += strspn(text, " \t");
    if (text)
        buffer_add(out, text, strcspn(text, "\n"));
}
