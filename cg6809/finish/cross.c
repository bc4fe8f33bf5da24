/* Cross-jumping: where two runs end with the same code and go on to the same place, one of them
 * jumps into the other. */
#include <assert.h>

#include "cg6809/describe/sight.h"
#include "cg6809/finish/finish.h"

enum { JUMP_BYTES = 2, MOST_PARTNERS = 32 };

typedef struct {
    Run *run;
    int length, saving; /* of the common end, in instructions and in bytes */
} Match;

/* A run that becomes empty needs no jump, since what led to it can go straight to its twin. */
static Match match_ends(const Run *run, Run *other, OptimizationLevel level)
{
    Match match = {.run = other};
    if (run->exit == EXIT_BRANCH) /* one of the two branches goes too */
        match.saving = JUMP_BYTES;
    const Code *a = run->code.items, *b = other->code.items;
    int i = run->code.count, j = other->code.count;
    for (; i && j && code_equal(&a[i - 1], &b[j - 1]); i--, j--) {
        bool is_skipped =
            code_is_skipped(&run->code, i - 1) || code_is_skipped(&other->code, j - 1);
        if (is_skipped || a[i - 1].operand.form == FORM_ASSEMBLY)
            break;
        match.length++;
        match.saving += code_bytes(&a[i - 1]);
    }
    if (i && run->exit != EXIT_JUMP)
        match.saving -= JUMP_BYTES;
    bool is_cold = level_at(level, joined_heat(run->heat, other->heat), GAIN_SLIGHT) == LEVEL_SIZE;
    if (!match.length || (!is_cold && (i || j)))
        match.saving = 0;
    return match;
}

static void end_with_jump(const Routine *routine, Run *run, int length, Run *target)
{
    assert(length > 0 && length <= run->code.count);
    run->code.count -= length;
    run->sight = sight_blurred(routine->arena, run->code.items[run->code.count].sight);
    run->exit = EXIT_JUMP;
    run->targets.items = NULL;
    run->targets.count = run->targets.capacity = 0;
    PUSH(routine->arena, &run->targets, target);
}

/* Returns a run of just the last `length` instructions of another. */
static Run *cut_end(Routine *routine, Run *run, int length)
{
    if (length == run->code.count && run != routine->runs.items[0])
        return run;
    Run *end = run_new(routine, 0);
    int id = end->id;
    *end = *run;
    end->id = id;
    end->code = (CodeVector){0};
    for (int i = run->code.count - length; i < run->code.count; i++)
        PUSH(routine->arena, &end->code, run->code.items[i]);
    end_with_jump(routine, run, length, end);
    return end;
}

static bool is_same_line(Location a, Location b)
{
    return a.source == b.source && a.line == b.line;
}

/* `end` is to stand for the end of `run` too. */
static void share_sights(Arena *arena, Run *end, const Run *run)
{
    EACH(i, &end->code) {
        Code *kept = &end->code.items[i];
        const Code *other = &run->code.items[run->code.count - end->code.count + i];
        kept->sight =
            sight_shared(arena, kept->sight, other->sight, is_same_line(kept->where, other->where));
    }
    end->sight = sight_shared(arena, end->sight, run->sight, is_same_line(end->where, run->where));
}

/* The runs so far that leave as this one does. */
static RunVector *partners_of(Arena *arena, Map *groups, const Run *run)
{
    assert(run->targets.count <= 2);
    int key[4] = {run->exit};
    if (run->exit == EXIT_BRANCH)
        key[1] = (int)run->branch;
    EACH(t, &run->targets)
        key[2 + t] = run->targets.items[t]->id;
    RunVector *group = map_get_bytes(groups, key, sizeof key);
    if (!group) {
        group = NEW(arena, RunVector);
        map_put_bytes(arena, groups, key, sizeof key, group);
    }
    return group;
}

static bool join_best_partner(Routine *routine, Run *run, RunVector *partners,
                              OptimizationLevel level)
{
    Match best = {0};
    int chosen = 0;
    for (int i = partners->count - 1; i >= 0 && i >= partners->count - MOST_PARTNERS; i--) {
        Match match = match_ends(run, partners->items[i], level);
        if (match.saving > best.saving) {
            best = match;
            chosen = i;
        }
    }
    if (!best.run)
        return false;
    Run *end = partners->items[chosen] = cut_end(routine, best.run, best.length);
    share_sights(routine->arena, end, run);
    end->frequency += run->frequency;
    end->heat = joined_heat(end->heat, run->heat);
    end_with_jump(routine, run, best.length, end);
    return true;
}

bool cross_jump(Routine *routine, OptimizationLevel level)
{
    Arena *scratch = arena_new();
    Map groups = {0};
    bool changed = false;
    for (int r = 0, count = routine->runs.count; r < count; r++) {
        Run *run = routine->runs.items[r];
        if (run->exit == EXIT_TABLE)
            continue;
        RunVector *partners = partners_of(scratch, &groups, run);
        if (join_best_partner(routine, run, partners, level))
            changed = true;
        else
            PUSH(scratch, partners, run);
    }
    arena_free(scratch);
    return changed;
}
