/* Inlining, callees first, so that what is copied has been simplified and its size is known.
 *
 * A call is inlined if that makes the program no larger. It may also grow, by more the
 * hotter the call is, or is thought to be. `always_inline` lifts those limits. */
#include <assert.h>
#include <math.h>

#include "compiler/ir/analysis/calls.h"
#include "compiler/ir/analysis/flow.h"
#include "compiler/ir/analysis/size.h"
#include "compiler/ir/clone.h"
#include "compiler/ir/edit.h"
#include "compiler/opt/passes.h"

enum {
    LARGEST_CALLER = 4000, /* bytes of code */
    ENTRY_AND_EXIT = 3,
    CYCLES_OF_A_CALL = 48, /* with its arguments, and the registers that it costs the caller */
    SMALL_FRAME = 8,       /* bytes of slots, which the caller holds for all of its run */
    LARGEST_FRAME = 96,
    TIMES_IF_ASKED = 3,       /* what the word `inline` does to an allowance */
    TIMES_WITHOUT_A_LOOP = 2, /* the call is then a larger part of the whole */
    /* Each copy takes all the earlier ones along, so a long chain of calls is cut into lengths. */
    MOST_COPIES = 8,
};

/* The bytes that one call may add, by the times that it runs. */
static const struct {
    double runs;
    int growth;
} allowances[] = {{256, 64}, {32, 40}, {4, 20}, {0.5, 6}};

typedef struct {
    int call_count, size, frame;
    int copies; /* how often the deepest code within it has been copied on its way there */
    double runs;
    double heat; /* of the calls to it that are left */
    bool is_inlinable, has_loop;
} InlineFacts;

typedef struct {
    Optimizer *optimizer;
    const CallGraph *graph;
    InlineFacts *summaries; /* by Symbol.id */
} Inliner;

typedef struct {
    Value *call;
    double runs; /* for each run of the caller */
} CallSite;

typedef VECTOR(CallSite) CallSites;

static InlineFacts *summary_of(const Inliner *inliner, const Function *function)
{
    return &inliner->summaries[function->symbol->id];
}

static const CallNode *node_of(const Inliner *inliner, const Function *function)
{
    return &inliner->graph->nodes[function->symbol->id];
}

static CallSites find_sites(Arena *arena, Function *function)
{
    const double *frequencies = flow_frequencies(arena, flow_analyze(arena, function));
    CallSites sites = {0};
    EACH_BLOCK(block, function)
        EACH_VALUE(value, block)
            if (call_target(value))
                PUSH(arena, &sites, (CallSite){value, frequencies[block->id]});
    return sites;
}

static void summarize(Inliner *inliner, Function *function)
{
    InlineFacts *summary = summary_of(inliner, function);
    summary->size = function_size(inliner->optimizer->processor, function);
    summary->frame = 0;
    EACH(i, &function->slots)
        summary->frame += function->slots.items[i]->size;
    summary->has_loop = flow_analyze(inliner->optimizer->scratch, function)->loops.count > 0;
    summary->is_inlinable = can_copy_function(function) && !function->never_inline &&
                            !node_of(inliner, function)->is_recursive;
}

/* The accesses that go if a pointer is that of a slot, which can then be taken apart; or 0. */
static int bytes_of_fields(const Processor *processor, const Value *pointer)
{
    int bytes = 0;
    EACH_USE(use, pointer) {
        int more = 0;
        if (is_address_use(use))
            more = instruction_size(processor, use->user);
        else if (is_offset(use->user))
            more = bytes_of_fields(processor, use->user);
        if (more == 0)
            return 0;
        bytes += more;
    }
    return bytes;
}

/* What an argument lets the callee fold: all that a constant meets, or an offset into a load. */
static int argument_bonus(const Processor *processor, const Value *argument, const Value *parameter)
{
    int bonus = 0;
    bool folds_into_accesses = argument->op == OP_ADD && has_one_use(argument) &&
                               has_trait(operand(argument, 1), TRAIT_CONSTANT);
    EACH_USE(use, parameter) {
        if (argument->op == OP_CONST && !has_trait(use->user, TRAIT_EFFECT))
            bonus += instruction_size(processor, use->user);
        folds_into_accesses &= is_address_use(use) || use->user->op == OP_ADD;
    }
    if (argument->op == OP_FRAME)
        bonus += bytes_of_fields(processor, parameter);
    return bonus + folds_into_accesses;
}

