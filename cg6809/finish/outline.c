/* Outlining: instructions that stand in several places become a subroutine. A call takes two or
 * three bytes and changes no register or flag, so even short sequences pay where code is cold.
 *
 * All the code is laid out as one row. Spots that start alike are sorted into ever smaller groups,
 * one instruction further each time, and the groups that save most are taken first. */
#include "cg6809/finish/finish.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "cg6809/describe/sight.h"
#include "support/number.h"

enum { LONGEST_SEQUENCE = 32, MOST_ROUNDS = 3, MOST_GAPS = 24 };
enum { NEAR_CALL = 2, FAR_CALL = 3, REACH = 120 };
/* A single byte is too often lost again to a branch that grows, and costs cycles all the same. */
enum { LEAST_SAVING = 2 };

/* An instruction; or the end of a run; or, without a run, the room before a routine. */
typedef struct {
    Routine *routine;
    Run *run;
    int index;   /* in the run */
    int kind;    /* equal for equal instructions; 0 for one that cannot move or is taken */
    int address; /* roughly */
    bool is_dropped;
    RunVector subroutines; /* to go here, if it is a gap */
} Spot;

typedef struct {
    int length, saving;
    IntVector starts; /* rising */
    int gap;          /* the spot that the subroutine would best stand before */
} Repeat;

typedef struct {
    Arena *scratch;
    Module *module;
    RoutineVector *routines;
    const GeneratorOptions *options;
    int call_cycles;
    Map kinds;
    int address;
    VECTOR(Spot) spots;
    IntVector gaps; /* the spots that nothing runs into */
    VECTOR(Repeat) repeats;
} Outliner;

static Code *code_at(const Outliner *outliner, int spot)
{
    const Spot *at = &outliner->spots.items[spot];
    assert(at->run && at->index < at->run->code.count);
    return &at->run->code.items[at->index];
}

static bool is_in_frame(const Operand *operand)
{
    return operand->form == FORM_INDEXED && operand->base == REG_S;
}

static bool can_move(const Run *run, int index)
{
    const Code *code = &run->code.items[index];
    const Operand *operand = &code->operand;
    Mnemonic mnemonic = code->mnemonic;
    if (operand->form == FORM_LIST || operand->form == FORM_SKIP ||
        operand->form == FORM_ASSEMBLY || code_is_skipped(&run->code, index))
        return false;
    if (is_in_frame(operand) && operand->index != INDEX_PLAIN)
        return false;
    if (operand->form == FORM_PAIR && (operand->base == REG_S || operand->other == REG_S))
        return false;
    return mnemonic != M_LEAS && mnemonic != M_JMP && mnemonic != M_RTS && mnemonic != M_RTI &&
           mnemonic != M_PSHSW && mnemonic != M_PULSW &&
           (mnemonic != M_JSR || !operand->symbol || operand->symbol->name[0] != '.');
}

/* An instruction as it is in a subroutine, where the return address is on the stack. A call can
 * only be the last, and is a jump, so that its callee finds the stack as it expects. */
static Code moved(Code code)
{
    if (is_in_frame(&code.operand))
        code.operand.offset += RETURN_ADDRESS_BYTES;
    if (code.mnemonic == M_JSR)
        code.mnemonic = M_JMP;
    return code;
}

/* Whether its code may go to a subroutine that other functions call too, in the same section. */
static bool shares_code(const Outliner *outliner, const Routine *routine)
{
    return outliner->options->whole_program && !routine->symbol->section;
}

static int kind_of(Outliner *outliner, const Routine *routine, const Code *code)
{
    const Operand *operand = &code->operand;
    Map *kinds = &outliner->kinds;
    const intptr_t key[] = {code->mnemonic,
                            operand->form,
                            operand->base,
                            operand->other,
                            operand->index,
                            operand->part,
                            operand->offset,
                            operand->is_indirect,
                            (intptr_t)operand->symbol,
                            shares_code(outliner, routine) ? 0 : (intptr_t)routine};
    if (!map_get_bytes(kinds, key, sizeof key))
        map_put_bytes(outliner->scratch, kinds, key, sizeof key, (void *)(kinds->count + 1));
    return (int)(intptr_t)map_get_bytes(kinds, key, sizeof key);
}

