/* Cuts the kept sections into functions and variables, for the map and the stack's analysis.
 * A variable reaches to the next label. In code, a local label outside a function cuts nothing. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "binutils/ld/linker.h"

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int by_place(const void *first, const void *second)
{
    const ObjectSymbol *a = *(ObjectSymbol *const *)first, *b = *(ObjectSymbol *const *)second;
    if (a->section != b->section)
        return COMPARE(a->section->index, b->section->index);
    if (a->value != b->value)
        return COMPARE(a->value, b->value);
    if (a->is_function != b->is_function)
        return COMPARE(b->is_function, a->is_function);
    if (a->binding != b->binding)
        return COMPARE(b->binding, a->binding);
    return strcmp(a->name, b->name);
}

static bool starts_extent(const ObjectSymbol *symbol)
{
    const ObjectSection *section = symbol->section;
    if (!section || !section->is_kept || symbol->value < 0 || symbol->value >= section->size)
        return false;
    bool is_pure_code = section->kind <= SECTION_FINI;
    return symbol->is_function || symbol->binding != BINDING_LOCAL || !is_pure_code;
}

static void add_extent(LinkLayout *layout, ExtentVector *extents, Extent model)
{
    if (model.size <= 0)
        return;
    Arena *arena = layout->link->arena;
    assert(model.offset >= 0 && model.offset + model.size <= model.section->size);
    Extent *extent = NEW(arena, Extent);
    *extent = model;
    extent->index = layout->extents.count;
    PUSH(arena, extents, extent);
    PUSH(arena, &layout->extents, extent);
}

/* `symbols` are the section's, in order. */
static void cut_section(LinkLayout *layout, ObjectSection *section, ObjectSymbol **symbols,
                        int count)
{
    Arena *arena = layout->link->arena;
    ExtentVector *extents = NEW(arena, ExtentVector);
    map_put_bytes(arena, &layout->extents_by_section, &section, sizeof section, extents);
    int done = 0;
    for (int i = 0; i < count; i++) {
        ObjectSymbol *symbol = symbols[i];
        if (symbol->value < done)
            continue;
        int next = i + 1;
        while (next < count && symbols[next]->value == symbol->value)
            next++;
        int end = next < count ? symbols[next]->value : section->size;
        if (symbol->size && symbol->value + symbol->size <= section->size)
            end = symbol->value + symbol->size;
        add_extent(layout, extents,
                   (Extent){section, .offset = done, .size = symbol->value - done});
        add_extent(layout, extents,
                   (Extent){section, symbol, .offset = symbol->value, .size = end - symbol->value});
        done = end;
    }
    add_extent(layout, extents, (Extent){section, .offset = done, .size = section->size - done});
}

static void cut_object(LinkLayout *layout, const Object *object)
{
    ObjectSymbol **symbols = NEW_ARRAY(layout->link->arena, ObjectSymbol *, object->symbols.count);
    int count = 0;
    EACH(i, &object->symbols)
        if (starts_extent(object->symbols.items[i]))
            symbols[count++] = object->symbols.items[i];
    qsort(symbols, (size_t)count, sizeof *symbols, by_place);
    int end = 0;
    EACH(i, &object->sections) {
        ObjectSection *section = object->sections.items[i];
        int start = end;
        while (end < count && symbols[end]->section == section)
            end++;
        if (section->is_kept)
            cut_section(layout, section, symbols + start, end - start);
    }
    assert(end == count);
}

void find_extents(LinkLayout *layout)
{
    layout->extents = (ExtentVector){0};
    layout->extents_by_section = (Map){0};
    EACH(i, &layout->link->objects)
        cut_object(layout, layout->link->objects.items[i]);
}

Extent *extent_at(const LinkLayout *layout, const ObjectSection *section, int offset)
{
    const ExtentVector *extents =
        map_get_bytes(&layout->extents_by_section, &section, sizeof section);
    if (!extents)
        return NULL;
    for (int low = 0, high = extents->count; low < high;) {
        int middle = (low + high) / 2;
        Extent *extent = extents->items[middle];
        if (offset < extent->offset)
            high = middle;
        else if (offset >= extent->offset + extent->size)
            low = middle + 1;
        else
            return extent;
    }
    return NULL;
}

const char *extent_name(const Extent *extent)
{
    return extent->symbol ? extent->symbol->name : extent->section->name;
}

const char *extent_file(const Extent *extent)
{
    if (extent->symbol && extent->symbol->where.source)
        return extent->symbol->where.source->name;
    return extent->section->object->name;
}

Location place_of_extent(Arena *arena, const Extent *extent)
{
    return place_of(arena, extent->symbol ? extent->symbol : &extent->section->start);
}

static int by_size(const void *first, const void *second)
{
    const Extent *a = *(Extent *const *)first, *b = *(Extent *const *)second;
    if (a->size != b->size)
        return COMPARE(b->size, a->size);
    return COMPARE(a->section->address + a->offset, b->section->address + b->offset);
}

ExtentVector extents_by_size(const LinkLayout *layout)
{
    ExtentVector sorted = layout->extents;
    sorted.capacity = sorted.count;
    sorted.items =
        arena_copy(layout->link->arena, sorted.items, sizeof *sorted.items * (size_t)sorted.count);
    qsort(sorted.items, (size_t)sorted.count, sizeof *sorted.items, by_size);
    return sorted;
}
