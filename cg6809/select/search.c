/* The beam search over one block. After each instruction the cheapest few distinct states are kept,
 * each with the state that it came from and the choices that led to it. */
#include "cg6809/describe/track.h"
#include "cg6809/select/select.h"

#include <assert.h>
#include <math.h>
#include <string.h>

struct Node {
    State state;
    int parent;
    Choices choices;
    Cost cost, rank;
};

typedef struct {
    Selector *selector;
    const LowBlock *block;
    Trial trial;
    const State *goal; /* the contract of the likeliest successor */
} BeamSearch;

/* The exchange rate in whole numbers. Frequencies are capped, so that sums cannot overflow. */
Prices prices_at(const LowFunction *low, double frequency)
{
    enum { UNIT_FOR_SPEED = 64, HOTTEST_FOR_SPEED = 1 << 16 };
    Cost byte = cycles_per_byte(low->level);
    if (low->level == LEVEL_SIZE)
        return (Prices){1 + (Cost)fmin(frequency, (double)byte), byte};
    return (Prices){1 + (Cost)(UNIT_FOR_SPEED * fmin(frequency, HOTTEST_FOR_SPEED)),
                    UNIT_FOR_SPEED * byte};
}

Cost price_idiom(const LowFunction *low, Prices prices, Idiom idiom)
{
    Expense expense = idiom_expense(low->processor, idiom);
    return expense.cycles * prices.cycle + expense.bytes * prices.byte;
}

static const State *contract_of(const BeamSearch *search, int successor)
{
    return &search->selector->contracts[search->block->successors.items[successor].to->id];
}

static BeamSearch search_new(Selector *selector, const LowBlock *block)
{
    static const State nothing;
    const LowFunction *low = selector->low;
    const Instruction *last = terminator_of(block);
    BeamSearch search = {selector, block, {.low = low}, &nothing};
    search.trial.prices = prices_at(low, block->frequency);
    search.trial.unsaved = low->signature->convention->preserved;
    Prices at_entry = prices_at(low, low->blocks.items[0]->frequency);
    search.trial.saving_price = price_idiom(low, at_entry, IDIOM_SAVE_REGISTER);
    if (last->op == LOW_BRANCH && is_the_number(last->right, 0))
        search.trial.tested = last->left;
    if (last->op == LOW_RETURN && last->transfer->tests_result)
        search.trial.tested = short_result(last->transfer->in);
    double likeliest = 0;
    EACH(i, &block->successors)
        if (block->successors.items[i].share > likeliest) {
            likeliest = block->successors.items[i].share;
            search.goal = contract_of(&search, i);
        }
    return search;
}

/* Puts a node into the newest level of the beam, which starts at `first` and is sorted by rank. */
static void offer(Selector *selector, int first, const Node *node)
{
    int at = first;
    while (at < selector->nodes.count &&
           memcmp(&selector->nodes.items[at].state, &node->state, sizeof(State)) != 0)
        at++;
    if (at == selector->nodes.count && at - first < selector->beam_width) {
        PUSH(selector->low->arena, &selector->nodes, *node);
    } else {
        at -= at == selector->nodes.count;
        if (selector->nodes.items[at].rank <= node->rank)
            return;
    }
    Node *nodes = selector->nodes.items;
    for (; at > first && nodes[at - 1].rank > node->rank; at--)
        nodes[at] = nodes[at - 1];
    nodes[at] = *node;
}

/* Makes the next level of the beam from the one at `from`, and returns where it starts. */
static int advance(BeamSearch *search, int from, Instruction *instruction)
{
    Selector *selector = search->selector;
    Trial *trial = &search->trial;
    int first = selector->nodes.count;
    Cost margin = 2 * price_idiom(trial->low, trial->prices, IDIOM_KEEP), limit = ENDLESS_COST;
    Cost load = price_idiom(trial->low, trial->prices, IDIOM_LOAD_BYTE_VARIABLE);
    trial->instruction = instruction;
    for (int parent = from; parent < first; parent++) {
        Node source = selector->nodes.items[parent];
        if (source.cost > limit)
            continue;
        trial->choices = 0;
        do {
            trial_start(trial, &source.state, source.cost, limit);
            select_instruction(trial);
            selector->trials++;
            if (trial->failed)
                continue;
            Cost rank = trial->cost - outlook_promise(&selector->outlook, &trial->state) * load / 4;
            offer(selector, first,
                  &(Node){trial->state, parent, trial->choices, trial->cost, rank});
            limit = selector->nodes.items[first].cost + margin;
        } while (next_choices(trial));
    }
    assert(selector->nodes.count > first && "every instruction can be done from every state");
    while (LAST(&selector->nodes).rank > selector->nodes.items[first].rank + margin)
        selector->nodes.count--;
    return first;
}

