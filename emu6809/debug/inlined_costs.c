/* Shares out the cycles of instructions, and of the calls that they made, among inlined calls. */
#include "emu6809/debug/inlined_costs.h"

#include "support/number.h"

/* An inlined function that is within itself counts once. */
static bool is_outermost(const GuestBody *call)
{
    for (const GuestBody *outer = call->outer; outer; outer = outer->outer)
        if (outer->function == call->function)
            return false;
    return true;
}

typedef struct {
    FunctionCost *cost;
    const ProfiledRoutine *host; /* that the last of its code was in */
    uint64_t in_host;            /* its inclusive cycles there */
} Tally;

/* The calls of a recursion overlap, but together take no more than the routine that they are in. */
static void close_host(Tally *tally)
{
    if (tally->host)
        tally->cost->inclusive += lesser(tally->in_host, tally->host->inclusive);
    tally->in_host = 0;
}

static void charge(Tally *tallies, const InstructionCost *instruction, const GuestBody *innermost)
{
    uint64_t cycles = instruction->cycles;
    for (const CallArc *arc = instruction->arcs; arc; arc = arc->next)
        cycles += arc->cycles;
    tallies[innermost->function->index].cost->own += instruction->cycles;
    for (const GuestBody *call = innermost; call->function; call = call->outer) {
        Tally *tally = &tallies[call->function->index];
        if (tally->host != instruction->routine)
            close_host(tally);
        tally->host = instruction->routine;
        if (is_outermost(call))
            tally->in_host += cycles;
    }
}

static uint64_t calls_of(const Profile *profile, const InlinedFunction *function)
{
    uint64_t calls = 0;
    EACH(index, &function->calls)
        EACH(start, &function->calls.items[index]->starts)
            calls += profile->at[function->calls.items[index]->starts.items[start]].runs;
    return calls;
}

FunctionCosts profile_functions(Arena *arena, const Profile *profile)
{
    const GuestProgram *program = profile->monitor->program;
    FunctionCosts costs = {0};
    EACH(index, &profile->routines) {
        const ProfiledRoutine *routine = profile->routines.items[index];
        PUSH(
            arena, &costs,
            (FunctionCost){routine->name, false, routine->own, routine->inclusive, routine->calls});
    }
    EACH(index, &program->inlined)
        PUSH(arena, &costs,
             (FunctionCost){program->inlined.items[index]->name, true,
                            .calls = calls_of(profile, program->inlined.items[index])});
    Tally *tallies = NEW_ARRAY(arena, Tally, program->inlined.count);
    EACH(index, &program->inlined)
        tallies[index].cost = &costs.items[profile->routines.count + index];
    for (GuestAddress address = 0; address < program->address_count; address++) {
        const InstructionCost *instruction = &profile->at[address];
        const GuestBody *body = program->body_at[address];
        if (body && body->function && instruction->cycles) {
            costs.items[instruction->routine->index].own -= instruction->cycles;
            charge(tallies, instruction, body);
        }
    }
    EACH(index, &program->inlined)
        close_host(&tallies[index]);
    return costs;
}
