/* Finds the worst-case depth of the stack, in time linear in the size of the program.
 *
 * The result is a bound for every run in which no function is entered again before it has returned.
 * Such a run's stack is a row of stretches of direct calls, each ending in a call through a pointer
 * that starts the next. No two of those start at the same function. So a pointer is charged with
 * the stretches of all the functions that it may lead to, and with the one that ends deepest.
 *
 * Recursion has no bound: each function of a cycle is counted once, and the result is flagged.
 * Interrupts may come at the deepest point, and every handler may be interrupted by the others. */
#include <assert.h>

#include "binutils/ld/flow.h"
#include "support/number.h"

enum { INTERRUPT_STATE = 12, NEVER = -1 };

/* What lies ahead of a node, in bytes below its return address. */
typedef struct {
    int depth;                   /* through the kinds of pointer that have been followed so far */
    int to_pointer[REACH_COUNT]; /* at the deepest entry into a pointer's target, or NEVER */
    bool recurses, jumps_to_rti;
} StackOutlook;

/* Tarjan's search for cycles, without recursion, since a chain of calls may be of any length. */
typedef struct {
    Arena *arena;
    StackGraph flow;
    int return_address; /* what a call adds */
    StackOutlook *outlooks;
    int *order, *lowest; /* 0 until the node is seen */
    int *edges_done;
    bool *is_measured;
    IntVector path, unmeasured;
    int seen;
} CycleSearch;

static int sum(int a, int b)
{
    return smaller(a + b, ADDRESS_SPACE);
}

/* Takes in what lies beyond `bytes` more of stack. */
static void look_on(StackOutlook *outlook, int bytes, const StackOutlook *beyond)
{
    outlook->depth = larger(outlook->depth, sum(bytes, beyond->depth));
    for (Reach reach = 0; reach < REACH_COUNT; reach++)
        if (beyond->to_pointer[reach] != NEVER)
            outlook->to_pointer[reach] =
                larger(outlook->to_pointer[reach], sum(bytes, beyond->to_pointer[reach]));
    outlook->recurses |= beyond->recurses;
}

static StackOutlook nothing_ahead(void)
{
    return (StackOutlook){.to_pointer = {[REACH_CLOSED] = NEVER, [REACH_OPEN] = NEVER}};
}

static StackOutlook outlook_after(const CycleSearch *search, StackEdge edge)
{
    if (edge.to == NO_NODE)
        return nothing_ahead();
    assert(search->is_measured[edge.to]);
    return search->outlooks[edge.to];
}

static int bytes_pushed_by(const CycleSearch *search, StackEdge edge)
{
    return edge.is_call ? search->return_address : 0;
}

/* Adds the ways in which a node leaves its cycle. Returns whether it calls within the cycle. */
static bool add_exits(const CycleSearch *search, const StackNode *node, StackOutlook *exits)
{
    bool calls_within = false;
    exits->jumps_to_rti |= node->has_rti;
    EACH(i, &node->edges) {
        StackEdge edge = node->edges.items[i];
        if (edge.to != NO_NODE && !search->is_measured[edge.to]) {
            calls_within |= edge.is_call;
            continue;
        }
        StackOutlook beyond = outlook_after(search, edge);
        look_on(exits, bytes_pushed_by(search, edge), &beyond);
        exits->jumps_to_rti |= !edge.is_call && beyond.jumps_to_rti;
    }
    for (Reach reach = 0; reach < REACH_COUNT; reach++) {
        StackOutlook pointer = nothing_ahead();
        pointer.to_pointer[reach] = 0;
        if (node->calls_pointer[reach])
            look_on(exits, search->return_address, &pointer);
        else if (node->jumps_by_pointer[reach])
            look_on(exits, 0, &pointer);
    }
    return calls_within;
}

/* Measures the unmeasured nodes from `head` on: a cycle, or one node that is in none. All that they
 * lead to has been measured. */
static void measure_cycle(CycleSearch *search, int head)
{
    IntVector *nodes = &search->unmeasured;
    StackOutlook exits = nothing_ahead(), whole = nothing_ahead();
    int first = nodes->count, frames = 0;
    do {
        assert(first > 0); /* the head is among them */
        const StackNode *node = &search->flow.nodes[nodes->items[--first]];
        bool recurses = add_exits(search, node, &exits);
        frames = sum(frames, node->frame);
        if (recurses)
            frames = sum(frames, search->return_address);
        whole.recurses |= recurses;
    } while (nodes->items[first] != head);
    whole.recurses &= frames > 0;
    look_on(&whole, frames, &exits);
    whole.jumps_to_rti = exits.jumps_to_rti;
    while (nodes->count > first) {
        int index = POP(nodes);
        search->outlooks[index] = whole;
        search->is_measured[index] = true;
    }
}

static void enter(CycleSearch *search, int index)
{
    assert(!search->order[index]);
    search->order[index] = search->lowest[index] = ++search->seen;
    PUSH(search->arena, &search->path, index);
    PUSH(search->arena, &search->unmeasured, index);
}

static void measure_from(CycleSearch *search, int root)
{
    enter(search, root);
    while (search->path.count) {
        int index = LAST(&search->path);
        const StackNode *node = &search->flow.nodes[index];
        if (search->edges_done[index] == node->edges.count) {
            search->path.count--;
            if (search->lowest[index] == search->order[index])
                measure_cycle(search, index);
            continue;
        }
        int to = node->edges.items[search->edges_done[index]].to;
        if (to != NO_NODE && !search->order[to]) {
            enter(search, to); /* and come back to the same edge */
            continue;
        }
        if (to != NO_NODE && !search->is_measured[to] && search->lowest[to] < search->lowest[index])
            search->lowest[index] = search->lowest[to];
        search->edges_done[index]++;
    }
}

