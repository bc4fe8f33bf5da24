/* Steps: additions of a number to a counter or pointer.
 *
 * Every access is put before the step of its pointer, so that `*p++` reads at offset 0 and `*--p`
 * at minus its size. Selection may then do the step within the access. */
#include "cg6809/low/prepare.h"

#include <stdlib.h>

#include "support/number.h"

/* Beyond four, offsets and one LEA take fewer cycles than a step at each access. */
enum { REACH = 96, MOST_MEMBERS = 12, MOST_FAST_STEPS = 4 };

static bool is_step(const LowFunction *low, const Instruction *instruction)
{
    return instruction->op == LOW_ADD && !instruction->gives_carry && !instruction->takes_carry &&
           is_plain_variable(low, instruction->left) && is_number(instruction->right);
}

/* The addresses that an instruction uses: its own, and those of its lazy operands. */
static int addresses_of(const LowFunction *low, Instruction *instruction, Address *addresses[5])
{
    const Byte bytes[] = {instruction->left.high, instruction->left.low, instruction->right.high,
                          instruction->right.low};
    int count = 0;
    addresses[count++] = &instruction->address;
    for (int i = 0; i < COUNT_OF(bytes); i++)
        if (is_kind(low, bytes[i], VARIABLE_LAZY) &&
            (i % 2 == 0 || bytes[i] / 2 != bytes[i - 1] / 2))
            addresses[count++] = &variable_of(low, bytes[i])->source;
    return count;
}

static bool is_read_between(const LowFunction *low, const LowBlock *block, int first, int last,
                            Byte byte)
{
    for (int i = first; i <= last; i++)
        if (instruction_read_count(low, block->instructions.items[i], byte))
            return true;
    return false;
}

static bool is_read_before(const LowFunction *low, const LowBlock *block, int index,
                           const Address *source)
{
    for (int i = index - 1; i >= 0 && i > index - REACH; i--) {
        Address *addresses[5];
        for (int a = addresses_of(low, block->instructions.items[i], addresses); a--;)
            if (addresses[a] == source)
                return true;
    }
    return false;
}

/* Has the accesses after a step use its result, so that the old value can die at the step. */
static void rebase_later(const LowFunction *low, const LowBlock *block, int index)
{
    const Instruction *step = block->instructions.items[index];
    for (int i = index + 1; i < block->instructions.count && i < index + REACH; i++) {
        Address *addresses[5];
        for (int a = addresses_of(low, block->instructions.items[i], addresses); a--;) {
            Address *address = addresses[a];
            if (same_word(address->base, step->left) && !address->index.low &&
                !is_read_before(low, block, index, address)) {
                address->base = step->result;
                address->offset = (int16_t)(address->offset - number_of(step->right));
            }
        }
    }
}

static int sink(const LowFunction *low, LowBlock *block, int index)
{
    const Instruction *step = block->instructions.items[index];
    int place = index;
    bool is_wanted = false;
    for (int i = index + 1; i < block->instructions.count - 1 && i < index + REACH; i++) {
        Instruction *later = block->instructions.items[i];
        if (later->is_phi_copy || instruction_read_count(low, later, step->result.low))
            break;
        is_wanted |= instruction_read_count(low, later, step->left.low) > 0;
        if (is_wanted && !later->gives_carry) {
            place = i;
            is_wanted = false;
        }
    }
    instruction_move(block, index, place);
    return place;
}

/* Puts the step of what a block tests last, where its flags can serve the branch. */
static void sink_tested(const LowFunction *low, LowBlock *block)
{
    const Instruction *branch = terminator_of(block);
    int last = block->instructions.count - 2;
    if (branch->op != LOW_BRANCH || branch->takes_carry)
        return;
    for (int i = last; i >= 0 && i > last - REACH; i--) {
        const Instruction *step = block->instructions.items[i];
        if (is_step(low, step) && same_word(step->result, branch->left)) {
            if (!is_read_between(low, block, i + 1, last, step->result.low))
                instruction_move(block, i, last);
            return;
        }
    }
}

void sink_steps(LowFunction *low)
{
    EACH(b, &low->blocks) {
        LowBlock *block = low->blocks.items[b];
        for (int i = block->instructions.count; i--;)
            if (is_step(low, block->instructions.items[i]))
                rebase_later(low, block, sink(low, block, i));
        sink_tested(low, block);
    }
}

static bool writes_variable(Instruction *instruction, Word variable)
{
    Word *results[MOST_WORDS];
    for (int i = instruction_results(instruction, results); i--;)
        if (same_word(*results[i], variable))
            return true;
    return false;
}

static bool mentions(const LowFunction *low, Instruction *instruction, Word variable)
{
    return instruction_read_count(low, instruction, variable.low) ||
           writes_variable(instruction, variable);
}

/* `p = p + n`, and no access has it yet. */
static bool is_own_step(const LowFunction *low, const Instruction *step)
{
    return is_step(low, step) && step->size == 2 && !step->step_bit &&
           same_word(step->result, step->left);
}

