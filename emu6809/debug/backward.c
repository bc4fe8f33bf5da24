/* A line begins where an arrival has another line or level than the one before it. For the first in
 * a stretch, that is only known from the end of an earlier stretch. */
#include "emu6809/debug/backward.h"

#include <assert.h>

#include "support/number.h"

enum { DEEPEST_INLINING = 1024 };

/* A number that is larger in a callee than in its caller, whether or not it is inlined. */
static int level_of(int depth, GuestPlace place)
{
    return depth * DEEPEST_INLINING + (place.body ? place.body->depth : 0);
}

BackStep back_step_new(Monitor *monitor, StepGoal goal, bool enters_calls, int frame)
{
    GuestFrame own = frame_at(monitor, frame);
    assert(goal != GOAL_LATER_LINE && goal != GOAL_PLACE);
    return (BackStep){monitor,
                      goal,
                      enters_calls,
                      level_of(own.depth, own.place),
                      own.depth,
                      calls_interrupts(&monitor->stack, own.depth),
                      .function = monitor->program->symbol_at[own.place.address]};
}

static bool may_be_in(const BackStep *step, GuestAddress address)
{
    const GuestSymbol *function = step->monitor->program->symbol_at[address];
    return function == step->function ||
           (function && is_worth_entering(step->monitor, function->address));
}

/* Steps would have had to enter the function, and each of its callers that is not the step's own.
 */
static bool is_reached_by_steps(const BackStep *step, GuestAddress pc)
{
    const CallStack *stack = &step->monitor->stack;
    for (int depth = step->depth; depth < stack->depth; depth++)
        if (!may_be_in(step, stack->calls[depth].site))
            return false;
    return stack->depth < step->depth || may_be_in(step, pc);
}

static bool has_line_to_stop_at(BackStep *step, GuestAddress pc)
{
    const Monitor *monitor = step->monitor;
    const GuestSymbol *function = monitor->program->symbol_at[pc];
    if (function != step->judged.function || monitor->stack.depth != step->judged.depth)
        step->judged = (Judgement){function, monitor->stack.depth, is_reached_by_steps(step, pc)};
    return step->judged.is_reached && monitor->program->line_at[pc] &&
           program_is_statement(monitor->program, pc) && !(function && function->switches);
}

static bool passes_over(BackStep *step, GuestAddress pc, int level)
{
    const CallStack *stack = &step->monitor->stack;
    if (calls_interrupts(stack, stack->depth) > step->interrupts)
        return true;
    if (step->goal == GOAL_RETURN)
        return level >= step->level;
    bool is_deeper = step->goal == GOAL_LINE ? level > step->level : stack->depth > step->depth;
    if (is_deeper && !step->enters_calls)
        return true;
    return step->goal == GOAL_LINE && !has_line_to_stop_at(step, pc);
}

static bool begins_line(const Arrival *before, const Arrival *arrival)
{
    return (before->line != arrival->line || before->level != arrival->level) &&
           !arrival->opens_function;
}

static void find(BackStep *step, const Arrival *arrival)
{
    step->is_found = true;
    step->moment = arrival->moment;
    step->hidden = arrival->hidden;
}

/* Where an inlined call starts, a step that stays out of it is at the line of the call. */
static int hidden_at(const BackStep *step, GuestAddress pc)
{
    const Monitor *monitor = step->monitor;
    if (step->enters_calls || step->goal == GOAL_INSTRUCTION)
        return 0;
    int level = level_of(monitor->stack.depth, program_place(monitor->program, pc, 0));
    return clamp(level - step->level + (step->goal == GOAL_RETURN), 0,
                 program_calls_starting(monitor->program, pc));
}

static void arrive(void *context)
{
    BackStep *step = context;
    Monitor *monitor = step->monitor;
    GuestAddress pc = monitor_pc(monitor);
    const GuestSymbol *function = monitor->program->symbol_at[pc];
    int hidden = hidden_at(step, pc);
    GuestPlace place = program_place(monitor->program, pc, hidden);
    Arrival here = {true, monitor->board->cpu.cycles, place.line,
                    level_of(monitor->stack.depth, place), .hidden = hidden};
    if (passes_over(step, pc, here.level))
        return;
    here.opens_function = function && function->address == pc && function_body(monitor, pc) != pc;
    if (step->goal != GOAL_LINE || (step->last.exists && begins_line(&step->last, &here)))
        find(step, &here);
    if (!step->first.exists)
        step->first = here;
    step->last = here;
}

void back_step_begin_stretch(BackStep *step)
{
    Monitor *monitor = step->monitor;
    assert(!step->is_found);
    step->first = step->last = (Arrival){0};
    step->judged.depth = -1;
    step->breaks = monitor->breaks;
    monitor->breaks = NULL;
    monitor->searcher = (Tracer){step, .instruction = arrive};
    set_traps(monitor->board->cpu.on_execute, ALL_ADDRESSES, TRAP_SEARCH);
}

void back_step_end_stretch(BackStep *step)
{
    clear_traps(step->monitor->board->cpu.on_execute, ALL_ADDRESSES, TRAP_SEARCH);
    step->monitor->breaks = step->breaks;
    if (!step->last.exists)
        return;
    if (step->later.exists && begins_line(&step->last, &step->later))
        find(step, &step->later);
    step->later = step->first;
}
