/* The frame of a function whose assembly counts on CMOC's. U points at the caller's U, with the
 * return address and the arguments above it, and the slots that have places just below.
 *
 * Assembly may push in one block and pull in another. So what C finds from S is taken off the stack
 * before each block, and made anew below whatever that has pushed. This is the room for the
 * arguments of calls; and in a pinned function, all else that has no place. */
#include "cg6809/finish/finish.h"

#include <assert.h>

#include "cg6809/describe/sight.h"
#include "support/number.h"

typedef struct {
    const Function *function;
    Routine *routine;
    int lifted; /* the bytes that are found from S */
    CodeVector code;
    Location where;
    const Sight *sight;
} SharedFrame;

static void add(SharedFrame *frame, Mnemonic mnemonic, Operand operand)
{
    PUSH(frame->routine->arena, &frame->code,
         (Code){mnemonic, operand, frame->where, frame->sight});
}

/* Takes back a move of S that the code so far ends with, and returns its bytes. */
static int take_last_move(SharedFrame *frame)
{
    if (!frame->code.count || LAST(&frame->code).mnemonic != M_LEAS)
        return 0;
    return POP(&frame->code).operand.offset;
}

static void move_stack(SharedFrame *frame, int bytes)
{
    bytes += take_last_move(frame);
    if (bytes)
        add(frame, M_LEAS, indexed(REG_S, bytes));
}

static Operand resolved(const SharedFrame *frame, Operand operand)
{
    if (operand.form != FORM_FRAME)
        return operand;
    const Area *area = operand.area;
    assert(area->kind != AREA_DIRECT);
    int offset = area->offset + operand.offset;
    operand.area = NULL;
    operand.form = FORM_INDEXED;
    operand.base = REG_U;
    if (area->kind == AREA_INCOMING)
        offset += FIRST_ARGUMENT_PLACE;
    else if (area->offset < frame->lifted || !frame->function->has_frame_pointer)
        operand.base = REG_S;
    else
        offset -= frame->routine->frame_pointer;
    operand.offset = (int16_t)offset;
    return operand;
}

/* Neither this nor the epilogue changes D, X or the flags. */
static void add_prologue(SharedFrame *frame)
{
    frame->where = frame->routine->symbol->where;
    frame->sight = NULL;
    if (frame->function->has_frame_pointer) {
        add(frame, M_PSHS, (Operand){.form = FORM_LIST, .offset = CELLS_U});
        add(frame, M_LEAU, indexed(REG_S, 0));
    }
    move_stack(frame, -frame->routine->frame_pointer);
}

static void add_epilogue(SharedFrame *frame)
{
    bool is_plain = frame->function->kind == FUNCTION_PLAIN;
    if (frame->function->has_frame_pointer) {
        take_last_move(frame);
        add(frame, M_LEAS, indexed(REG_U, 0));
        add(frame, M_PULS,
            (Operand){.form = FORM_LIST, .offset = is_plain ? CELLS_U | LIST_PC : CELLS_U});
    } else {
        move_stack(frame, frame->lifted);
    }
    if (!is_plain)
        add(frame, M_RTI, (Operand){0});
    else if (!frame->function->has_frame_pointer)
        add(frame, M_RTS, (Operand){0});
}

static void rewrite_run(SharedFrame *frame, Run *run)
{
    frame->code = (CodeVector){0};
    if (run == frame->routine->runs.items[0])
        add_prologue(frame);
    EACH(i, &run->code) {
        const Code *code = &run->code.items[i];
        int lifted = code->operand.form == FORM_ASSEMBLY ? frame->lifted : 0;
        frame->where = code->where;
        frame->sight = sight_without_registers(frame->routine->arena, code->sight);
        move_stack(frame, lifted);
        add(frame, code->mnemonic, resolved(frame, code->operand));
        move_stack(frame, -lifted);
    }
    if (run->exit == EXIT_RETURN) {
        frame->where = run->where;
        frame->sight = sight_without_registers(frame->routine->arena, run->sight);
        add_epilogue(frame);
        run->exit = EXIT_NONE;
    }
    run->code = frame->code;
}

static void place_settled_slots(const Function *function, Routine *routine, int size)
{
    int below = 0;
    EACH(i, &function->slots)
        below = larger(below, -function->slots.items[i]->place);
    routine->frame_pointer = size + below;
    EACH(i, &function->slots) {
        const Slot *slot = function->slots.items[i];
        if (slot->place)
            routine->slots[slot->id].offset = routine->frame_pointer + slot->place;
    }
}

void finish_shared_frame(const LowFunction *low, Routine *routine, int size)
{
    const Function *function = low->function;
    assert(function->kind == FUNCTION_PLAIN || function->kind == FUNCTION_IRQ);
    assert(!slipped_bytes(low->signature));
    assert(!(low->signature->convention->preserved & ~low->reserved));
    place_settled_slots(function, routine, size);
    routine->stack_bytes = routine->frame_pointer;
    if (function->has_frame_pointer)
        routine->stack_bytes += register_size(REG_U);
    SharedFrame frame = {function, routine,
                         .lifted = function->is_pinned ? size : low->outgoing.size};
    EACH(r, &routine->runs)
        rewrite_run(&frame, routine->runs.items[r]);
}