/* Whether an instruction reads a lazy operand in one access, and is the only one to read it. */
static bool reads_at_once(const LowFunction *low, const LowBlock *block, int index,
                          const Address *source)
{
    const Instruction *user = block->instructions.items[index];
    bool is_left = is_kind(low, user->left.low, VARIABLE_LAZY) &&
                   source == &variable_of(low, user->left.low)->source;
    Word word = is_left ? user->left : user->right;
    if (!is_kind(low, word.low, VARIABLE_LAZY) || source != &variable_of(low, word.low)->source)
        return false;
    return (is_whole(word) || variable_of(low, word.low)->size == 1) &&
           !is_read_before(low, block, index, source);
}

/* The one access by which an instruction uses a pointer, or NULL. */
static Address *sole_access(const LowFunction *low, const LowBlock *block, int index, Word pointer)
{
    Instruction *instruction = block->instructions.items[index];
    if (instruction_read_count(low, instruction, pointer.low) != 2 || instruction->gives_carry ||
        writes_variable(instruction, pointer))
        return NULL;
    Address *addresses[5];
    for (int a = addresses_of(low, instruction, addresses); a--;) {
        Address *address = addresses[a];
        if (!same_word(address->base, pointer) || address->index.low || address->symbol)
            continue;
        bool is_own = a == 0;
        return is_own || reads_at_once(low, block, index, address) ? address : NULL;
    }
    return NULL;
}

/* An access before a step. Those that do not do a part of the step only get a new offset. */
typedef struct {
    int index;
    Address *address;
    int done; /* of the step, by the accesses before this one */
    bool steps;
} StepAccess;

/* Finds the accesses before a step that cover, in order, just the bytes that it steps over. */
static int find_covering(const LowFunction *low, const LowBlock *block, int index,
                         StepAccess *members)
{
    const Instruction *step = block->instructions.items[index];
    int left = (int16_t)number_of(step->right), count = 0, steps = 0;
    for (int i = index - 1; i >= 0 && i > index - REACH && left && count < MOST_MEMBERS; i--) {
        if (!mentions(low, block->instructions.items[i], step->left))
            continue;
        Address *address = sole_access(low, block, i, step->left);
        if (!address)
            return 0;
        int size = address->size;
        int rest = left > 0 ? left - size : left + size;
        bool fits = size <= abs(left) && address->offset == smaller(left, rest);
        if (fits)
            left = rest;
        steps += fits;
        members[count++] = (StepAccess){i, address, left, fits};
    }
    if (left || (level_in(low, block, GAIN_SLIGHT) != LEVEL_SIZE && steps > MOST_FAST_STEPS))
        return 0;
    return count;
}

/* Replaces a step by one after each access that covers a part of it. */
static void spread(const LowFunction *low, LowBlock *block, int index, StepAccess *members,
                   int count)
{
    Instruction whole = *block->instructions.items[index];
    bool is_down = (int16_t)number_of(whole.right) < 0;
    REMOVE_AT(&block->instructions, index);
    for (int i = 0; i < count; i++) {
        Address *address = members[i].address;
        address->offset -= members[i].done;
        if (!members[i].steps)
            continue;
        int place = members[i].index + 1, taken = block->instructions.items[place]->step_bit;
        Instruction *step = NEW(low->arena, Instruction);
        *step = whole;
        whole.names = NULL; /* only the last step gives the value of the whole */
        step->dying = step->unused = (ByteVector){0};
        step->right = constant_word(2, (uint64_t)(is_down ? -address->size : address->size));
        step->step_bit = address->step_bit = (uint8_t)larger(1, 2 * taken);
        PUSH(low->arena, &block->instructions, step);
        instruction_move(block, block->instructions.count - 1, place);
    }
}

/* Nothing can follow a branch, so a step that its operand covers is left to the branch itself. */
static void step_in_branch(const LowFunction *low, LowBlock *block)
{
    Instruction *branch = terminator_of(block);
    int last = block->instructions.count - 1, index = last - 1;
    if (branch->op != LOW_BRANCH || branch->takes_carry ||
        !is_kind(low, branch->right.low, VARIABLE_LAZY))
        return;
    Word pointer = variable_of(low, branch->right.low)->source.base;
    if (!is_plain_variable(low, pointer))
        return;
    Address *address = sole_access(low, block, last, pointer);
    if (!address || address->offset != -address->size)
        return;
    while (index >= 0 && !mentions(low, block->instructions.items[index], pointer))
        index--;
    if (index < 0)
        return;
    const Instruction *step = block->instructions.items[index];
    if (!is_own_step(low, step) || !is_the_number(step->right, address->size))
        return;
    REMOVE_AT(&block->instructions, index);
    address->offset = 0;
    address->step_bit = branch->step_bit = 1;
}

void pair_steps(LowFunction *low)
{
    EACH(b, &low->blocks) {
        LowBlock *block = low->blocks.items[b];
        EACH(i, &block->instructions) {
            if (!is_own_step(low, block->instructions.items[i]))
                continue;
            StepAccess members[MOST_MEMBERS];
            int count = find_covering(low, block, i, members);
            if (count)
                spread(low, block, i, members, count);
        }
        step_in_branch(low, block);
    }
}
