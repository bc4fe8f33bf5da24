/* The frame. From S upward it holds the arguments of calls, the homes of variables with the most
 * used first, the slots with the smallest first, saved registers, the return address and the
 * function's own arguments. S does not move between the prologue and the epilogue, but in a frame
 * that is shared with assembly: see shared_frame.c. */
#include "cg6809/finish/finish.h"

#include <assert.h>
#include <stdlib.h>

#include "cg6809/describe/track.h"
#include "cg6809/low/prepare.h"
#include "compiler/ir/clone.h"
#include "support/number.h"

/* PSHS puts these below Y and U, so they can stand for the top of the frame. */
enum { CELLS_PUSHED_LAST = CELLS_D | CELLS_X };

typedef struct {
    LowFunction *low;
    Signature *signature;
    Routine *routine;
    DirectRange *direct;
    int size;       /* below the saved registers */
    CacheSet saved; /* by the prologue */
    bool saves_w;   /* likewise, above those */
} Frame;

typedef struct {
    Area *area;
    int number;
} Item;
typedef VECTOR(Item) Items;

static void count_uses(const Routine *routine)
{
    EACH(r, &routine->runs) {
        const Run *run = routine->runs.items[r];
        EACH(i, &run->code)
            if (run->code.items[i].operand.form == FORM_FRAME)
                run->code.items[i].operand.area->uses += 1 + run->frequency;
    }
}

static double density(const Area *area)
{
    return area->uses / (area->size + 1);
}

static int by_density(const void *a, const void *b)
{
    const Item *p = a, *q = b;
    return heavier_first(density(p->area), p->number, density(q->area), q->number);
}

static void sort_items(Items *items)
{
    if (items->count)
        qsort(items->items, (size_t)items->count, sizeof(Item), by_density);
}

/* The lowest offset from `start` that no placed neighbour of the same kind has. */
static int free_offset(const Frame *frame, const IntVector *neighbours, Bitset placed,
                       const Area *area, int start)
{
    for (bool moved = true; moved;) {
        moved = false;
        EACH(i, neighbours) {
            const Area *other = frame->low->variables.items[neighbours->items[i]].home;
            if (bitset_has(placed, neighbours->items[i]) && other->kind == area->kind &&
                other->offset < start + area->size && start < other->offset + other->size) {
                start = other->offset + other->size;
                moved = true;
            }
        }
    }
    return start;
}

/* Variables that are never live together share a place, unless longjmp may come back to one. */
static void place_homes(Frame *frame)
{
    LowFunction *low = frame->low;
    Items homes = {0};
    Bitset among = bitset_new(low->arena, low->variables.count);
    Bitset placed = bitset_new(low->arena, low->variables.count);
    EACH(v, &low->variables) {
        Area *home = low->variables.items[v].home;
        if (home->uses > 0 && home->kind != AREA_INCOMING) {
            PUSH(low->arena, &homes, (Item){home, v});
            bitset_add(among, v);
        }
    }
    sort_items(&homes);
    const IntVector *neighbours = find_interference(low, among, COPIES_CLASH);
    EACH(i, &homes) {
        Area *home = homes.items[i].area;
        const IntVector *others = &neighbours[homes.items[i].number];
        if (home->kind == AREA_DIRECT)
            home->offset = free_offset(frame, others, placed, home, home->offset);
        if (home->kind == AREA_DIRECT && home->offset + home->size <= frame->direct->size) {
            frame->direct->used = larger(frame->direct->used, home->offset + home->size);
        } else {
            home->kind = AREA_HOME;
            home->offset = frame->size;
            if (!low->function->calls_setjmp)
                home->offset = free_offset(frame, others, placed, home, low->outgoing.size);
            frame->size = larger(frame->size, home->offset + home->size);
        }
        bitset_add(placed, homes.items[i].number);
    }
}

static void place_slots(Frame *frame)
{
    const Function *function = frame->low->function;
    Items slots = {0};
    EACH(i, &function->slots)
        if (!function->slots.items[i]->place)
            PUSH(frame->low->arena, &slots,
                 (Item){&frame->low->slots[function->slots.items[i]->id], i});
    sort_items(&slots);
    EACH(i, &slots) {
        slots.items[i].area->offset = frame->size;
        frame->size += slots.items[i].area->size;
    }
}

static void resolve(const Frame *frame, Operand *operand)
{
    const Area *area = operand->area;
    operand->area = NULL;
    operand->offset = (int16_t)(operand->offset + area->offset);
    if (area->kind == AREA_DIRECT) {
        operand->form = FORM_DIRECT;
        operand->symbol = frame->direct->label;
        return;
    }
    if (area->kind == AREA_INCOMING)
        operand->offset =
            (int16_t)(operand->offset + frame->routine->stack_bytes + RETURN_ADDRESS_BYTES);
    operand->form = FORM_INDEXED;
    operand->base = REG_S;
}