static void add_spot(Outliner *outliner, Spot spot, bool is_gap)
{
    if (is_gap)
        PUSH(outliner->scratch, &outliner->gaps, outliner->spots.count);
    spot.address = outliner->address;
    PUSH(outliner->scratch, &outliner->spots, spot);
}

static void lay_out_run(Outliner *outliner, Routine *routine, int index)
{
    Run *run = routine->runs.items[index];
    bool is_cold = level_at(outliner->options->level, run->heat, GAIN_SLIGHT) == LEVEL_SIZE;
    EACH(i, &run->code) {
        const Code *code = &run->code.items[i];
        int kind = is_cold && can_move(run, i) ? kind_of(outliner, routine, code) : 0;
        add_spot(outliner, (Spot){routine, run, i, .kind = kind}, false);
        outliner->address += code_bytes(code);
    }
    const Run *next = run_after(routine, index);
    bool runs_on = !run->targets.count && run->code.count &&
                   LAST(&run->code).operand.form == FORM_ASSEMBLY &&
                   function_is_foreign(routine->symbol->function);
    EACH(t, &run->targets) {
        if (run->targets.items[t] == next)
            runs_on |= run->exit != EXIT_TABLE;
        else
            outliner->address += NEAR_CALL;
    }
    add_spot(outliner, (Spot){routine, run, .index = run->code.count}, !runs_on);
}

static void lay_out_row(Outliner *outliner)
{
    EACH(f, outliner->routines) {
        Routine *routine = outliner->routines->items[f];
        add_spot(outliner, (Spot){.routine = routine}, true);
        EACH(r, &routine->runs)
            lay_out_run(outliner, routine, r);
    }
    add_spot(outliner, (Spot){0}, true);
}

/* The bytes that the cycles of a call are worth at a spot. */
static double toll_at(const Outliner *outliner, int spot)
{
    return outliner->spots.items[spot].run->heat * outliner->call_cycles;
}

static bool is_worth_a_call(const Outliner *outliner, int start, int length)
{
    int bytes =
        outliner->spots.items[start + length].address - outliner->spots.items[start].address;
    return (int)toll_at(outliner, start) < bytes - NEAR_CALL;
}

/* Drops the starts that are taken, that overlap the one before, or that are too hot. */
static void keep_free_starts(const Outliner *outliner, Repeat *repeat)
{
    int kept = 0, end = 0;
    EACH(i, &repeat->starts) {
        int start = repeat->starts.items[i], free = 0;
        while (free < repeat->length && outliner->spots.items[start + free].kind)
            free++;
        if (free == repeat->length && start >= end && is_worth_a_call(outliner, start, free)) {
            repeat->starts.items[kept++] = start;
            end = start + repeat->length;
        }
    }
    repeat->starts.count = kept;
}

/* Such a call is as near as it can be, so a jump of its own would gain nothing. */
static bool calls_shared_code(const Code *code)
{
    return code->mnemonic == M_JSR && code->operand.symbol &&
           strncmp(code->operand.symbol->name, SHARED_CODE, strlen(SHARED_CODE)) == 0;
}

/* What the subroutine saves if every call is near. */
static int best_saving(const Outliner *outliner, const Repeat *repeat)
{
    if (repeat->starts.count < 2)
        return 0;
    int first = repeat->starts.items[0];
    if (repeat->length == 1 && calls_shared_code(code_at(outliner, first)))
        return 0;
    double tolls = 0;
    EACH(i, &repeat->starts)
        tolls += toll_at(outliner, repeat->starts.items[i]);
    int saving = -NEAR_CALL * repeat->starts.count - (int)tolls;
    for (int i = first; i < first + repeat->length; i++) {
        Code code = *code_at(outliner, i), there = moved(code);
        saving += repeat->starts.count * code_bytes(&code) - code_bytes(&there);
    }
    return saving - (code_at(outliner, first + repeat->length - 1)->mnemonic != M_JSR);
}

typedef struct {
    int kind, start;
} Follower;

