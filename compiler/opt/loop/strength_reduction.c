/* Rewrites a loop to step the variables that strength_choice.c picks. Each need is met from its
 * family's variable, the test becomes a comparison with an end value, and old counters are left to
 * die. */
#include "compiler/opt/loop/strength_reduction.h"
#include "compiler/ir/witness.h"

#include <assert.h>
#include <stdlib.h>

static Value *build_before_loop(const LoopSurvey *survey, Linear form)
{
    Builder builder = builder_before(survey->shape->preheader->last);
    return linear_build(&builder, abbreviated(survey, form));
}

static Value *make_counter(const LoopSurvey *survey, Evolution evolution)
{
    Value *start = build_before_loop(survey, evolution.start);
    return build_counter(survey->shape, start, build_before_loop(survey, evolution.step));
}

/* A counter's value on the next trip, for a constant step. It is made at the top of the loop, so
 * that all can share it, and auto_increment.c later finds it a better place. */
static Value *next_value(const LoopShape *shape, Value *phi, int64_t step)
{
    int back = block_predecessor_index(shape->header, shape->latch);
    Builder builder = builder_before(first_after_phis(shape->header));
    Value *next = operand(phi, back);
    if (next->op == OP_ADD && operand(next, 0) == phi && operand(next, 1)->op == OP_CONST) {
        value_place(next, builder.block, builder.before);
        return next;
    }
    next = linear_build(&builder, linear_plus(linear_term(phi, phi->type, false), step));
    value_set_operand(phi, back, next);
    return next;
}

/* Makes the operand from the family's variable, plus `fixed` if there is that. The sum goes at the
 * use, or where the old value was made if that runs less often. */
static void meet_need(const LoopSurvey *survey, const Family *family, const Need *need,
                      Value *fixed)
{
    const Nest *nest = survey->shape->nest;
    const LoopVariable *candidate = &survey->candidates.items[family->source];
    const Use *use = &need->user->operands[need->index];
    Value *old = use->value, *place = use_place(use);
    if (nest->frequencies[place->block->id] > nest->frequencies[old->block->id])
        place = old->op == OP_PHI ? first_after_phis(old->block) : old;
    Value *counter = candidate->phi;
    assert(counter && "a family's source is among the chosen");
    Linear step = candidate->evolution.step;
    int64_t offset = need->offset + (int64_t)difference(family, candidate).constant;
    int sign = relation(family, candidate);
    if (linear_is_constant(step) && offset == sign * (int64_t)step.constant) {
        counter = next_value(survey->shape, counter, step.constant);
        if (place == counter)
            place = place->next;
        offset = 0;
    }
    Builder builder = builder_before(place);
    Linear sum = linear_add(linear_constant(old->type, offset), sign,
                            linear_term(counter, old->type, false));
    if (fixed)
        sum = linear_add(sum, 1, linear_term(fixed, old->type, false));
    value_set_operand(need->user, need->index, linear_build(&builder, sum));
}

static void meet_needs(const LoopSurvey *survey, const Family *family)
{
    Linear rest = difference(family, &survey->candidates.items[family->source]);
    rest.constant = 0;
    Value *fixed = NULL;
    if (rest.count)
        fixed = build_before_loop(survey, rest);
    EACH(i, &family->needs)
        meet_need(survey, family, &family->needs.items[i], fixed);
}

/* The range of a counter is known only from a test on it, so one that is to be a byte becomes one
 * before its test goes. Returns the byte. */
static Value *make_byte(const LoopSurvey *survey, const LoopVariable *candidate)
{
    Evolution evolution = {linear_cut(candidate->evolution.start, IR_I8),
                           linear_cut(candidate->evolution.step, IR_I8)};
    Value *byte = make_counter(survey, evolution);
    Builder builder = builder_before(first_after_phis(survey->shape->header));
    value_replace_uses(candidate->phi, build_resize(&builder, byte, candidate->phi->type, false));
    return byte;
}

/* Equality is enough, since end_value has seen that the variable does not come round to its end
 * value before the last trip. */
static void replace_test(const LoopSurvey *survey, const LoopVariable *candidate)
{
    assert(linear_is_constant(candidate->evolution.step));
    const LoopShape *shape = survey->shape;
    Value *branch = shape->count.branch, *phi = candidate->phi;
    bool first_stays =
        loop_contains(shape->nest->flow, shape->loop, branch->block->successors.items[0]);
    value_set_operand(branch, 0, next_value(shape, phi, candidate->evolution.step.constant));
    value_set_operand(
        branch, 1, build_before_loop(survey, linear_cut(end_value(survey, candidate), phi->type)));
    branch->condition = first_stays ? COND_NE : COND_EQ;
}

/* Carrying a pointer on */

const LoopShape *carrying_loop(const LoopShape *outer, const Value *phi)
{
    const Nest *nest = outer->nest;
    if (phi->op != OP_PHI || phi->type != IR_I16)
        return NULL;
    const LoopShape *inner = nest->shapes[phi->block->id];
    if (!inner || inner->loop->parent != outer->loop || inner->exits.count != 1 ||
        !constant_trips(inner) || !runs_each_trip(outer, inner->exits.items[0]))
        return NULL;
    return linear_is_constant(evolution_of(inner, (Value *)phi).step) ? inner : NULL;
}

static void replace_uses_below(const Flow *flow, const Block *block, Value *value,
                               Value *replacement)
{
    EACH_USE(use, value)
        if (flow_dominates(flow, block, use_block(use)))
            use_set(use, replacement);
}

/* After the inner loop, the outer pointer is a constant way from the inner one; so all that comes
 * there is made from that, and the two can share a register. */
