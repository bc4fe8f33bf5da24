/* Finds where each inlined call starts, for breakpoints: at a statement of its own that some way
 * reaches without having passed another. There may be several, since code is copied. The lines of a
 * caller may run among its callee's, so only one of them that is fixed ends the call. */
#include "cg6809/describe/sight.h"

/* The calls that have been entered on every way to a place. They are few. */
typedef VECTOR(const DebugScope *) Calls;

typedef struct {
    Routine *routine;
    Calls *arriving; /* by Run.id */
    bool *is_reached;
    Calls entered;
    bool marks;
} EntryFinder;

static bool has_call(const Calls *calls, const DebugScope *call)
{
    EACH(i, calls)
        if (calls->items[i] == call)
            return true;
    return false;
}

static void pass(EntryFinder *finder, const Sight **holder)
{
    Arena *arena = finder->routine->arena;
    const Sight *sight = *holder;
    if (!sight || !sight->is_statement)
        return;
    for (int i = finder->entered.count - 1; i >= 0 && sight->is_fixed; i--)
        if (!scope_contains(finder->entered.items[i], sight->scope))
            REMOVE_AT(&finder->entered, i);
    Sight marked = *sight;
    for (const DebugScope *scope = sight->scope; scope && scope->parent; scope = scope->parent)
        if (scope->function && !has_call(&finder->entered, scope)) {
            PUSH(arena, &finder->entered, scope);
            marked.entered = scope;
        }
    if (finder->marks && marked.entered)
        *holder = arena_copy(arena, &marked, sizeof marked);
}

/* Returns whether that has changed what is known of the run. */
static bool arrive(const EntryFinder *finder, const Run *run)
{
    Calls *arriving = &finder->arriving[run->id];
    int count = arriving->count;
    if (!finder->is_reached[run->id]) {
        EACH(i, &finder->entered)
            PUSH(finder->routine->arena, arriving, finder->entered.items[i]);
        return finder->is_reached[run->id] = true;
    }
    for (int i = count - 1; i >= 0; i--)
        if (!has_call(&finder->entered, arriving->items[i]))
            REMOVE_AT(arriving, i);
    return arriving->count < count;
}

static bool pass_run(EntryFinder *finder, int index)
{
    Run *run = finder->routine->runs.items[index];
    finder->entered.count = 0;
    EACH(i, &finder->arriving[run->id])
        PUSH(finder->routine->arena, &finder->entered, finder->arriving[run->id].items[i]);
    EACH(i, &run->code)
        pass(finder, &run->code.items[i].sight);
    Way way = way_out(finder->routine, index);
    if (way.taken || way.jumped)
        pass(finder, &run->sight);
    bool changed = false;
    EACH(t, &run->targets)
        changed |= arrive(finder, run->targets.items[t]);
    return changed;
}

static bool pass_runs(EntryFinder *finder)
{
    bool changed = false;
    EACH(r, &finder->routine->runs)
        if (finder->is_reached[finder->routine->runs.items[r]->id])
            changed |= pass_run(finder, r);
    return changed;
}

void mark_entries(Routine *routine)
{
    EntryFinder finder = {routine, NEW_ARRAY(routine->arena, Calls, routine->run_count),
                          .is_reached = NEW_ARRAY(routine->arena, bool, routine->run_count)};
    arrive(&finder, routine->runs.items[0]);
    while (pass_runs(&finder))
        continue;
    finder.marks = true;
    pass_runs(&finder);
}