static bool meets(const State *state, const State *contract)
{
    for (int cell = 0; cell < CACHE_CELLS; cell++)
        if (contract->held[cell] && contract->held[cell] != state->held[cell])
            return false;
    return !(state->dirty & ~contract->dirty);
}

/* Prices the code that an edge needs, and writes it if `out` is given. */
static Cost cross_edge(BeamSearch *search, int successor, State state, CodeVector *out)
{
    const Edge *edge = &search->block->successors.items[successor];
    const State *contract = contract_of(search, successor);
    state_keep_live(&state, search->trial.low, edge->to->live_in);
    if (meets(&state, contract))
        return 0;

    Trial trial = search->trial;
    trial.instruction = NULL;
    trial.out = NULL;
    trial.prices = prices_at(trial.low, search->block->frequency * edge->share);
    trial.choices = 0;
    Cost best = ENDLESS_COST;
    Choices chosen = 0;
    do {
        trial_start(&trial, &state, 0, best);
        approach(&trial, contract, edge->to->live_in, true);
        search->selector->trials++;
        if (!trial.failed && trial.cost < best) {
            best = trial.cost;
            chosen = trial.choices;
        }
    } while (next_choices(&trial));
    assert(best < ENDLESS_COST && "every contract can be met");

    if (out) {
        trial.out = out;
        trial.written = 0;
        trial.choices = chosen;
        trial_start(&trial, &state, 0, ENDLESS_COST);
        approach(&trial, contract, edge->to->live_in, true);
        search->trial.written |= trial.written;
    }
    bool needs_jump = search->block->successors.count > 1 && edge->to->predecessors.count > 1;
    if (best && needs_jump)
        best += price_idiom(trial.low, trial.prices, IDIOM_BRANCH);
    return best;
}

/* Code on an edge costs a jump, so it may be better to do some of it before the branch. */
static void run_terminator(BeamSearch *search)
{
    Trial *trial = &search->trial;
    const LowBlock *block = search->block;
    bool may_prepare = block->successors.count == 2 && trial->low->level != LEVEL_NONE;
    int choice = choose(trial, may_prepare ? 5 : 1) - 1;
    if (choice >= 0) {
        Cost before = trial->cost;
        Bitset live = block->successors.items[choice % 2].to->live_in;
        approach(trial, contract_of(search, choice % 2), live, false);
        if (choice >= 2) {
            before = trial->cost;
            approach(trial, contract_of(search, choice % 2), live, true);
        }
        if (trial->cost == before)
            fail(trial);
        trial->locked = 0;
    }
    Word tested = trial->tested;
    if (!trial->failed)
        select_instruction(trial);
    trial->tested = tested;
    if (trial->state.stepped != trial->instruction->step_bit)
        fail(trial);
    trial->state.stepped = 0;
}

static Node finish(BeamSearch *search, int from)
{
    Selector *selector = search->selector;
    Trial *trial = &search->trial;
    Node best = {.cost = ENDLESS_COST};
    trial->instruction = terminator_of(search->block);
    for (int parent = from; parent < selector->nodes.count; parent++) {
        const Node *source = &selector->nodes.items[parent];
        if (source->cost >= best.cost)
            continue;
        trial->choices = 0;
        do {
            trial_start(trial, &source->state, source->cost, best.cost - 1);
            run_terminator(search);
            selector->trials++;
            if (trial->failed)
                continue;
            Cost cost = trial->cost;
            for (int i = 0; i < search->block->successors.count && cost < best.cost; i++)
                cost += cross_edge(search, i, trial->state, NULL);
            if (cost < best.cost)
                best = (Node){trial->state, parent, trial->choices, cost, cost};
        } while (next_choices(trial));
    }
    assert(best.cost < ENDLESS_COST && "every terminator can be done from every state");
    return best;
}