static void add(const Frame *frame, CodeVector *code, Mnemonic mnemonic, Operand operand)
{
    PUSH(frame->routine->arena, code, (Code){.mnemonic = mnemonic, .operand = operand});
}

static Operand list(int cells)
{
    return (Operand){.form = FORM_LIST, .offset = (int16_t)cells};
}

/* Registers from `spare` that, pushed or pulled along with the saved ones, take just the frame's
 * bytes. That is shorter and faster than LEAS. */
static CacheSet padding(const Frame *frame, CacheSet spare)
{
    static const CacheSet fillers[] = {CELLS_X, 1 << CELL_B, 1 << CELL_A};
    if (frame->saved & CELLS_PUSHED_LAST)
        return 0;
    CacheSet cells = 0;
    for (int i = 0; i < COUNT_OF(fillers); i++)
        if ((spare & fillers[i]) == fillers[i] &&
            __builtin_popcount(cells | fillers[i]) <= frame->size)
            cells |= fillers[i];
    return __builtin_popcount(cells) == frame->size ? cells : 0;
}

/* The cells that one PSHS would put below all the saved ones. */
static CacheSet pushed_below_saved(const Frame *frame)
{
    if (!frame->saved)
        return CELLS_ALL;
    return frame->saved & CELLS_PUSHED_LAST ? 0 : CELLS_PUSHED_LAST;
}

/* If the code starts by storing a register at the top of the frame, a push can do that, unless the
 * branch or the caller goes by the store's flags. */
static CacheSet take_first_store(const Frame *frame, Run *entry)
{
    if (frame->signature->tests_result && entry->exit == EXIT_NONE)
        return 0;
    bool gives_flags = entry->exit == EXIT_BRANCH;
    for (int i = 1; i < entry->code.count; i++)
        gives_flags &= keeps_flags(entry->code.items[i].mnemonic);
    for (CpuRegister reg = 0; reg < VALUE_REGISTERS && entry->code.count && !gives_flags; reg++) {
        const CpuRegisterInfo *info = &register_info[reg];
        Code store = {register_mnemonics[reg].store, indexed(REG_S, frame->size - info->size),
                      .where = NOWHERE};
        if (code_equal(entry->code.items, &store) && info->cells & pushed_below_saved(frame)) {
            REMOVE_AT(&entry->code, 0);
            return info->cells;
        }
    }
    return 0;
}

/* Pushes a register, and exchanges it with the return address by way of another, which is kept. */
static void slip_under_return_address(const Frame *frame, CodeVector *code, CpuRegister reg)
{
    CpuRegister carrier = reg == REG_D ? REG_X : REG_D;
    if (carrier == REG_D) {
        add(frame, code, M_PSHS, list(cells_of(reg) | CELLS_D));
    } else {
        add(frame, code, M_PSHS, list(cells_of(reg)));
        add(frame, code, M_PSHS, list(cells_of(carrier)));
    }
    add(frame, code, register_mnemonics[carrier].load, indexed(REG_S, 4));
    add(frame, code, register_mnemonics[reg].store, indexed(REG_S, 4));
    add(frame, code, register_mnemonics[carrier].store, indexed(REG_S, 2));
    add(frame, code, M_PULS, list(cells_of(carrier)));
}

static void add_prologue(const Frame *frame, Run *entry)
{
    CodeVector code = {0};
    for (int i = frame->signature->unnamed_count - 1; i >= 0; i--)
        slip_under_return_address(frame, &code, frame->signature->unnamed[i]);
    if (frame->saves_w)
        add(frame, &code, M_PSHSW, (Operand){0});
    CacheSet filler = take_first_store(frame, entry);
    if (!filler && frame->saved)
        filler = padding(frame, CELLS_PUSHED_LAST);
    if (frame->saved | filler)
        add(frame, &code, M_PSHS, list(frame->saved | filler));
    if (frame->size > __builtin_popcount(filler))
        add(frame, &code, M_LEAS, indexed(REG_S, __builtin_popcount(filler) - frame->size));
    EACH(i, &code)
        code.items[i].where = frame->routine->symbol->where;
    EACH(i, &entry->code)
        PUSH(frame->routine->arena, &code, entry->code.items[i]);
    entry->code = code;
}

/* The cells that the caller needs as they are when the function returns. Under a convention that
 * cedes registers, a block may hand back any. */
static CacheSet cells_handed_back(const Frame *frame)
{
    if (frame->signature->convention->ceded && has_assembly(frame->low->function))
        return CELLS_ALL;
    return frame->signature->result.cells | frame->signature->convention->preserved;
}

/* Moves the return address up over the words that the prologue slipped in, by way of X. */
static void drop_slipped_words(const Frame *frame, CodeVector *code)
{
    bool keeps_x = cells_handed_back(frame) & CELLS_X;
    int return_address = 0, slipped = slipped_bytes(frame->signature);
    if (keeps_x) {
        add(frame, code, M_PSHS, list(CELLS_X));
        return_address += register_size(REG_X);
    }
    add(frame, code, M_LDX, indexed(REG_S, return_address));
    add(frame, code, M_STX, indexed(REG_S, return_address + slipped));
    if (keeps_x)
        add(frame, code, M_PULS, list(CELLS_X));
    add(frame, code, M_LEAS, indexed(REG_S, slipped));
}