static int by_kind(const void *a, const void *b)
{
    const Follower *p = a, *q = b;
    if (p->kind != q->kind)
        return p->kind - q->kind;
    return p->start - q->start;
}

/* Notes the repeats that are longer than `length`, among spots that are alike that far. */
static void find_repeats(Outliner *outliner, Follower *group, int count, int length)
{
    for (int i = 0; i < count; i++)
        group[i].kind = outliner->spots.items[group[i].start + length].kind;
    qsort(group, (size_t)count, sizeof *group, by_kind);
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && group[end].kind == group[first].kind)
            end++;
        if (!group[first].kind || end - first < 2)
            continue;
        Repeat repeat = {.length = length + 1};
        for (int i = first; i < end; i++)
            PUSH(outliner->scratch, &repeat.starts, group[i].start);
        bool ends_in_call = code_at(outliner, group[first].start + length)->mnemonic == M_JSR;
        keep_free_starts(outliner, &repeat);
        repeat.saving = best_saving(outliner, &repeat);
        if (repeat.saving > 0)
            PUSH(outliner->scratch, &outliner->repeats, repeat);
        if (!ends_in_call && repeat.length < LONGEST_SEQUENCE)
            find_repeats(outliner, group + first, end - first, length + 1);
    }
}

/* The linker works out the depth of the stack by functions. So a subroutine may stand within a
 * function only if it is that function's alone, and calls nothing. */
static bool suits_gap(const Outliner *outliner, const Repeat *repeat, int gap)
{
    const Spot *spots = outliner->spots.items;
    int first = repeat->starts.items[0];
    if (!spots[gap].run)
        return shares_code(outliner, spots[first].routine);
    return spots[gap].routine == spots[first].routine &&
           spots[gap].routine == spots[LAST(&repeat->starts)].routine &&
           code_at(outliner, first + repeat->length - 1)->mnemonic != M_JSR;
}