static void carry_pointer(const LoopSurvey *survey, const Family *family, const Need *need)
{
    const LoopVariable *candidate = &survey->candidates.items[family->source];
    const LoopShape *inner = carrying_loop(survey->shape, need->user);
    const Flow *flow = survey->shape->nest->flow;
    Linear lead = linear_plus(difference(family, candidate), need->offset);
    Linear step = candidate->evolution.step;
    assert(inner && "only such a need is a start");
    Block *exit = inner->exits.items[0];
    if (!linear_is_constant(lead) || !linear_is_constant(step) || relation(family, candidate) < 0 ||
        candidate->phi->type != IR_I16)
        return;
    Value *next = next_value(survey->shape, candidate->phi, step.constant);
    Builder builder = builder_before(first_after_phis(exit));
    int64_t travel = inner->count.most * evolution_of(inner, need->user).step.constant;
    Linear pointer = linear_plus(linear_term(need->user, IR_I16, false), -travel - lead.constant);
    replace_uses_below(flow, exit, next,
                       linear_build(&builder, linear_plus(pointer, step.constant)));
    replace_uses_below(flow, exit, candidate->phi, linear_build(&builder, pointer));
}

static void carry_pointers(const LoopSurvey *survey, const Family *family)
{
    EACH(i, &family->needs)
        if (family->needs.items[i].kind == NEED_START)
            carry_pointer(survey, family, &family->needs.items[i]);
}

/* Telling a counter that is gone, for -g */

/* The trips so far, by a variable with a constant step that never comes round; or NULL. */
static Witness *trips_by(const LoopShape *shape, const LoopVariable *variable)
{
    Arena *arena = shape->nest->function->module->arena;
    IrType type = variable->phi->type;
    int64_t step = variable->evolution.step.constant;
    Value *start = phi_input(variable->phi, shape->preheader);
    bool is_pointer = type == IR_I16 && start->op == OP_ADDRESS;
    bool is_bounded = shape->count.branch &&
                      shape->count.most <= (int64_t)type_mask(type) / llabs(step ? step : 1);
    if (!linear_is_constant(variable->evolution.step) || !step || !(is_pointer || is_bounded))
        return NULL;
    Witness *ends[] = {witness_of(arena, variable->phi), witness_of(arena, start)};
    Witness *way = witness_formula(arena, OP_SUB, type, ends[step < 0], ends[step > 0]);
    if (llabs(step) == 1)
        return way;
    return witness_formula(arena, OP_UDIV, type, way, witness_of_number(arena, type, llabs(step)));
}

/* A variable with a constant start is best, since any other start may be gone too. */
static Witness *trips_so_far(const LoopSurvey *survey)
{
    Witness *best = NULL;
    EACH(i, &survey->candidates) {
        const LoopVariable *variable = &survey->candidates.items[i];
        Witness *trips = survey->chosen & set_of(i) ? trips_by(survey->shape, variable) : NULL;
        if (trips && (!best || is_literal(phi_input(variable->phi, survey->shape->preheader))))
            best = trips;
    }
    return best;
}

static bool is_chosen(const LoopSurvey *survey, const Value *phi)
{
    EACH(i, &survey->candidates)
        if (survey->chosen & set_of(i) && survey->candidates.items[i].phi == phi)
            return true;
    return false;
}

static void explain_counters(const LoopSurvey *survey)
{
    const LoopShape *shape = survey->shape;
    Arena *arena = shape->nest->function->module->arena;
    Witness *trips = trips_so_far(survey);
    EACH_PHI(phi, shape->header) {
        const Value *next = phi_input(phi, shape->latch);
        if (!trips || !phi->witness || is_chosen(survey, phi) || !is_offset(next) ||
            operand(next, 0) != phi)
            continue;
        Witness *way = witness_resized(arena, trips, phi->type, false);
        if (!is_const(operand(next, 1), 1))
            way =
                witness_formula(arena, OP_MUL, phi->type, way, witness_of(arena, operand(next, 1)));
        Witness *start = witness_of(arena, phi_input(phi, shape->preheader));
        witness_offer(phi, witness_formula(arena, OP_ADD, phi->type, way, start));
    }
}

static bool rewrite_loop(const Optimizer *optimizer, LoopShape *shape)
{
    LoopSurvey survey;
    if (!survey_loop(optimizer, shape, &survey))
        return false;
    choose_variables(&survey);
    EACH(i, &survey.candidates)
        if (survey.chosen & set_of(i) && !survey.candidates.items[i].is_old)
            survey.candidates.items[i].phi =
                make_counter(&survey, survey.candidates.items[i].evolution);
    EACH(i, &survey.families)
        if (survey.families.items[i].source != AS_IT_IS)
            meet_needs(&survey, &survey.families.items[i]);
    EACH(i, &survey.candidates) {
        LoopVariable *candidate = &survey.candidates.items[i];
        if (survey.chosen & set_of(i) && candidate->is_byte && candidate->phi->type != IR_I8 &&
            survey.tested != AS_IT_IS)
            candidate->phi = make_byte(&survey, candidate);
    }
    if (survey.tested != AS_IT_IS)
        replace_test(&survey, &survey.candidates.items[survey.tested]);
    EACH(i, &survey.families)
        if (survey.families.items[i].source != AS_IT_IS)
            carry_pointers(&survey, &survey.families.items[i]);
    if (shape->nest->function->scope)
        explain_counters(&survey);
    return true;
}

bool rewrite_counters(Optimizer *optimizer, Function *function)
{
    return for_loops_outward(optimizer, function, rewrite_loop);
}
