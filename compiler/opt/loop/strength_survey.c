/* Lists what a loop needs of its steadily changing values, and the variables that could serve:
 * those that it has, a pointer and an index for each family of addresses, and a countdown. */
#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "compiler/opt/loop/strength_reduction.h"
#include "support/number.h"

enum { MOST_COUNTERS = 12, MOST_FAMILIES = 24, MOST_AT_HAND = 32, MOST_BASES_TRIED = 24 };
enum { LONGEST_ADDRESS = 4 }; /* in instructions, from a product to the access */

static Arena *arena_of(const LoopSurvey *survey)
{
    return survey->shape->nest->arena;
}

static bool is_steady(const LoopSurvey *survey, Value *value)
{
    return is_inside(survey->shape, value) && is_advancing(evolution_of(survey->shape, value)) &&
           !map_get_bytes(&survey->asides, &value, sizeof value);
}

/* Through a few instructions, or as the start of an inner loop's pointer. */
static bool leads_to_address(const Value *value, int depth)
{
    EACH_USE(use, value) {
        const Value *user = use->user;
        if (is_address_use(use) || (user->op == OP_PHI && depth > 0 && leads_to_address(user, 0)) ||
            (has_trait(user, TRAIT_PURE) && depth > 0 && leads_to_address(user, depth - 1)))
            return true;
    }
    return false;
}

/* A multiple of a counter that only some trips work out, and not for an address, is best left to be
 * worked out there. What the loop needs is then the counter itself, which another may supply. */
static bool is_aside(const LoopSurvey *survey, const Value *value)
{
    const LoopShape *shape = survey->shape;
    for (int i = 0; i < value->operand_count; i++)
        if (map_get_bytes(&survey->asides, &value->operands[i].value, sizeof value))
            return true;
    return (value->op == OP_MUL || value->op == OP_SHL) &&
           shape->nest->flow->blocks[value->block->id].loop == shape->loop &&
           !runs_each_trip(shape, value->block) && !leads_to_address(value, LONGEST_ADDRESS);
}

/* A value at hand is taken if it leaves fewer terms, or as many and no constant to add. */
Linear abbreviated(const LoopSurvey *survey, Linear form)
{
    Linear best = form;
    EACH(i, &survey->at_hand) {
        Value *value = survey->at_hand.items[i];
        Linear part = linear_of(survey->shape->nest->forms, value);
        if (!linear_has_terms(form, part))
            continue;
        Linear shorter =
            linear_add(linear_add(form, -1, part), 1, linear_term(value, form.type, false));
        bool is_plainer = part.count > 1 || part.terms[0].factor != 1 || !shorter.constant;
        if (shorter.type && is_plainer &&
            (shorter.count < best.count ||
             (shorter.count == best.count && (!shorter.constant || linear_equal(best, form)))))
            best = shorter;
    }
    return best;
}

/* What is made from a pointer must point into the same object, so the candidate's terms may be
 * taken away again only to leave a plain number. */
int relation(const Family *family, const LoopVariable *candidate)
{
    Evolution own = family->evolution, other = candidate->evolution;
    if (other.start.type < own.start.type)
        return 0;
    for (int sign = 1; sign >= -1; sign -= 2) {
        Linear start = linear_times(linear_cut(other.start, own.start.type), sign);
        if (linear_equal(own.step, linear_times(linear_cut(other.step, own.step.type), sign)) &&
            (!own.start.count || linear_has_terms(own.start, start)))
            return sign;
    }
    return 0;
}

Linear difference(const Family *family, const LoopVariable *candidate)
{
    Linear start = family->evolution.start;
    return linear_add(start, -relation(family, candidate),
                      linear_cut(candidate->evolution.start, start.type));
}

Linear end_value(const LoopSurvey *survey, const LoopVariable *candidate)
{
    const Count *count = &survey->shape->count;
    Evolution evolution = candidate->evolution;
    IrType type = candidate->is_byte ? IR_I8 : evolution.start.type;
    if (!count->branch || !linear_is_constant(evolution.step) ||
        count->most * llabs(evolution.step.constant) > (int64_t)type_mask(type))
        return (Linear){0};
    return linear_add(final_value(survey->shape, evolution), 1, evolution.step);
}

bool can_step(const LoopSurvey *survey, const Family *family, const Need *need, int64_t offset)
{
    Linear step = family->evolution.step;
    if (need->kind != NEED_ADDRESS || !linear_is_constant(step) ||
        !runs_each_trip(survey->shape, need->user->block))
        return false;
    return access_of(need->user).size == abs(step.constant) && abs(step.constant) <= IR_I16 &&
           offset == smaller(0, step.constant);
}

/* Needs */