static Node search_block(BeamSearch *search)
{
    Selector *selector = search->selector;
    const InstructionVector *instructions = &search->block->instructions;
    if (search->block->id == 0)
        settle_entry(selector);
    selector->nodes.count = 0;
    PUSH(selector->low->arena, &selector->nodes,
         (Node){.state = selector->contracts[search->block->id], .parent = -1});
    outlook_enter(&selector->outlook, search->block, search->goal);
    int level = 0;
    for (int i = 0; i < instructions->count - 1; i++) {
        outlook_pass(&selector->outlook);
        if (instructions->items[i]->op != LOW_LAZY)
            level = advance(search, level, instructions->items[i]);
    }
    return finish(search, level);
}

Outcome price_block(Selector *selector, const LowBlock *block)
{
    BeamSearch search = search_new(selector, block);
    Node best = search_block(&search);
    return (Outcome){best.cost, best.state};
}

static void replay(BeamSearch *search, const Node *last, CodeVector *out)
{
    const InstructionVector *instructions = &search->block->instructions;
    const Node *nodes = search->selector->nodes.items;
    Trial *trial = &search->trial;
    VECTOR(const Node *) path = {0};
    for (const Node *node = last; node->parent >= 0; node = &nodes[node->parent])
        PUSH(trial->low->arena, &path, node);

    dump_block(search->selector, search->block);
    track_block(trial->low, search->block, &nodes[0].state);
    trial->out = out;
    trial->written = 0;
    EACH(i, instructions) {
        trial->instruction = instructions->items[i];
        if (trial->instruction->op == LOW_LAZY) {
            track_instruction(trial->low, search->block, trial->instruction,
                              &nodes[LAST(&path)->parent].state, out->count);
            continue;
        }
        const Node *node = POP(&path);
        int first = out->count;
        trial->where = trial->instruction->where;
        trial->choices = node->choices;
        trial_start(trial, &nodes[node->parent].state, 0, ENDLESS_COST);
        if (node == last)
            run_terminator(search);
        else
            select_instruction(trial);
        assert(!trial->failed);
        dump_trial(search->selector, search->block, trial, first);
        track_instruction(trial->low, search->block, trial->instruction, &trial->state, out->count);
    }
}

static Run *write_edge(BeamSearch *search, int successor, const State *state, Routine *routine)
{
    const Edge *edge = &search->block->successors.items[successor];
    Run *target = routine->runs.items[edge->to->id];
    CodeVector code = {0};
    cross_edge(search, successor, *state, &code);
    if (code.count == 0)
        return target;
    dump_edge(search->selector, edge->to, &code);
    Run *run = run_new(routine, search->block->frequency * edge->share);
    run->heat = search->block->heat * edge->share;
    run->code = code;
    run->exit = EXIT_JUMP;
    track_edge(search->trial.low, search->block, run);
    PUSH(routine->arena, &run->targets, target);
    return run;
}

CacheSet write_block(Selector *selector, const LowBlock *block, Routine *routine)
{
    static const Exit exits[] = {
        [LOW_JUMP] = EXIT_JUMP,   [LOW_BRANCH] = EXIT_BRANCH, [LOW_TEST] = EXIT_BRANCH,
        [LOW_TABLE] = EXIT_TABLE, [LOW_RETURN] = EXIT_RETURN, [LOW_STOP] = EXIT_NONE,
    };
    const Instruction *last = terminator_of(block);
    assert(last->op >= LOW_JUMP);
    Run *run = routine->runs.items[block->id];
    BeamSearch search = search_new(selector, block);
    Node best = search_block(&search);
    search.trial.arena = routine->arena;
    replay(&search, &best, &run->code);
    run->exit = exits[last->op];
    run->branch = search.trial.branch;
    run->where = last->where;

    RunVector targets = {0};
    EACH(i, &block->successors) {
        Run *target = write_edge(&search, i, &best.state, routine);
        PUSH(routine->arena, &targets, target);
    }
    if (last->op == LOW_TABLE) {
        run->table = last->table->label;
        EACH(i, &last->table->entries)
            PUSH(routine->arena, &run->targets, targets.items[last->table->entries.items[i]]);
    } else {
        EACH(i, &targets)
            PUSH(routine->arena, &run->targets, targets.items[i]);
    }
    if (targets.count)
        run->taken = block->successors.items[0].share;
    return search.trial.written;
}
