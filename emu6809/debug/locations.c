/* Works out DWARF's locations: where a variable is or what it holds, and which memory is stale.
 *
 * A frame that waits on a call has the registers that the call stack kept, and its memory is as it
 * is now. target/debugging.h says what the compiler promises. */
#include <dwarf.h>
#include <string.h>

#include "emu6809/cpu/operands.h"
#include "emu6809/debug/entries.h"
#include "support/number.h"
#include "support/text.h"

enum { DEEPEST_STACK = 64, STACK_BYTES = 4, LARGEST_HELD = 1024 };

typedef struct {
    const Monitor *monitor;
    int depth; /* of the call stack */
    GuestAddress pc;
    Dwarf_Attribute attribute;
    Dwarf_Op *next, *end;
    uint32_t stack[DEEPEST_STACK];
    int count;
    bool is_local; /* it has gone by the frame base */
} Evaluator;

/* One piece of a location. */
typedef struct {
    bool is_known, is_value; /* or else an address */
    uint32_t number;
    int size; /* 0 if it is the whole */
} Piece;

/* Returns false if it has no location there. */
static bool begin(Evaluator *evaluator, const Monitor *monitor, int depth, Dwarf_Die *entry)
{
    const CallStack *stack = &monitor->stack;
    *evaluator = (Evaluator){monitor, depth, .pc = monitor_pc_at_depth(monitor, depth)};
    unsigned pc = program_linked_address(monitor->program, evaluator->pc);
    pc += depth < stack->depth && !stack->calls[depth].is_interrupt;
    size_t count;
    if (!dwarf_attr(entry, DW_AT_location, &evaluator->attribute) ||
        dwarf_getlocation_addr(&evaluator->attribute, pc, &evaluator->next, &count, 1) != 1)
        return false;
    evaluator->end = evaluator->next + count;
    return true;
}

static bool push(Evaluator *evaluator, uint64_t number)
{
    if (evaluator->count == DEEPEST_STACK)
        return false;
    evaluator->stack[evaluator->count++] = (uint32_t)number;
    return true;
}

/* What the instruction that failed has added to a register, as in `,x+`. */
static int step_of(const char *instruction, int number)
{
    const char *comma = strchr(instruction, ',');
    if (!comma)
        return 0;
    int downward = (int)strspn(comma + 1, "-");
    const char *name = comma + 1 + downward;
    if (*name != *register_name(number, true))
        return 0;
    return (int)strspn(name + 1, "+") - downward;
}

/* A fault shows an instruction that has run, and so must take back what it did. */
static bool push_register(Evaluator *evaluator, int number, int64_t offset)
{
    const Monitor *monitor = evaluator->monitor;
    const Cpu *cpu = &monitor->board->cpu;
    if (evaluator->depth < monitor->stack.depth)
        return push(evaluator,
                    numbered_register(&monitor->stack.calls[evaluator->depth].registers, number) +
                        offset);
    uint16_t held = numbered_register(&cpu->registers, number);
    if (monitor->fault) {
        Disassembly instruction = monitor_disassemble(monitor, evaluator->pc);
        if (cpu->step_kind == STEP_RETURN)
            return false;
        held -= step_of(instruction.text, number);
    }
    return push(evaluator, held + offset);
}

/* The registers of the call are the function's only if the call went straight to it. */
static bool push_entry_value(Evaluator *evaluator, Dwarf_Op *operation)
{
    const GuestProgram *program = evaluator->monitor->program;
    const GuestSymbol *function = program->symbol_at[evaluator->pc];
    Dwarf_Attribute block;
    Dwarf_Op *inner;
    size_t count;
    if (!evaluator->depth || !function ||
        dwarf_getlocation_attr(&evaluator->attribute, operation, &block) ||
        dwarf_getlocation(&block, &inner, &count) || count != 1 || inner->atom < DW_OP_reg0 ||
        inner->atom >= DW_OP_reg0 + NUMBER_A)
        return false;
    const Registers *registers = &evaluator->monitor->stack.calls[evaluator->depth - 1].registers;
    return monitor_leads_to(evaluator->monitor, registers->pc, function->address) &&
           push(evaluator, numbered_register(registers, inner->atom - DW_OP_reg0));
}