static Family *family_of(LoopSurvey *survey, Evolution evolution)
{
    evolution.start.constant = 0;
    EACH(i, &survey->families) {
        Family *family = &survey->families.items[i];
        if (linear_equal(family->evolution.start, evolution.start) &&
            linear_equal(family->evolution.step, evolution.step))
            return family;
    }
    PUSH(arena_of(survey), &survey->families, (Family){.evolution = evolution});
    return &LAST(&survey->families);
}

static void add_need(LoopSurvey *survey, const Use *use, Evolution evolution)
{
    const LoopShape *shape = survey->shape;
    const double *frequencies = shape->nest->frequencies;
    double here = frequencies[use_block(use)->id], there = frequencies[use->value->block->id];
    Family *family = family_of(survey, evolution);
    Need need = {use->user, use_index(use), NEED_VALUE, evolution.start.constant,
                 fmin(here, there) / frequencies[shape->header->id]};
    if (is_address_use(use))
        need.kind = NEED_ADDRESS;
    else if (carrying_loop(shape, use->user))
        need.kind = NEED_START;
    PUSH(arena_of(survey), &family->needs, need);
}

static void note_at_hand(LoopSurvey *survey, Value *value)
{
    if (!value->block || is_inside(survey->shape, value) || survey->at_hand.count == MOST_AT_HAND ||
        !linear_of(survey->shape->nest->forms, value).count)
        return;
    PUSH(arena_of(survey), &survey->at_hand, value);
}

static void note_needs(LoopSurvey *survey, Value *value, Evolution evolution)
{
    for (int i = 0; i < value->operand_count; i++)
        note_at_hand(survey, operand(value, i));
    EACH_USE(use, value)
        if (use->user != survey->shape->count.branch && !is_steady(survey, use->user) &&
            survey->families.count <= MOST_FAMILIES)
            add_need(survey, use, evolution);
}

/* Registers that are spoken for */

static bool is_dereferenced(const Value *value)
{
    EACH_USE(use, value) {
        const Value *user = use->user;
        if (is_address_use(use) ||
            (user->op == OP_ADD && has_trait(operand(user, 1), TRAIT_CONSTANT) &&
             is_dereferenced(user)))
            return true;
    }
    return false;
}

/* A pointer of an inner loop that is carried on shares its register with the outer one. */
static int pointers_held(const LoopSurvey *survey, const Block *header)
{
    int count = 0;
    EACH_PHI(phi, header)
        count += phi->type == IR_I16 && is_dereferenced(phi) && !is_steady(survey, phi);
    return count;
}

static bool is_worked_out(const LoopSurvey *survey, Value *address)
{
    if (is_offset(address))
        address = operand(address, 0);
    if (address->op == OP_PHI && survey->shape->nest->shapes[address->block->id])
        return !is_inside(survey->shape, address);
    return (address->block || address->op == OP_PARAMETER) && !is_steady(survey, address);
}

static void note_registers(LoopSurvey *survey)
{
    const LoopShape *shape = survey->shape;
    int inner = 0;
    EACH(i, &shape->loop->blocks) {
        const Block *block = shape->loop->blocks.items[i];
        if (block != shape->header && shape->nest->shapes[block->id])
            inner = larger(inner, pointers_held(survey, block));
    }
    survey->busy_registers = inner + pointers_held(survey, shape->header);
    EACH_IN_LOOP(value, shape)
        if (value->op == OP_CALL || value->op == OP_SWITCH || is_copy_or_fill(value) ||
            ((value->op == OP_LOAD || value->op == OP_STORE) &&
             is_worked_out(survey, operand(value, 0))))
            survey->needs_scratch = true;
}

/* Candidates */

static bool stays_in_byte(const LoopSurvey *survey, const Value *phi, Evolution evolution)
{
    const LoopShape *shape = survey->shape;
    const Ranges *ranges = shape->nest->ranges;
    if (phi->type == IR_I8 || range_fits(range_at(ranges, phi, shape->header), IR_I8, false))
        return true;
    if (!shape->count.branch || !linear_is_constant(evolution.step) ||
        shape->count.most > UINT8_MAX)
        return false;
    Bounds start = range_bounds(linear_range(ranges, evolution.start, shape->preheader), false);
    int64_t travel = shape->count.most * evolution.step.constant;
    return start.least + lesser(travel, 0) >= 0 && start.most + greater(travel, 0) <= UINT8_MAX;
}

static void propose(LoopSurvey *survey, Linear start, Linear step)
{
    if (!start.type || survey->candidates.count == MOST_CANDIDATES)
        return;
    EACH(i, &survey->candidates) {
        const LoopVariable *other = &survey->candidates.items[i];
        if (linear_equal(other->evolution.start, start) &&
            linear_equal(other->evolution.step, step) && other->is_byte == (start.type == IR_I8))
            return;
    }
    PUSH(arena_of(survey), &survey->candidates,
         (LoopVariable){.evolution = {start, step}, .is_byte = start.type == IR_I8});
}