/* All that a pointer of this kind may lead to, however its targets nest. */
static StackOutlook beyond_pointer(const CycleSearch *search, Reach reach)
{
    StackOutlook beyond = nothing_ahead();
    int stretches = 0, deepest_end = 0;
    for (int index = 0; index < search->flow.count; index++) {
        const StackOutlook *target = &search->outlooks[index];
        bool is_open = target->to_pointer[REACH_OPEN] != NEVER;
        if (!search->flow.nodes[index].is_pointed_to[reach] || target->jumps_to_rti ||
            (reach == REACH_CLOSED && is_open))
            continue;
        int stretch = larger(target->to_pointer[reach], 0);
        stretches = sum(stretches, stretch);
        deepest_end = larger(deepest_end, target->depth - stretch);
        beyond.recurses |= target->recurses;
    }
    beyond.depth = sum(stretches, deepest_end);
    return beyond;
}

static void follow_pointers(CycleSearch *search, Reach reach)
{
    StackOutlook beyond = beyond_pointer(search, reach);
    for (int index = 0; index < search->flow.count; index++) {
        StackOutlook *outlook = &search->outlooks[index];
        if (outlook->to_pointer[reach] != NEVER)
            look_on(outlook, outlook->to_pointer[reach], &beyond);
    }
}

/* A handler that ends by jumping to the one that it replaced has no RTI, and looks like any
 * function that leaves through a pointer or for a ROM. Returns what it needs before that, or NEVER.
 */
static int depth_as_chained_handler(const CycleSearch *search, const StackNode *node)
{
    bool leaves = node->jumps_by_pointer[REACH_OPEN];
    int deepest = 0;
    EACH(i, &node->edges) {
        StackEdge edge = node->edges.items[i];
        leaves |= edge.to == NO_NODE && !edge.is_call;
        deepest =
            larger(deepest, bytes_pushed_by(search, edge) + outlook_after(search, edge).depth);
    }
    if (!leaves || !node->is_pointed_to[REACH_OPEN])
        return NEVER;
    return sum(node->frame, deepest);
}

static void add_interrupts(const CycleSearch *search, int state, Extent *program)
{
    int chained = NEVER;
    for (int index = 0; index < search->flow.count; index++) {
        const StackNode *node = &search->flow.nodes[index];
        const StackOutlook *outlook = &search->outlooks[index];
        if (node->has_rti || (outlook->jumps_to_rti && node->is_pointed_to[REACH_OPEN])) {
            program->depth = sum(program->depth, state + outlook->depth);
            program->recurses |= outlook->recurses;
            program->calls_pointer |= outlook->to_pointer[REACH_OPEN] != NEVER;
        } else {
            chained = larger(chained, depth_as_chained_handler(search, node));
        }
    }
    if (chained != NEVER)
        program->depth = sum(program->depth, state + chained);
}

static void record(const CycleSearch *search, int index, Extent *extent)
{
    const StackOutlook *outlook = &search->outlooks[index];
    extent->frame = search->flow.nodes[index].frame;
    extent->depth = outlook->depth;
    extent->recurses = outlook->recurses;
    extent->calls_pointer = outlook->to_pointer[REACH_OPEN] != NEVER;
}

/* Measures every node, as far as its calls by name go. */
static CycleSearch search_all(Arena *arena, StackGraph flow, int return_address)
{
    CycleSearch search = {arena,
                          flow,
                          return_address,
                          .outlooks = NEW_ARRAY(arena, StackOutlook, flow.count),
                          .order = NEW_ARRAY(arena, int, flow.count),
                          .lowest = NEW_ARRAY(arena, int, flow.count),
                          .edges_done = NEW_ARRAY(arena, int, flow.count),
                          .is_measured = NEW_ARRAY(arena, bool, flow.count)};
    for (int index = 0; index < flow.count; index++)
        if (!search.order[index])
            measure_from(&search, index);
    assert(!search.unmeasured.count);
    return search;
}

static Extent measure_program(CycleSearch *search, int interrupt_state)
{
    Extent program = {0};
    for (Reach reach = 0; reach < REACH_COUNT; reach++)
        follow_pointers(search, reach);
    record(search, search->flow.way_in, &program);
    add_interrupts(search, interrupt_state, &program);
    return program;
}

void measure_stack(LinkLayout *layout)
{
    CycleSearch search = search_all(layout->link->arena, find_flow(layout), RETURN_ADDRESS);
    bool stacks_w = layout->link->options->target.processor->is_6309;
    layout->stack = measure_program(&search, INTERRUPT_STATE + 2 * stacks_w);
    EACH(i, &layout->extents)
        record(&search, i, layout->extents.items[i]);
}

/* The same search, in which the section's functions weigh 1 and all else nothing. */
Nesting measure_nesting(const LinkLayout *layout, const ObjectSection *section)
{
    Nesting nesting = {0};
    StackGraph flow = find_flow(layout);
    flow.nodes[flow.way_in].frame = flow.nodes[flow.way_out].frame = 0;
    EACH(i, &layout->extents) {
        flow.nodes[i].frame = layout->extents.items[i]->section == section;
        nesting.is_pointed_to |= flow.nodes[i].frame && flow.nodes[i].is_pointed_to[REACH_OPEN];
    }
    CycleSearch search = search_all(layout->link->arena, flow, 0);
    EACH(i, &layout->extents)
        if (flow.nodes[i].has_rti && search.outlooks[i].depth)
            nesting.handler = layout->extents.items[i];
    Extent program = measure_program(&search, 0);
    nesting.depth = program.depth;
    nesting.recurses = program.recurses;
    return nesting;
}
