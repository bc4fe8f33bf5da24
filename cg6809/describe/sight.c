/* What is left of sights when finished code is shared. */
#include "cg6809/describe/sight.h"

#include "cg6809/describe/effects.h"

/* DW_OP_lit0, DW_OP_piece 65536 */
const Whereabouts all_memory = {"\tfcb\t48,147,128,128,4\n", 5, 0};

const Sight no_sight;

static Sight *sight_copy(Arena *arena, Sight sight)
{
    return arena_copy(arena, &sight, sizeof sight);
}

/* Registers may have changed. */
static const Whereabouts *lasting(const Whereabouts *stale)
{
    return stale && stale->cells ? &all_memory : stale;
}

const Sight *sight_blurred(Arena *arena, const Sight *sight)
{
    if (!sight)
        return NULL;
    return sight_copy(arena, (Sight){sight->scope, .stale = lasting(sight->stale)});
}

static const Whereabouts *stale_in_either(const Whereabouts *a, const Whereabouts *b)
{
    if (a && b && a != b)
        return &all_memory;
    return a ? a : b;
}

static bool has_sighting(const Sight *sight, Sighting wanted)
{
    EACH(i, &sight->sightings)
        if (sight->sightings.items[i].variable == wanted.variable)
            return sight->sightings.items[i].place == wanted.place;
    return false;
}

/* What holds in both, and reads none of the cells `changed`. */
static Sight *common_part(Arena *arena, const Sight *kept, const Sight *other, CacheSet changed)
{
    Sight *common = sight_copy(arena, (Sight){kept->scope, .is_fixed = kept->is_fixed});
    common->stale = stale_in_either(kept->stale, other->stale);
    EACH(i, &kept->sightings) {
        Sighting sighting = kept->sightings.items[i];
        if (has_sighting(other, sighting) && !(sighting.place->cells & changed))
            PUSH(arena, &common->sightings, sighting);
    }
    return common;
}

const Sight *sight_without_registers(Arena *arena, const Sight *sight)
{
    if (!sight)
        return NULL;
    Sight *rest = common_part(arena, sight, sight, CELLS_ALL | CELLS_W);
    rest->stale = lasting(sight->stale);
    rest->is_statement = sight->is_statement;
    return rest;
}

const Sight *sight_shared(Arena *arena, const Sight *kept, const Sight *other, bool is_same_line)
{
    if (!kept && !other)
        return NULL;
    kept = kept ? kept : &no_sight;
    other = other ? other : &no_sight;
    Sight *shared = common_part(arena, kept, other, 0);
    shared->is_statement = is_same_line && kept->is_statement && other->is_statement;
    if (kept->during || other->during)
        shared->during = sight_shared(arena, kept->during, other->during, is_same_line);
    return shared;
}

/* The debugger has the registers as they were at the call, and memory as it is. */
const Sight *sight_of_outlined(Arena *arena, const Code *codes, int count)
{
    if (!codes[0].sight)
        return NULL;
    CacheSet changed = 0;
    for (int i = 0; i < count; i++)
        changed |= cells_changed_by(&codes[i]);
    Sight *during = common_part(arena, codes[0].sight, codes[0].sight, changed);
    for (int i = 0; i < count; i++) {
        const Sight *sight = codes[i].sight ? codes[i].sight : &no_sight;
        during = common_part(arena, during, sight, changed);
        if (sight->during)
            during = common_part(arena, during, sight->during, changed);
    }
    if (during->stale && during->stale->cells & changed)
        during->stale = &all_memory;
    Sight *call = sight_copy(arena, *codes[0].sight);
    call->during = during;
    return call;
}