static int first_gap_from(const Outliner *outliner, int spot)
{
    int low = 0, high = outliner->gaps.count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (outliner->gaps.items[middle] < spot)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void try_gap(const Outliner *outliner, Repeat *repeat, int gap, int saving)
{
    const Spot *spots = outliner->spots.items;
    EACH(i, &repeat->starts)
        if (abs(spots[repeat->starts.items[i]].address - spots[gap].address) > REACH)
            saving -= FAR_CALL - NEAR_CALL;
    if (saving > repeat->saving && suits_gap(outliner, repeat, gap)) {
        repeat->saving = saving;
        repeat->gap = gap;
    }
}

/* Brings the saving up to date, with the subroutine in the best gap near the middle call. */
static void appraise(const Outliner *outliner, Repeat *repeat)
{
    keep_free_starts(outliner, repeat);
    int saving = best_saving(outliner, repeat);
    repeat->saving = 0;
    if (saving <= 0)
        return;
    int middle = first_gap_from(outliner, repeat->starts.items[repeat->starts.count / 2]);
    try_gap(outliner, repeat, LAST(&outliner->gaps), saving);
    for (int i = middle - MOST_GAPS / 2; i < middle + MOST_GAPS / 2; i++)
        if (i >= 0 && i < outliner->gaps.count)
            try_gap(outliner, repeat, outliner->gaps.items[i], saving);
}

/* Makes the subroutine and the calls. It is put in its gap, and the rest dropped, afterwards. */
static void take(Outliner *outliner, const Repeat *repeat)
{
    assert(repeat->starts.count >= 2 && suits_gap(outliner, repeat, repeat->gap));
    Spot *spots = outliner->spots.items, *gap = &spots[repeat->gap];
    Arena *arena = spots[repeat->starts.items[0]].routine->arena;
    Run *run = NEW(arena, Run);
    Symbol *label = module_local_symbol(outliner->module, gap->run ? ".Lshared" : SHARED_CODE);
    const Symbol *first_user = spots[repeat->starts.items[0]].routine->symbol;
    label->overlay = first_user->overlay;
    label->where = first_user->where;
    run->label = label;
    for (int i = 0; i < repeat->length; i++)
        PUSH(arena, &run->code, moved(*code_at(outliner, repeat->starts.items[0] + i)));
    if (LAST(&run->code).mnemonic != M_JMP)
        PUSH(arena, &run->code, (Code){.mnemonic = M_RTS});
    for (int i = 0; i < run->code.count && outliner->options->debug_variables; i++)
        run->code.items[i].sight = &no_sight;
    PUSH(outliner->scratch, &gap->subroutines, run);

    EACH(i, &repeat->starts) {
        int start = repeat->starts.items[i];
        run->heat += spots[start].run->heat;
        code_at(outliner, start)->sight =
            sight_of_outlined(arena, code_at(outliner, start), repeat->length);
        code_at(outliner, start)->mnemonic = M_JSR;
        code_at(outliner, start)->operand = (Operand){.form = FORM_ABSOLUTE, .symbol = run->label};
        for (int j = 0; j < repeat->length; j++) {
            spots[start + j].kind = 0;
            spots[start + j].is_dropped = j > 0;
        }
    }
}

/* A repeat whose saving has shrunk waits for its turn among the lesser ones. */
static bool take_best_first(Outliner *outliner)
{
    int most = 0;
    EACH(i, &outliner->repeats)
        most = larger(most, outliner->repeats.items[i].saving);
    IntVector *by_saving = NEW_ARRAY(outliner->scratch, IntVector, most + 1);
    EACH(i, &outliner->repeats)
        PUSH(outliner->scratch, &by_saving[outliner->repeats.items[i].saving], i);
    bool changed = false;
    for (int saving = most; saving >= LEAST_SAVING; saving--) {
        EACH(i, &by_saving[saving]) {
            int index = by_saving[saving].items[i];
            Repeat *repeat = &outliner->repeats.items[index];
            appraise(outliner, repeat);
            if (repeat->saving < saving) {
                PUSH(outliner->scratch, &by_saving[repeat->saving], index);
            } else {
                take(outliner, repeat);
                changed = true;
            }
        }
    }
    return changed;
}

static void add_subroutine(Outliner *outliner, Arena *arena, const Spot *gap, Run *run)
{
    Routine *routine = gap->routine;
    if (!gap->run) {
        routine = NEW(arena, Routine);
        *routine = (Routine){.arena = arena, .symbol = run->label};
        run->label = NULL;
        PUSH(arena, outliner->routines, routine);
    }
    run->id = routine->run_count++;
    PUSH(arena, &routine->runs, run);
}

/* Builds the routines again from the row. */
static void rebuild(Outliner *outliner)
{
    Arena *arena = outliner->routines->items[0]->arena;
    int kept = 0;
    outliner->routines->count = 0;
    EACH(p, &outliner->spots) {
        const Spot *spot = &outliner->spots.items[p];
        if (spot->run && spot->index == spot->run->code.count) {
            spot->run->code.count = kept;
            kept = 0;
            PUSH(arena, &spot->routine->runs, spot->run);
        } else if (spot->run && !spot->is_dropped) {
            spot->run->code.items[kept++] = *code_at(outliner, p);
        }
        EACH(i, &spot->subroutines)
            add_subroutine(outliner, arena, spot, spot->subroutines.items[i]);
        if (!spot->run && spot->routine) {
            spot->routine->runs.count = 0;
            PUSH(arena, outliner->routines, spot->routine);
        }
    }
}

void outline(Module *module, RoutineVector *routines, const GeneratorOptions *options)
{
    Expense call = expense_sum(idiom_expense(options->processor, IDIOM_CALL),
                               idiom_expense(options->processor, IDIOM_RETURN));
    bool changed = routines->count > 0;
    for (int round = 0; changed && round < MOST_ROUNDS; round++) {
        Outliner outliner = {arena_new(), module, routines, options, .call_cycles = call.cycles};
        lay_out_row(&outliner);
        Follower *all = NEW_ARRAY(outliner.scratch, Follower, outliner.spots.count);
        EACH(p, &outliner.spots)
            all[p].start = p;
        find_repeats(&outliner, all, outliner.spots.count, 0);
        changed = take_best_first(&outliner);
        rebuild(&outliner);
        arena_free(outliner.scratch);
    }
}
