/* Reads the marks that the assembler leaves on pushes, calls and jumps, and the relocations that
 * take the address of code. */
#include "binutils/ld/flow.h"

#include <assert.h>

#include "support/number.h"
#include "support/text.h"

/* Routines of the runtime whose pointers never come from the program, by how their names begin.
 * printf's choose where its output goes. The others' take no stack beyond their frames: a shift
 * jumps into a row of its own instructions, the sector driver to a loop, and DSKCON has a stack of
 * its own. */
static const char *const closed_routines[] = {"___format", "__format_"};
static const char *const framed_routines[] = {"__shl16", "__lshr16", "__ashr16",
                                              "__transfer_sector", "__call_dskcon"};

typedef struct {
    const LinkLayout *layout;
    Arena *arena;
    StackGraph flow;
    bool is_in_library; /* the section being read is */
    Map subroutines;    /* the places that a function calls within itself */
    bool *has_table_jump, *has_taken_label;
} Finder;

typedef struct {
    const ObjectSymbol *symbol;
    const Extent *extent; /* or NULL */
    int offset;           /* from the extent's start */
} Destination;

static Destination destination_of(const Finder *finder, const Relocation *relocation)
{
    const ObjectSymbol *symbol = resolve(finder->layout->link, relocation->symbol);
    if (!symbol || !symbol->section)
        return (Destination){0};
    int offset = (int)((unsigned)symbol->value + (unsigned)relocation->addend);
    const Extent *extent = extent_at(finder->layout, symbol->section, offset);
    if (!extent)
        return (Destination){.symbol = symbol};
    return (Destination){symbol, extent, offset - extent->offset};
}

static bool is_named(const Extent *extent, const char *const *starts, int count)
{
    for (int i = 0; i < count; i++)
        if (starts_with(extent_name(extent), starts[i]))
            return true;
    return false;
}

static bool is_function(const Extent *extent)
{
    return extent->symbol && extent->symbol->is_function;
}

static void add_edge(Finder *finder, int from, int to, bool is_call)
{
    assert(from >= 0 && from < finder->flow.count && to < finder->flow.count);
    PUSH(finder->arena, &finder->flow.nodes[from].edges, (StackEdge){to, is_call});
}

static void add_to_frame(StackNode *node, int bytes)
{
    node->frame = smaller(node->frame + bytes, ADDRESS_SPACE);
}

/* Wherever .fini is entered, the rest of it runs too. */
static int node_of(const Finder *finder, const Extent *extent)
{
    return extent->section->kind == SECTION_FINI ? finder->flow.way_out : extent->index;
}

/* The node that counts what an extent pushes. */
static StackNode *frame_holder(const Finder *finder, const Extent *extent)
{
    const StackGraph *flow = &finder->flow;
    if (extent->section->kind == SECTION_INIT)
        return &flow->nodes[flow->way_in];
    return &flow->nodes[node_of(finder, extent)];
}

/* Nothing tells how a function's own subroutines nest, so all may be under way at once. */
static void add_subroutine(Finder *finder, Destination to)
{
    const int key[] = {to.extent->index, to.offset};
    if (!map_get_bytes(&finder->subroutines, key, sizeof key))
        add_to_frame(frame_holder(finder, to.extent), RETURN_ADDRESS);
    map_put_bytes(finder->arena, &finder->subroutines, key, sizeof key, finder);
}

static void read_transfer(Finder *finder, const Extent *from, const Relocation *mark)
{
    Destination to = destination_of(finder, mark);
    bool is_call = mark->type == RELOCATE_CALL;
    bool exits = to.symbol && to.symbol->section->kind == SECTION_FINI &&
                 from->section->kind != SECTION_FINI;
    if (exits)
        add_edge(finder, from->index, finder->flow.way_out, is_call);
    else if (!to.extent)
        add_edge(finder, from->index, NO_NODE, is_call);
    else if (to.extent != from || (is_call && !to.offset))
        add_edge(finder, from->index, to.extent->index, is_call);
    else if (is_call)
        add_subroutine(finder, to);
}

static void read_pointer_use(Finder *finder, const Extent *from, PointerUse use)
{
    if (finder->is_in_library && is_named(from, framed_routines, COUNT_OF(framed_routines)))
        return;
    StackNode *node = &finder->flow.nodes[from->index];
    bool is_closed =
        finder->is_in_library && is_named(from, closed_routines, COUNT_OF(closed_routines));
    Reach reach = is_closed ? REACH_CLOSED : REACH_OPEN;
    if (use == POINTER_JUMP_BY_TABLE && !is_closed && is_function(from))
        finder->has_table_jump[from->index] = true;
    else if (use == POINTER_CALL)
        node->calls_pointer[reach] = true;
    else
        node->jumps_by_pointer[reach] = true;
}