static bool push_operand(Evaluator *evaluator, Dwarf_Op *operation)
{
    int atom = operation->atom;
    if (atom >= DW_OP_lit0 && atom <= DW_OP_lit31)
        return push(evaluator, atom - DW_OP_lit0);
    if (atom >= DW_OP_breg0 && atom < DW_OP_breg0 + NUMBER_A)
        return push_register(evaluator, atom - DW_OP_breg0, (int64_t)operation->number);
    if (atom == DW_OP_GNU_entry_value)
        return push_entry_value(evaluator, operation);
    if (atom == DW_OP_fbreg && evaluator->depth) {
        evaluator->is_local = true;
        return push(evaluator, (uint16_t)(evaluator->monitor->stack.calls[evaluator->depth - 1].s +
                                          operation->number));
    }
    bool is_dropped = atom == DW_OP_addr && !operation->number; /* by the linker */
    return (atom == DW_OP_addr || atom == DW_OP_constu) && !is_dropped &&
           push(evaluator, operation->number);
}

static bool combine(int atom, uint32_t *left, uint32_t right)
{
    if ((atom == DW_OP_div || atom == DW_OP_mod) && (int32_t)right <= 0)
        return false;
    switch (atom) {
    case DW_OP_plus:
        *left += right;
        break;
    case DW_OP_minus:
        *left -= right;
        break;
    case DW_OP_mul:
        *left *= right;
        break;
    case DW_OP_div:
        *left = (uint32_t)((int32_t)*left / (int32_t)right);
        break;
    case DW_OP_mod:
        *left %= right;
        break;
    case DW_OP_and:
        *left &= right;
        break;
    case DW_OP_or:
        *left |= right;
        break;
    case DW_OP_xor:
        *left ^= right;
        break;
    case DW_OP_shl:
        *left <<= right & 31;
        break;
    case DW_OP_shr:
        *left >>= right & 31;
        break;
    default:
        *left = (uint32_t)((int32_t)*left >> (right & 31));
    }
    return true;
}

static uint8_t byte_at_linked(const Monitor *monitor, uint32_t linked)
{
    const GuestOverlay *overlay = program_overlay(monitor->program, linked / ADDRESS_COUNT);
    return monitor_peek(monitor, address_in(overlay, (uint16_t)linked));
}

static bool operate(Evaluator *evaluator, Dwarf_Op *operation)
{
    static const uint8_t binary[] = {DW_OP_plus, DW_OP_minus, DW_OP_mul, DW_OP_div,
                                     DW_OP_mod,  DW_OP_and,   DW_OP_or,  DW_OP_xor,
                                     DW_OP_shl,  DW_OP_shr,   DW_OP_shra};
    int atom = operation->atom;
    if (memchr(binary, atom, sizeof binary)) {
        if (evaluator->count < 2)
            return false;
        evaluator->count--;
        return combine(atom, &evaluator->stack[evaluator->count - 1],
                       evaluator->stack[evaluator->count]);
    }
    if (atom != DW_OP_deref_size && atom != DW_OP_plus_uconst)
        return push_operand(evaluator, operation);
    if (!evaluator->count)
        return false;
    uint32_t top = evaluator->stack[--evaluator->count], loaded = 0;
    if (atom == DW_OP_plus_uconst)
        return push(evaluator, top + operation->number);
    for (uint32_t i = 0; i < operation->number && i < STACK_BYTES; i++)
        loaded = loaded << 8 | byte_at_linked(evaluator->monitor, top + i);
    return push(evaluator, loaded);
}

static Piece next_piece(Evaluator *evaluator)
{
    Piece piece = {.is_known = true};
    evaluator->count = 0;
    while (evaluator->next < evaluator->end && evaluator->next->atom != DW_OP_piece) {
        Dwarf_Op *operation = evaluator->next++;
        if (operation->atom == DW_OP_stack_value)
            piece.is_value = true;
        else if (piece.is_known)
            piece.is_known = operate(evaluator, operation);
    }
    if (evaluator->next < evaluator->end)
        piece.size = (int)lesser((evaluator->next++)->number & INT32_MAX, ADDRESS_COUNT);
    piece.is_known &= evaluator->count > 0;
    if (piece.is_known)
        piece.number = evaluator->stack[evaluator->count - 1];
    return piece;
}

