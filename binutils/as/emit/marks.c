/* Tells the linker how code uses the stack: what it pushes, and where it calls, jumps or runs on.
 * The marks are relocations that change no byte, so they are kept and dropped with their code. */
#include <assert.h>

#include "binutils/as/emit/emit.h"

static Quantity number(int value)
{
    return (Quantity){.is_known = true, .number = value};
}

void as_mark_function(Assembler *as, const AsFunction *function)
{
    assert(function->end.section == function->start.section);
    ObjectSymbol *output = function->symbol->output;
    if (!output || function->end.index == function->start.index)
        return;
    output->is_function = true;
    output->size = as_offset_of(function->end) - as_offset_of(function->start);
    if (!function->frame)
        return;
    Quantity frame = as_evaluate(as, function->frame);
    const SectionItem *first = function->start.section->items.items[function->start.index];
    if (frame.term_count || frame.number < 0 || frame.number >= ADDRESS_SPACE)
        as_error(as, function->frame->place, "the frame must be a number between 0 and 65535");
    else if (frame.number)
        as_relocate(as, first, 0, RELOCATE_FRAME, frame);
}

static bool stays_in_function(const Assembler *as, const SectionItem *item, Quantity target)
{
    const AsFunction *function = item->function;
    if (!function)
        return false;
    Quantity distance = as_distance(as, function->start, target);
    return is_constant(distance) && distance.number >= 0 &&
           distance.number < as_offset_of(function->end) - as_offset_of(function->start);
}

static PointerUse pointer_use(const InstructionForm *instruction)
{
    if (as_is_call(instruction))
        return POINTER_CALL;
    bool may_be_switch = instruction->is_indirect && instruction->index != INDEX_ABSOLUTE;
    return may_be_switch ? POINTER_JUMP_BY_TABLE : POINTER_JUMP;
}

static void mark_transfer(Assembler *as, const SectionItem *item)
{
    const InstructionForm *instruction = &item->instruction;
    if (instruction->mode == MODE_INDEXED &&
        (instruction->is_indirect || !instruction->is_pc_relative)) {
        as_relocate(as, item, 0, RELOCATE_CALL_POINTER, number(pointer_use(instruction)));
        return;
    }
    Quantity target = as_evaluate(as, item->operand);
    /* Without a mark, the operand of a JMP would pass for a pointer to the function. */
    bool holds_address = instruction->mode == MODE_EXTENDED;
    if (as_is_call(instruction))
        as_relocate(as, item, 0, RELOCATE_CALL, target);
    else if (holds_address || !stays_in_function(as, item, target))
        as_relocate(as, item, 0, RELOCATE_JUMP, target);
}

void as_mark_flow(Assembler *as, const SectionItem *item)
{
    assert(item->kind == ITEM_INSTRUCTION);
    const InstructionForm *instruction = &item->instruction;
    bool has_stated_frame = item->function && item->function->frame;
    if (!has_stated_frame && as_bytes_pushed(as, item) > 0)
        as_relocate(as, item, 0, RELOCATE_FRAME, number(as_bytes_pushed(as, item)));
    if (instruction->mnemonic == M_RTI)
        as_relocate(as, item, 0, RELOCATE_RTI, number(0));
    else if (as_jumps_by_register(instruction))
        as_relocate(as, item, 0, RELOCATE_CALL_POINTER, number(POINTER_JUMP));
    else if (as_has_target(instruction))
        mark_transfer(as, item);
}

/* A function that ends in a call is taken to know that the callee does not return. */
static bool runs_on(const SectionItem *item)
{
    return as_goes_on(item) && !(item->function && as_is_call(&item->instruction));
}

void as_mark_label(Assembler *as, const AsSymbol *symbol)
{
    Position position = symbol->position;
    if (symbol->kind != SYMBOL_LABEL || !symbol->output || !position.index)
        return;
    const SectionItem *before = position.section->items.items[position.index - 1];
    bool is_within_function = before->function && before->function->end.index != position.index;
    if (before->output && runs_on(before) && !is_within_function)
        PUSH(as->arena, &before->output->relocations,
             (Relocation){RELOCATE_JUMP, before->output_offset, symbol->output, 0});
}