static void read_address(Finder *finder, const Relocation *relocation)
{
    Destination to = destination_of(finder, relocation);
    if (!to.extent || to.extent->section->kind == SECTION_INIT)
        return;
    int index = node_of(finder, to.extent);
    bool is_inner_label =
        is_function(to.extent) && to.offset && to.symbol->binding == BINDING_LOCAL;
    if (is_inner_label) {
        finder->has_taken_label[to.extent->index] = true;
    } else {
        finder->flow.nodes[index].is_pointed_to[REACH_OPEN] = true;
        finder->flow.nodes[index].is_pointed_to[REACH_CLOSED] |= finder->is_in_library;
    }
}

static bool is_transfer(const Relocation *relocation)
{
    return relocation->type == RELOCATE_CALL || relocation->type == RELOCATE_JUMP;
}

/* A transfer's mark comes just before the relocation of its operand, which follows an opcode and,
 * in a long branch or an indexed jump, one more byte. */
bool takes_address(const ObjectSection *section, int index)
{
    const Relocation *relocation = &section->relocations.items[index];
    if (relocation_width(relocation->type) <= 0)
        return false;
    if (index == 0)
        return true;
    int distance = relocation->offset - relocation[-1].offset;
    return !(distance == 1 || (distance == 2 && is_relative(relocation))) ||
           !is_transfer(relocation - 1);
}

static void read_relocation(Finder *finder, const ObjectSection *section, int index)
{
    const Relocation *mark = &section->relocations.items[index];
    const Extent *from = extent_at(finder->layout, section, mark->offset);
    if (!from)
        return;
    if (mark->type == RELOCATE_FRAME)
        add_to_frame(frame_holder(finder, from), mark->addend & 0xFFFF);
    else if (mark->type == RELOCATE_RTI)
        finder->flow.nodes[from->index].has_rti = true;
    else if (mark->type == RELOCATE_CALL_POINTER)
        read_pointer_use(finder, from, (PointerUse)mark->addend);
    else if (is_transfer(mark))
        read_transfer(finder, from, mark);
    else if (takes_address(section, index))
        read_address(finder, mark);
}

/* A jump by a table is a switch in a function whose labels are in one. Either half alone is an
 * ordinary pointer's. */
static void finish_extent(Finder *finder, const Extent *extent)
{
    StackGraph *flow = &finder->flow;
    StackNode *node = &flow->nodes[extent->index];
    bool has_jump = finder->has_table_jump[extent->index];
    bool has_label = finder->has_taken_label[extent->index];
    node->jumps_by_pointer[REACH_OPEN] |= has_jump && !has_label;
    node->is_pointed_to[REACH_OPEN] |= has_label && !has_jump;
    if (extent->section->kind == SECTION_INIT)
        add_edge(finder, flow->way_in, extent->index, false);
    else if (extent->section->kind == SECTION_FINI)
        add_edge(finder, flow->way_out, extent->index, false);
}

StackGraph find_flow(const LinkLayout *layout)
{
    const Link *link = layout->link;
    Arena *arena = link->arena;
    int extents = layout->extents.count;
    Finder finder = {layout,
                     arena,
                     {NEW_ARRAY(arena, StackNode, extents + 2), extents + 2, extents, extents + 1},
                     .has_table_jump = NEW_ARRAY(arena, bool, extents),
                     .has_taken_label = NEW_ARRAY(arena, bool, extents)};
    EACH(i, &link->objects) {
        finder.is_in_library = i >= link->given_count;
        EACH(j, &link->objects.items[i]->sections) {
            const ObjectSection *section = link->objects.items[i]->sections.items[j];
            for (int index = 0; section->is_kept && index < section->relocations.count; index++)
                read_relocation(&finder, section, index);
        }
    }
    EACH(i, &layout->extents)
        finish_extent(&finder, layout->extents.items[i]);
    const ObjectSymbol *entry = link_definition(link, ENTRY_SYMBOL);
    const Extent *first = NULL;
    if (entry)
        first = extent_at(layout, entry->section, entry->value);
    if (first)
        add_edge(&finder, finder.flow.way_in, first->index, false);
    add_edge(&finder, finder.flow.way_in, finder.flow.way_out, false);
    return finder.flow;
}