static int offset_cycles(const LoopSurvey *survey, IndexMode mode)
{
    return index_expense(survey->optimizer->processor, mode, false).cycles;
}

/* How well the needs of a family are met by a variable that is `base` into it: in cycles a trip,
 * against a near offset for each address and a sum for each value. */
static double merit_of_base(const LoopSurvey *survey, const Family *family, int64_t base)
{
    const double A_BYTE_MORE = 0.25; /* enough to break a tie */
    int sum = idiom_expense(survey->optimizer->processor, IDIOM_STEP_REGISTER).cycles;
    int near = offset_cycles(survey, INDEX_OFFSET5), far = offset_cycles(survey, INDEX_OFFSET16);
    double merit = 0, stepping = 0;
    EACH(i, &family->needs) {
        const Need *need = &family->needs.items[i];
        int64_t offset = need->offset - base;
        IndexMode mode = isa_offset_mode((int)llabs(offset), false);
        if (can_step(survey, family, need, offset))
            stepping = sum - offset_cycles(survey, INDEX_INCREMENT1);
        if (mode == INDEX_PLAIN)
            merit += need->frequency * (need->kind == NEED_ADDRESS ? near : sum);
        else if (mode == INDEX_OFFSET8)
            merit -= need->frequency * A_BYTE_MORE;
        else if (mode == INDEX_OFFSET16)
            merit -= need->frequency * (far - near);
    }
    return merit + stepping;
}

static int64_t best_base(const LoopSurvey *survey, const Family *family)
{
    assert(family->needs.count > 0);
    Linear step = family->evolution.step;
    int64_t best = family->needs.items[0].offset;
    for (int i = 0; i < family->needs.count && i < MOST_BASES_TRIED; i++) {
        const Need *need = &family->needs.items[i];
        int64_t base = need->offset;
        if (step.constant < 0 && can_step(survey, family, need, step.constant))
            base -= step.constant;
        if (merit_of_base(survey, family, base) > merit_of_base(survey, family, best))
            best = base;
    }
    return best;
}

/* An index serves all the arrays that it runs along. If it can, it ends at 0, which needs no test.
 */
static void propose_index(LoopSurvey *survey, Evolution evolution)
{
    if (evolution.start.type != IR_I16) /* it may still have a part of an address as a term */
        return;
    for (int i = 0; i < evolution.start.count; i++) {
        Value *symbol = evolution.start.terms[i].value;
        if (symbol->op != OP_ADDRESS)
            continue;
        Linear start = linear_add(evolution.start, -1, linear_term(symbol, IR_I16, false));
        if (linear_is_constant(start))
            start = linear_add(start, -constant_trips(survey->shape), evolution.step);
        propose(survey, start, evolution.step);
    }
}

static void propose_countdown(LoopSurvey *survey)
{
    const Count *count = &survey->shape->count;
    IrType type = count->most <= UINT8_MAX ? IR_I8 : IR_I16;
    if (count->branch && count->most <= UINT16_MAX)
        propose(survey, linear_plus(repeats_as(survey->shape, type), 1), linear_constant(type, -1));
}

bool survey_loop(const Optimizer *optimizer, const LoopShape *shape, LoopSurvey *survey)
{
    *survey = (LoopSurvey){.optimizer = optimizer, .shape = shape};
    EACH_PHI(phi, shape->header) {
        Evolution evolution = evolution_of(shape, phi);
        if (is_advancing(evolution))
            PUSH(arena_of(survey), &survey->candidates,
                 (LoopVariable){evolution, phi, stays_in_byte(survey, phi, evolution), true});
    }
    if (!survey->candidates.count || survey->candidates.count > MOST_COUNTERS ||
        shape->nest->frequencies[shape->header->id] <= 0)
        return false;
    EACH_IN_LOOP(value, shape)
        if (is_steady(survey, value) && is_aside(survey, value))
            map_put_bytes(arena_of(survey), &survey->asides, &value, sizeof value, value);
    EACH_IN_LOOP(value, shape)
        if (is_steady(survey, value))
            note_needs(survey, value, evolution_of(shape, value));
    if (survey->families.count > MOST_FAMILIES)
        return false;
    if (shape->count.branch)
        note_at_hand(survey, operand(shape->count.branch, !shape->count.tested));
    note_registers(survey);
    propose_countdown(survey);
    EACH(i, &survey->families) {
        const Family *family = &survey->families.items[i];
        Evolution evolution = family->evolution;
        propose(survey, linear_plus(evolution.start, best_base(survey, family)), evolution.step);
        propose_index(survey, evolution);
    }
    return true;
}
