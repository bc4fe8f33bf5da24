/* Brings loops into canonical form, and takes a pass through a nest of them. */
#include "compiler/opt/loop/loops.h"
#include "compiler/ir/points.h"

#include <assert.h>

/* Loops with more levels than this within them run too seldom to matter. */
enum { GREATEST_HEIGHT = 3 };

/* Leads some of the edges into a block through a new one, which merges their values. */
static void merge_edges(Arena *arena, Block *block, const BlockVector *sources, Block *after)
{
    Function *function = block->function;
    Builder builder = {.block = block_new(function, after), .where = block->last->where};
    Arena *lasting = function->module->arena;
    builder.where.point =
        point_moved(lasting, builder.where.point,
                    point_without_variables(lasting, sources->items[0]->last->where.point));
    ValueVector merged = {0};
    int count = 0;
    EACH_PHI(phi, block) {
        Value *inputs = build(&builder, OP_PHI, phi->type, NULL, NULL);
        EACH(i, sources)
            value_add_operand(function, inputs, phi_input(phi, sources->items[i]));
        PUSH(arena, &merged, inputs);
    }
    builder.block->heat = edge_heat(sources->items[0], block);
    EACH(i, sources)
        builder.block->heat = joined_heat(builder.block->heat, edge_heat(sources->items[i], block));
    EACH(i, sources)
        edge_redirect(sources->items[i], block_successor_index(sources->items[i], block),
                      builder.block);
    build_jump(&builder, block);
    EACH_PHI(phi, block)
        value_add_operand(function, phi, merged.items[count++]);
}

static void merge_entries_and_latches(Arena *arena, const Flow *flow, const Loop *loop)
{
    Block *header = loop->header;
    BlockVector entries = {0}, latches = {0};
    EACH(i, &header->predecessors) {
        Block *from = header->predecessors.items[i];
        if (loop_contains(flow, loop, from))
            PUSH(arena, &latches, from);
        else
            PUSH(arena, &entries, from);
    }
    assert(entries.count > 0 && latches.count > 0);
    if (entries.count > 1)
        merge_edges(arena, header, &entries, header->previous);
    else if (entries.items[0]->last->op != OP_JUMP)
        edge_split(entries.items[0], block_successor_index(entries.items[0], header));
    if (latches.count > 1)
        merge_edges(arena, header, &latches, LAST(&latches));
}

static void split_exits(const Flow *flow, Block *block)
{
    const Loop *loop = flow->blocks[block->id].loop;
    for (int i = 0; loop && i < block->successors.count; i++) {
        const Block *to = block->successors.items[i];
        if (!loop_contains(flow, loop, to) && to->predecessors.count > 1)
            edge_split(block, i);
    }
}

/* The flow as it is now, given how many blocks its function had when it was found. */
static Flow *renewed(Arena *arena, Flow *flow, int block_count)
{
    if (flow->function->block_count == block_count)
        return flow;
    return flow_analyze(arena, flow->function);
}

Flow *with_own_exits(Arena *arena, Flow *flow)
{
    Function *function = flow->function;
    int block_count = function->block_count;
    EACH(i, &flow->order)
        split_exits(flow, flow->order.items[i]);
    return renewed(arena, flow, block_count);
}

static Flow *canonical_flow(Arena *arena, Function *function)
{
    Flow *flow = flow_analyze(arena, function);
    int block_count = function->block_count;
    if (!flow->loops.count)
        return flow;
    EACH(i, &flow->loops)
        merge_entries_and_latches(arena, flow, flow->loops.items[i]);
    return with_own_exits(arena, renewed(arena, flow, block_count));
}

Nest *outline_loops(const Optimizer *optimizer, Arena *arena, Function *function)
{
    Flow *flow = canonical_flow(arena, function);
    if (!flow->loops.count)
        return NULL;
    return nest_outline(arena, optimizer->effects, flow);
}

Nest *analyze_loops(const Optimizer *optimizer, Arena *arena, Function *function)
{
    Nest *nest = outline_loops(optimizer, arena, function);
    if (nest)
        nest_count_trips(nest);
    return nest;
}

/* Runs the pass on the loops of a height, and on lower ones that were higher before the pass
 * removed loops within them. `waiting` holds the headers of those that have not had their turn.
 * Returns whether there are any. */
static bool run_at_height(const Optimizer *optimizer, const Nest *nest, int height, Map *waiting,
                          LoopPass *pass, bool *changed)
{
    bool has_more = false;
    for (int i = nest->flow->order.count - 1; i >= 0; i--) {
        Block *header = nest->flow->order.items[i];
        LoopShape *shape = nest->shapes[header->id];
        if (!shape || (shape->height < height && !map_get_bytes(waiting, &header, sizeof header)))
            continue;
        bool must_wait = shape->height > height;
        map_put_bytes(optimizer->scratch, waiting, &header, sizeof header,
                      must_wait ? header : NULL);
        if (must_wait)
            has_more = true;
        else
            *changed |= pass(optimizer, shape);
    }
    return has_more;
}

bool for_loops_outward(Optimizer *optimizer, Function *function, LoopPass *pass)
{
    Arena *arena = arena_new();
    const Nest *nest = analyze_loops(optimizer, arena, function);
    bool has_loops = nest;
    Map waiting = {0};
    for (int height = 0; nest; height++) {
        bool changed = false;
        if (!run_at_height(optimizer, nest, height, &waiting, pass, &changed) ||
            height == GREATEST_HEIGHT)
            break;
        if (changed) {
            clean_up(optimizer, function);
            arena_free(arena);
            arena = arena_new();
            nest = analyze_loops(optimizer, arena, function);
        }
    }
    arena_free(arena);
    return has_loops;
}

Value *build_counter(const LoopShape *shape, Value *start, Value *step)
{
    Builder builder = builder_before(shape->latch->last);
    Value *phi = build_phi(shape->header, start->type);
    Value *next = build_binary(&builder, OP_ADD, phi, step);
    EACH(i, &shape->header->predecessors)
        value_add_operand(shape->nest->function, phi,
                          shape->header->predecessors.items[i] == shape->latch ? next : start);
    return phi;
}

Cloner copy_trip(const LoopShape *shape, Block *entry)
{
    const Nest *nest = shape->nest;
    Block *header = shape->header;
    Cloner cloner = cloner_new(nest->arena, nest->function);
    EACH_PHI(phi, header)
        cloner_map(&cloner, phi, phi_input(phi, entry));
    clone_blocks(&cloner, &shape->loop->blocks, entry);
    Block *start = cloned_block(&cloner, header), *end = cloned_block(&cloner, shape->latch);
    edge_redirect(end, block_successor_index(end, start), header);
    EACH_PHI(phi, header)
        value_add_operand(nest->function, phi, cloned_value(&cloner, phi_input(phi, shape->latch)));
    edge_redirect(entry, block_successor_index(entry, header), start);
    return cloner;
}