/* A result that is only tested, and was a choice among constants, is threaded away. */
static int result_bonus(const Processor *processor, const Value *call, const Function *callee)
{
    if (!has_one_use(call) || call->uses->user->op != OP_BRANCH)
        return 0;
    int bonus = instruction_size(processor, call->uses->user);
    EACH_BLOCK(block, callee) {
        if (block->last->op != OP_RETURN || !block->last->operand_count)
            continue;
        const Value *result = operand(block->last, 0);
        if (result->op != OP_CONST && result->op != OP_PHI)
            return 0;
        for (int i = 0; i < result->operand_count; i++)
            if (operand(result, i)->op != OP_CONST)
                return 0;
        bonus += result->operand_count;
    }
    return bonus;
}

static int growth_of(const Inliner *inliner, const Value *call, const Function *callee)
{
    const Processor *processor = inliner->optimizer->processor;
    int growth = summary_of(inliner, callee)->size - instruction_size(processor, call);
    EACH(i, &callee->parameters)
        growth -= argument_bonus(processor, operand(call, i + 1), callee->parameters.items[i]);
    return growth - result_bonus(processor, call, callee);
}

/* What a call costs more than a copy would. A copy of a mere expression may be shared or dropped,
 * and then its own cycles go too. */
static int cycles_saved(const Inliner *inliner, const Function *callee)
{
    bool is_expression = callee->first == callee->last;
    EACH_VALUE(value, callee->first)
        is_expression &= value == callee->first->last || !has_trait(value, TRAIT_EFFECT);
    return CYCLES_OF_A_CALL + is_expression * CYCLES_IN_A_BYTE * summary_of(inliner, callee)->size;
}

/* A copy with constant arguments may give a constant, which pays where the result is used. */
static double heat_of_call(const Value *call)
{
    double heat = call->block->heat;
    for (int i = 1; i < call->operand_count; i++)
        if (!has_trait(operand(call, i), TRAIT_CONSTANT))
            return heat;
    EACH_USE(use, call)
        heat = fmax(heat, use->user->block->heat);
    return heat;
}

static int allowance(const Inliner *inliner, const Value *call, double runs)
{
    const Function *callee = call_target(call);
    int times = summary_of(inliner, callee)->has_loop ? 1 : TIMES_WITHOUT_A_LOOP;
    if (callee->prefers_inline)
        times = TIMES_IF_ASKED;
    if (callee->module->has_measured_heat && call->block->heat > 0)
        return (int)fmin(heat_of_call(call) * cycles_saved(inliner, callee),
                         allowances[0].growth * times);
    if (block_level(inliner->optimizer->level, call->block, GAIN_SLIGHT) != LEVEL_SPEED)
        return 0;
    for (int i = 0; i < COUNT_OF(allowances); i++)
        if (runs >= allowances[i].runs)
            return allowances[i].growth * times;
    return 0;
}

static bool frame_fits(const Inliner *inliner, const Function *caller, const InlineFacts *callee)
{
    return !callee->frame || (!node_of(inliner, caller)->is_recursive &&
                              summary_of(inliner, caller)->frame + callee->frame <= LARGEST_FRAME &&
                              (callee->frame <= SMALL_FRAME || callee->call_count == 1));
}

static bool should_inline(const Inliner *inliner, const Function *caller, const CallSite *site)
{
    const Function *callee = call_target(site->call);
    const InlineFacts *summary = summary_of(inliner, callee), *host = summary_of(inliner, caller);
    if (!summary->is_inlinable || !call_matches(site->call, callee) ||
        !can_move_code(callee, caller) || !frame_fits(inliner, caller, summary))
        return false;
    if (callee->always_inline)
        return true;
    if (caller->keeps_calls || callee->keeps_calls)
        return false;
    int growth = growth_of(inliner, site->call, callee);
    if (growth > 0 && (host->size + growth > LARGEST_CALLER || summary->copies >= MOST_COPIES))
        return false;
    bool can_vanish = !node_of(inliner, callee)->is_open;
    if (can_vanish && growth * summary->call_count <= summary->size + ENTRY_AND_EXIT)
        return true;
    return growth <= allowance(inliner, site->call, host->runs * site->runs);
}

static void count_calls(Inliner *inliner, const Function *function, int change)
{
    EACH_BLOCK(block, function)
        EACH_VALUE(value, block)
            if (call_target(value))
                summary_of(inliner, call_target(value))->call_count += change;
}

