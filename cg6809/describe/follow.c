/* Follows names through a routine's code, and gives each instruction its sight.
 *
 * A state is the name in each place: the cells, then each byte that is part of some home. */
#include <string.h>

#include "cg6809/describe/effects.h"
#include "cg6809/describe/locate.h"

enum { NO_PLACE = -1 };

typedef struct {
    const Tracker *tracker;
    Routine *routine;
    const Symbol *direct_page;
    Locator locator;
    VECTOR(ByteSource) places;
    Map numbers;     /* of places, by their kind and offset */
    Byte **arriving; /* by Run.id: what is so on every way in that has been followed, or NULL */
    Byte *state;
    bool gives_sights, has_arrivals;
    struct {
        const SourcePoint *point;
        Byte *state;
        const Sight *sight;
    } last;
} Follower;

static size_t state_size(const Follower *follower)
{
    return sizeof(Byte) * (size_t)follower->places.count;
}

/* A home that no instruction uses has been given no place. */
static ByteSource source_in(const Follower *follower, const Area *area, int offset)
{
    bool is_home = area->kind == AREA_HOME || area->kind == AREA_DIRECT;
    if (!follower->locator.has_frame || (is_home ? area->uses == 0 : area->kind != AREA_INCOMING))
        return (ByteSource){0};
    if (area->kind == AREA_DIRECT)
        return (ByteSource){SOURCE_MEMORY, area->offset + offset, follower->direct_page};
    return (ByteSource){SOURCE_FRAME, frame_offset(follower->routine, area) + offset, NULL};
}

static int place_in(const Follower *follower, const Area *area, int offset)
{
    if (!area)
        return offset;
    ByteSource source = source_in(follower, area, offset);
    const int key[] = {source.kind, source.at};
    const int *number = map_get_bytes(&follower->numbers, key, sizeof key);
    return number ? *number : NO_PLACE;
}

static void add_places(Follower *follower, const Area *area, int size)
{
    Arena *arena = follower->tracker->low->arena;
    for (int offset = 0; offset < size; offset++) {
        ByteSource source = source_in(follower, area, offset);
        const int key[] = {source.kind, source.at};
        if (source.kind == SOURCE_NONE || place_in(follower, area, offset) != NO_PLACE)
            continue;
        map_put_bytes(arena, &follower->numbers, key, sizeof key,
                      arena_copy(arena, &follower->places.count, sizeof(int)));
        PUSH(arena, &follower->places, source);
    }
}

static void find_places(Follower *follower)
{
    const LowFunction *low = follower->tracker->low;
    for (int cell = 0; cell < CACHE_CELLS; cell++)
        PUSH(low->arena, &follower->places, (ByteSource){SOURCE_CELL, cell, NULL});
    EACH(v, &low->variables)
        add_places(follower, low->variables.items[v].home, low->variables.items[v].size);
    add_places(follower, &low->incoming, low->signature->arguments.stack_bytes);
}

static void learn(const Follower *follower, const Holders *holders)
{
    EACH(i, holders) {
        int place = place_in(follower, holders->items[i].area, holders->items[i].offset);
        if (place != NO_PLACE)
            follower->state[place] = holders->items[i].name;
    }
}

static void forget_cells(const Follower *follower, CacheSet cells)
{
    for (int cell = 0; cell < CACHE_CELLS; cell++)
        if (cells >> cell & 1)
            follower->state[cell] = NO_BYTE;
}

static bool is_held(const Follower *follower, const Holders *holders, int place)
{
    EACH(i, holders)
        if (holders->items[i].name == follower->state[place] &&
            place_in(follower, holders->items[i].area, holders->items[i].offset) == place)
            return true;
    return false;
}

/* A callee may use all of the direct page but the homes of what outlives the call. */
static void forget_direct_page(const Follower *follower, const TrackedStep *call)
{
    EACH(place, &follower->places)
        if (follower->places.items[place].kind == SOURCE_MEMORY && follower->state[place] &&
            !is_held(follower, &call->after, place))
            follower->state[place] = NO_BYTE;
}

static void pass_pair(const Follower *follower, const Code *code, const Byte *before)
{
    const CpuRegisterInfo *from = &register_info[code->operand.base];
    const CpuRegisterInfo *to = &register_info[code->operand.other];
    for (int i = 0; from->cells && to->cells && from->size == to->size && i < to->size; i++) {
        follower->state[to->first_cell + i] = before[from->first_cell + i];
        if (code->mnemonic == M_EXG)
            follower->state[from->first_cell + i] = before[to->first_cell + i];
    }
}

static void pass_access(const Follower *follower, const Code *code)
{
    CpuRegister loaded = register_loaded_by(code), stored = register_stored_by(code);
    int size = loaded == REG_NONE ? bytes_written_by(code) : register_size(loaded);
    for (int i = 0; i < size; i++) {
        int place = place_in(follower, code->operand.area, code->operand.offset + i);
        if (place == NO_PLACE)
            continue;
        if (loaded != REG_NONE)
            follower->state[register_info[loaded].first_cell + i] = follower->state[place];
        else if (stored != REG_NONE)
            follower->state[place] = follower->state[register_info[stored].first_cell + i];
        else
            follower->state[place] = NO_BYTE;
    }
}

static void pass_code(const Follower *follower, const Code *code)
{
    Byte before[CACHE_CELLS];
    memcpy(before, follower->state, sizeof before);
    forget_cells(follower, cells_changed_by(code));
    if (code->mnemonic == M_TFR || code->mnemonic == M_EXG)
        pass_pair(follower, code, before);
    else if (code->operand.form == FORM_FRAME && !code->operand.is_indirect)
        pass_access(follower, code);
}

