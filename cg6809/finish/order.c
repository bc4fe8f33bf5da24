/* The order of runs. Edges are taken from the most travelled down, and each that can joins two
 * chains of runs, so that it needs no jump. */
#include "cg6809/finish/finish.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

enum { LONGEST_COPIED = 16 };

typedef struct {
    Run *from, *to;
    double weight;
    int order;
} RunLink;

static int by_weight(const void *a, const void *b)
{
    const RunLink *p = a, *q = b;
    return heavier_first(p->weight, p->order, q->weight, q->order);
}

/* A short branch takes as long whether it is taken or not, so all that a link saves is a jump:
 * always after EXIT_JUMP, and after a branch only if its other edge is not linked either. */
static double saving(const Run *run, int target, OptimizationLevel level)
{
    double frequency = run->frequency;
    bool is_cold = level_at(level, run->heat, GAIN_SLIGHT) == LEVEL_SIZE;
    if (is_cold)
        frequency = price_in_bytes(level, 1, run->frequency);
    if (run->exit == EXIT_JUMP)
        return frequency;
    double share = target == 0 ? run->taken : 1 - run->taken;
    double rarer = fmin(share, 1 - share);
    return frequency * (is_cold ? 0.5 : rarer) * (1 + share / 16);
}

typedef struct {
    Run *next, *previous;
    Run *other_end; /* of the chain, at either end of it */
} RunChain;

static RunChain *make_chains(const Routine *routine, OptimizationLevel level)
{
    RunChain *chains = NEW_ARRAY(routine->arena, RunChain, routine->run_count);
    VECTOR(RunLink) links = {0};
    EACH(r, &routine->runs) {
        Run *run = routine->runs.items[r];
        chains[run->id].other_end = run;
        for (int t = 0; t < run->targets.count && run->exit != EXIT_TABLE; t++)
            PUSH(routine->arena, &links,
                 (RunLink){run, run->targets.items[t], saving(run, t, level), links.count});
    }
    if (links.count)
        qsort(links.items, (size_t)links.count, sizeof(RunLink), by_weight);
    EACH(i, &links) {
        Run *from = links.items[i].from, *to = links.items[i].to;
        Run *head = chains[from->id].other_end, *tail = chains[to->id].other_end;
        if (chains[from->id].next || chains[to->id].previous || head == to ||
            to == routine->runs.items[0])
            continue;
        chains[from->id].next = to;
        chains[to->id].previous = from;
        chains[head->id].other_end = tail;
        chains[tail->id].other_end = head;
    }
    return chains;
}

/* Where a chain belongs among the others: after the first run that leads to it. That keeps
 * branches short. */
static void place_chain(Routine *routine, const RunChain *chains, Run *head, bool *is_placed)
{
    RunVector heads = {0};
    PUSH(routine->arena, &heads, head);
    while (heads.count) {
        Run *run = POP(&heads);
        while (chains[run->id].previous && !is_placed[run->id])
            run = chains[run->id].previous;
        for (; run && !is_placed[run->id]; run = chains[run->id].next) {
            is_placed[run->id] = true;
            PUSH(routine->arena, &routine->runs, run);
            for (int t = run->targets.count; t--;)
                PUSH(routine->arena, &heads, run->targets.items[t]);
        }
    }
}

/* A copy pushes other branches out of reach, so the jump that it saves is counted half as often as
 * it is thought to run. */
static bool outweighs(Expense jump, double runs, int bytes)
{
    return expense_price(LEVEL_SPEED, (Expense){-bytes, jump.cycles}, runs / 2) > 0;
}

static bool is_worth_copying(const Run *from, const Run *run, const Run *after, Expense jump,
                             OptimizationLevel level)
{
    EACH(i, &run->code)
        if (run->code.items[i].operand.form == FORM_ASSEMBLY)
            return false;
    if (run->exit == EXIT_NONE)
        return run_bytes(run) <= (level == LEVEL_SPEED ? 2 * jump.bytes : jump.bytes) &&
               run->code.count;
    if (level != LEVEL_SPEED || run == from || run_bytes(run) > LONGEST_COPIED)
        return false;
    if (run->exit == EXIT_BRANCH && run->targets.items[0] != after &&
        run->targets.items[1] != after)
        return outweighs(jump, from->frequency * fmax(run->taken, 1 - run->taken),
                         run_bytes(run) + jump.bytes);
    return run->exit != EXIT_JUMP && outweighs(jump, from->frequency, run_bytes(run));
}

/* A jump to a short run that itself leaves is replaced by a copy of that run. */
static void copy_tails(const Routine *routine, Expense jump, OptimizationLevel level)
{
    EACH(r, &routine->runs) {
        Run *from = routine->runs.items[r];
        if (from->exit != EXIT_JUMP)
            continue;
        const Run *run = from->targets.items[0], *after = run_after(routine, r);
        if (run == after ||
            !is_worth_copying(from, run, after, jump, level_at(level, from->heat, GAIN_SLIGHT)))
            continue;
        EACH(i, &run->code)
            PUSH(routine->arena, &from->code, run->code.items[i]);
        from->targets.count = 0;
        EACH(t, &run->targets)
            PUSH(routine->arena, &from->targets, run->targets.items[t]);
        from->exit = run->exit;
        from->branch = run->branch;
        from->taken = run->taken;
        from->table = run->table;
        from->where = run->where;
        from->sight = run->sight;
    }
}

void order_runs(Routine *routine, const Processor *processor, OptimizationLevel level)
{
    const RunChain *chains = make_chains(routine, level);
    Run *entry = routine->runs.items[0];
    routine->runs = (RunVector){0};
    place_chain(routine, chains, entry, NEW_ARRAY(routine->arena, bool, routine->run_count));
    assert(routine->runs.items[0] == entry);
    if (level == LEVEL_NONE)
        return;
    shorten_branches(routine, processor, level);
    copy_tails(routine, idiom_expense(processor, IDIOM_BRANCH), level);
    drop_unreached(routine);
}