/* Turns a copied return into a jump to the rest of the caller. */
static void come_back(Value *end, Block *rest, Value *result)
{
    Function *caller = rest->function;
    Builder builder = {.block = end->block, .where = end->where};
    if (result && end->operand_count)
        value_add_operand(caller, result, operand(end, 0));
    else if (result)
        value_add_operand(caller, result, ir_undefined(caller, result->type));
    value_remove(end);
    build_jump(&builder, rest);
}

/* The copy gets the call's share of the callee's heat. */
static void copy_callee(Value *call, Function *callee, double share)
{
    assert(call_matches(call, callee) && callee != call->block->function);
    Arena *scratch = arena_new();
    Builder builder = {.block = call->block, .where = call->where};
    Block *rest = block_split(call);
    Cloner cloner = cloner_for_call(scratch, rest->function, call);
    clone_body(&cloner, callee, &builder);

    Value *result = NULL;
    if (call->type != IR_VOID)
        result = build_phi(rest, call->type);
    EACH_BLOCK(block, callee) {
        cloned_block(&cloner, block)->heat *= share;
        if (block->last->op == OP_RETURN)
            come_back(cloned_block(&cloner, block)->last, rest, result);
    }
    replace_value(call, result);
    arena_free(scratch);
}

/* Nothing is taken from a callee that may have other callers than those which were summed. */
static void copy_with_heat(const Inliner *inliner, Value *call, Function *callee)
{
    InlineFacts *summary = summary_of(inliner, callee);
    double heat = call->block->heat;
    if (heat == 0 || heat >= summary->heat) {
        copy_callee(call, callee, 1);
        return;
    }
    double share = heat / summary->heat;
    copy_callee(call, callee, share);
    if (node_of(inliner, callee)->is_open)
        return;
    summary->heat -= heat;
    EACH_BLOCK(block, callee)
        block->heat *= 1 - share;
}

static void inline_site(Inliner *inliner, Function *caller, Value *call)
{
    Function *callee = call_target(call);
    InlineFacts *summary = summary_of(inliner, callee), *host = summary_of(inliner, caller);
    host->size += growth_of(inliner, call, callee);
    host->frame += summary->frame;
    if (host->copies <= summary->copies)
        host->copies = summary->copies + 1;
    if (--summary->call_count || node_of(inliner, callee)->is_open)
        count_calls(inliner, callee, 1);
    copy_with_heat(inliner, call, callee);
}

/* From the end backward, so that splitting a block moves each instruction only once. */
static bool inline_into(Inliner *inliner, Function *function)
{
    CallSites sites = find_sites(inliner->optimizer->scratch, function);
    bool changed = false;
    for (int i = sites.count - 1; i >= 0; i--) {
        if (should_inline(inliner, function, &sites.items[i])) {
            inline_site(inliner, function, sites.items[i].call);
            changed = true;
        }
    }
    if (!changed)
        return false;
    count_calls(inliner, function, -1);
    remove_unreachable_blocks(inliner->optimizer->scratch, function);
    simplify(inliner->optimizer, function);
    count_calls(inliner, function, 1);
    return true;
}

static double heat_of_calls(const CallNode *node)
{
    double heat = 0;
    EACH(i, &node->calls)
        heat += node->calls.items[i]->block->heat;
    return heat;
}

bool inline_calls(Optimizer *optimizer)
{
    Inliner inliner = {
        .optimizer = optimizer,
        .graph = calls_analyze(optimizer->scratch, optimizer->module),
        .summaries = NEW_ARRAY(optimizer->scratch, InlineFacts, optimizer->module->symbol_count),
    };
    const double *runs = calls_estimate_runs(optimizer->scratch, optimizer->module, inliner.graph);
    EACH_FUNCTION(function, optimizer->module)
        *summary_of(&inliner, function) =
            (InlineFacts){.call_count = node_of(&inliner, function)->calls.count,
                          .runs = runs[function->symbol->id],
                          .heat = heat_of_calls(node_of(&inliner, function))};
    bool changed = false;
    EACH(i, &inliner.graph->order) {
        Function *function = inliner.graph->order.items[i];
        summarize(&inliner, function);
        if (can_optimize(function) && inline_into(&inliner, function)) {
            summarize(&inliner, function);
            changed = true;
        }
    }
    return changed;
}