static HeldBytes *held_new(Arena *arena, int size)
{
    HeldBytes *held = NEW(arena, HeldBytes);
    size = smaller(size, LARGEST_HELD);
    *held = (HeldBytes){size, NEW_ARRAY(arena, uint8_t, size), NEW_ARRAY(arena, bool, size)};
    return held;
}

/* Returns whether any is known. */
static bool gather_pieces(Evaluator *evaluator, Piece piece, HeldBytes *held)
{
    bool has_any = false;
    for (int done = 0; done < held->size; piece = next_piece(evaluator)) {
        int size = piece.size ? piece.size : held->size;
        for (int i = 0; piece.is_known && piece.is_value && size <= STACK_BYTES && i < size &&
                        done + i < held->size;
             i++) {
            held->bytes[done + i] = (uint8_t)(piece.number >> 8 * (size - 1 - i));
            has_any = held->is_known[done + i] = true;
        }
        done += size;
    }
    return has_any;
}

static bool take_constant(Dwarf_Die *entry, HeldBytes *held)
{
    Dwarf_Attribute attribute;
    Dwarf_Block block;
    if (!dwarf_attr(entry, DW_AT_const_value, &attribute) || dwarf_formblock(&attribute, &block) ||
        block.length < (Dwarf_Word)held->size)
        return false;
    for (int i = 0; i < held->size; i++) {
        held->bytes[i] = block.data[i];
        held->is_known[i] = true;
    }
    return true;
}

bool locate_variable(const FrameView *view, Dwarf_Die *entry, Datum *datum)
{
    Evaluator evaluator;
    Piece piece = {0};
    bool has_location =
        begin(&evaluator, view->monitor, frame_at(view->monitor, view->frame).depth, entry);
    if (has_location)
        piece = next_piece(&evaluator);
    if (piece.is_known && !piece.is_value && !piece.size) {
        *datum = (Datum){datum->type,
                         .in_memory = true,
                         .is_local = evaluator.is_local,
                         .address = (uint16_t)piece.number,
                         .may_be_stale = true,
                         .overlay =
                             program_overlay(view->monitor->program, piece.number / ADDRESS_COUNT)};
        return true;
    }
    HeldBytes *held = held_new(view->arena, datum->type->size);
    *datum = (Datum){datum->type, .held = held};
    return has_location ? gather_pieces(&evaluator, piece, held) : take_constant(entry, held);
}

/* A piece whose address is not known may be anywhere, unless the linker has dropped it. */
static bool is_stale_by(const Monitor *monitor, int depth, uint64_t place, AddressRange bytes)
{
    Dwarf_Die entry;
    Evaluator evaluator;
    if (!dwarf_offdie(monitor->program->dwarf, place, &entry) ||
        !begin(&evaluator, monitor, depth, &entry))
        return false;
    while (evaluator.next < evaluator.end) {
        bool is_dropped = evaluator.next->atom == DW_OP_addr && !evaluator.next->number;
        Piece piece = next_piece(&evaluator);
        int start = (uint16_t)piece.number;
        if (piece.is_known ? start < bytes.end && bytes.start < start + piece.size : !is_dropped)
            return true;
    }
    return false;
}

bool monitor_is_stale(const Monitor *monitor, AddressRange bytes)
{
    const GuestProgram *program = monitor->program;
    const CallStack *stack = &monitor->stack;
    if (program->use_at[bytes.start] == USE_FIXED)
        return false;
    EACH(index, &program->stale_entries)
        if (is_stale_by(monitor, stack->depth, program->stale_entries.items[index], bytes))
            return true;
    for (int depth = 0; depth <= stack->depth; depth++) {
        const GuestBody *body = program->body_at[monitor_pc_at_depth(monitor, depth)];
        while (body && body->outer)
            body = body->outer;
        if (body && body->stale_entry && is_stale_by(monitor, depth, body->stale_entry, bytes))
            return true;
    }
    return false;
}