/* Whether a tail call might lead back to the function, in the same frame. */
static bool may_come_round(const LowFunction *low, const Routine *routine)
{
    bool has_call = false;
    EACH(b, &low->blocks)
        EACH(i, &low->blocks.items[b]->instructions)
            has_call |= low->blocks.items[b]->instructions.items[i]->op == LOW_CALL ||
                        low->blocks.items[b]->instructions.items[i]->op == LOW_ASM;
    return has_call && !routine->stack_bytes && !low->signature->is_free;
}

/* Where nothing else has them, the debugger remembers the registers that a call gave. */
static void set_arrivals(const Follower *follower)
{
    const Tracker *tracker = follower->tracker;
    EACH(i, &tracker->arrived) {
        CpuRegister reg = tracker->low->signature->arguments.pieces.items[i].reg;
        Word name = tracker->arrived.items[i];
        if (reg == REG_NONE || !follower->has_arrivals)
            continue;
        int cell = register_info[reg].first_cell;
        if (name.high)
            follower->locator.sources[name.high] = (ByteSource){SOURCE_ARRIVAL, cell, NULL};
        cell += register_size(reg) - 1;
        follower->locator.sources[name.low] = (ByteSource){SOURCE_ARRIVAL, cell, NULL};
    }
}

/* Memory comes later among the places, and wins, since it keeps a name for longer. */
static const Sight *look(Follower *follower, const SourcePoint *point)
{
    if (point == follower->last.point &&
        memcmp(follower->state, follower->last.state, state_size(follower)) == 0)
        return follower->last.sight;
    Sight *sight = NEW(follower->routine->arena, Sight);
    sight->scope = point->scope;
    set_arrivals(follower);
    EACH(place, &follower->places)
        if (follower->state[place])
            follower->locator.sources[follower->state[place]] = follower->places.items[place];
    locate_point(&follower->locator, point, sight);
    EACH(place, &follower->places)
        follower->locator.sources[follower->state[place]] = (ByteSource){0};
    follower->last.point = point;
    memcpy(follower->last.state, follower->state, state_size(follower));
    return follower->last.sight = sight;
}

static Sight *sight_at(Follower *follower, const TrackedStep *step)
{
    const Instruction *instruction = step->instruction;
    const SourcePoint *point = instruction->where.point;
    if (!follower->gives_sights || !point)
        return NULL;
    Sight *sight = arena_copy(follower->routine->arena, look(follower, point), sizeof *sight);
    sight->is_statement =
        !point->is_moved && !instruction->is_moved && !instruction->starts_phi && !step->is_edge;
    sight->is_fixed = instruction_has_effect(instruction);
    return sight;
}

static void follow_code(Follower *follower, const TrackedStep *step, Code *code)
{
    if (code->operand.form == FORM_ASSEMBLY)
        forget_direct_page(follower, step);
    if (code->operand.form == FORM_ASSEMBLY || isa_is_tfm(code->mnemonic)) /* it may stop midway */
        forget_cells(follower, cells_changed_by(code));
    Sight *sight = sight_at(follower, step);
    code->sight = sight;
    if (code->mnemonic == M_JSR) {
        forget_direct_page(follower, step);
        if (sight)
            sight->during = sight_at(follower, step);
        forget_cells(follower, step->instruction->transfer->clobbers);
    }
    pass_code(follower, code);
}

static void follow_run(Follower *follower, Run *run)
{
    const TrackedRun *tracked = &follower->tracker->runs.items[run->id];
    memcpy(follower->state, follower->arriving[run->id], state_size(follower));
    learn(follower, &tracked->at_start);
    int done = 0;
    EACH(i, &tracked->steps) {
        const TrackedStep *step = &tracked->steps.items[i];
        while (done < step->end)
            follow_code(follower, step, &run->code.items[done++]);
        learn(follower, &step->after);
    }
    assert(done == run->code.count);
    run->sight = sight_at(follower, &LAST(&tracked->steps));
}

/* Returns whether that has changed what is known of the run. */
static bool arrive(const Follower *follower, const Run *run)
{
    Byte **arriving = &follower->arriving[run->id];
    bool changed = !*arriving;
    if (!*arriving)
        *arriving =
            arena_copy(follower->tracker->low->arena, follower->state, state_size(follower));
    EACH(place, &follower->places)
        if ((*arriving)[place] && (*arriving)[place] != follower->state[place]) {
            (*arriving)[place] = NO_BYTE;
            changed = true;
        }
    return changed;
}

static bool follow_runs(Follower *follower)
{
    bool changed = false;
    EACH(r, &follower->routine->runs) {
        Run *run = follower->routine->runs.items[r];
        if (!follower->arriving[run->id])
            continue;
        follow_run(follower, run);
        EACH(t, &run->targets)
            changed |= arrive(follower, run->targets.items[t]);
    }
    return changed;
}

void give_sights(const LowFunction *low, Routine *routine, const Symbol *direct_page)
{
    if (!low->tracker)
        return;
    Follower follower = {
        low->tracker, routine, direct_page,
        .locator = {low, routine, NEW_ARRAY(low->arena, ByteSource, byte_count(low)),
                    .has_frame = !has_fixed_slots(low->function, low->program_level),
                    .text = buffer_new(low->arena)}};
    follower.has_arrivals = !may_come_round(low, routine);
    find_places(&follower);
    follower.arriving = NEW_ARRAY(low->arena, Byte *, routine->run_count);
    follower.state = arena_allocate(low->arena, state_size(&follower));
    follower.last.state = arena_allocate(low->arena, state_size(&follower));
    arrive(&follower, routine->runs.items[0]);
    while (follow_runs(&follower))
        continue;
    follower.gives_sights = true;
    follow_runs(&follower);
}