/* The entry run only leads to the body, which joins it unless a loop leads there too. */
static void join_entry(const Routine *routine)
{
    Run *entry = routine->runs.items[0], *body = entry->targets.items[0];
    assert(entry->exit == EXIT_JUMP && routine->runs.items[body->id] == body);
    EACH(r, &routine->runs)
        EACH(t, &routine->runs.items[r]->targets)
            if (r > 0 && routine->runs.items[r]->targets.items[t] == body)
                return;
    if (entry->code.count == 0) {
        routine->runs.items[0] = body;
        routine->runs.items[body->id] = entry;
    }
}

static void add_epilogue(const Frame *frame, Run *run, CacheSet *clobbers)
{
    const Function *function = frame->low->function;
    bool is_handler = function->kind == FUNCTION_IRQ || function->kind == FUNCTION_FIRQ;
    bool is_plain = !is_handler && !slipped_bytes(frame->signature);
    CodeVector *code = &run->code;
    int first = code->count;
    run->exit = EXIT_NONE;
    bool pads = is_plain && (frame->saved || frame->low->level == LEVEL_SIZE);
    CacheSet filler = 0;
    if (pads)
        filler = padding(frame, (CacheSet)~cells_handed_back(frame));
    CacheSet pulled = frame->saved | filler;
    *clobbers |= filler;
    if (frame->size && !filler)
        add(frame, code, M_LEAS, indexed(REG_S, frame->size));
    if (pulled && is_plain)
        add(frame, code, M_PULS, list(pulled | LIST_PC));
    else if (pulled)
        add(frame, code, M_PULS, list(pulled));
    if (frame->saves_w)
        add(frame, code, M_PULSW, (Operand){0});
    if (slipped_bytes(frame->signature)) {
        drop_slipped_words(frame, code);
        *clobbers |= (CellSet)~frame->signature->convention->preserved;
    }
    if (!pulled || !is_plain)
        add(frame, code, is_handler ? M_RTI : M_RTS, (Operand){0});
    for (int i = first; i < code->count; i++) {
        code->items[i].where = run->where;
        code->items[i].sight =
            i == first ? run->sight : sight_blurred(frame->routine->arena, run->sight);
    }
}

/* An IRQ has stacked everything already, and a FIRQ nothing. But assembly that has been ceded
 * registers may make a FIRQ's handler of an IRQ's, by saving only those that a call changes. */
static CacheSet cells_to_save(const LowFunction *low, CacheSet written)
{
    const CallingConvention *convention = low->signature->convention;
    CacheSet ceded = convention->ceded & low->reserved;
    if (low->function->kind == FUNCTION_FIRQ)
        return written & CELLS_ALL;
    if (low->function->kind == FUNCTION_PLAIN || (low->function->kind == FUNCTION_IRQ && ceded))
        return written & convention->preserved & ~ceded;
    return 0;
}

/* An IRQ stacks W only in native mode. */
static bool must_save_w(const LowFunction *low, CacheSet written)
{
    FunctionKind kind = low->function->kind;
    return (kind == FUNCTION_IRQ || kind == FUNCTION_FIRQ) && written & CELLS_W & ~low->reserved;
}

void lay_out_frame(LowFunction *low, Routine *routine, CacheSet written, DirectRange *direct)
{
    Frame frame = {.low = low,
                   .signature = low->signature,
                   .routine = routine,
                   .direct = direct,
                   .size = low->outgoing.size,
                   .saved = cells_to_save(low, written),
                   .saves_w = must_save_w(low, written)};
    assert(low->function->kind == FUNCTION_FIRQ || !(frame.saved & low->signature->result.cells));
    count_uses(routine);
    place_homes(&frame);
    place_slots(&frame);
    if (function_shares_frame(low->function)) {
        give_sights(low, routine, direct->label);
        join_entry(routine);
        finish_shared_frame(low, routine, frame.size);
        low->signature->clobbers = low->function->has_frame_pointer ? written & ~CELLS_U : written;
        return;
    }
    routine->stack_bytes = frame.size + __builtin_popcount(frame.saved) + 2 * frame.saves_w;
    routine->slipped_bytes = slipped_bytes(low->signature);
    give_sights(low, routine, direct->label);

    CacheSet clobbers = written & ~frame.saved;
    EACH(r, &routine->runs) {
        Run *run = routine->runs.items[r];
        EACH(i, &run->code)
            if (run->code.items[i].operand.form == FORM_FRAME)
                resolve(&frame, &run->code.items[i].operand);
        if (run->exit == EXIT_RETURN)
            add_epilogue(&frame, run, &clobbers);
    }
    join_entry(routine);
    add_prologue(&frame, routine->runs.items[0]);
    low->signature->clobbers = clobbers;
}
