/* Comparisons, each brought to the fewest bytes that decide it, and jump tables. */
#include <assert.h>

#include "cg6809/legalize/legalizer.h"

#include "compiler/ir/edit.h"
#include "compiler/ir/points.h"

typedef struct {
    Condition condition;
    Bytes left, right;
} Comparison;

static Comparison swapped(Comparison comparison)
{
    return (Comparison){condition_swapped(comparison.condition), comparison.right, comparison.left};
}

static bool is_all(Bytes bytes, Byte byte)
{
    for (int i = 0; i < bytes.size; i++)
        if (bytes.at[i] != byte)
            return false;
    return true;
}

static bool is_known(Bytes bytes)
{
    for (int i = 0; i < bytes.size; i++)
        if (!is_constant_byte(bytes.at[i]))
            return false;
    return true;
}

/* Makes it a comparison with zero where one says the same, since flags are often there for that. */
static void prefer_zero(Comparison *comparison)
{
    static const struct {
        Condition given;
        int number;
        Condition with_zero;
    } forms[] = {
        {COND_SGT, -1, COND_SGE}, {COND_SLE, -1, COND_SLT}, {COND_SLT, 1, COND_SLE},
        {COND_SGE, 1, COND_SGT},  {COND_ULT, 1, COND_EQ},   {COND_UGE, 1, COND_NE},
        {COND_UGT, 0, COND_NE},   {COND_ULE, 0, COND_EQ},
    };
    Word right = word_at(&comparison->right, 0);
    for (int i = 0; i < COUNT_OF(forms) && comparison->right.size <= 2; i++)
        if (comparison->condition == forms[i].given && is_the_number(right, forms[i].number)) {
            comparison->condition = forms[i].with_zero;
            comparison->right = constant_bytes(comparison->right.size, 0);
            return;
        }
}

static void drop_low_bytes(Comparison *comparison, int count)
{
    int size = comparison->left.size - count;
    assert(size > 0 && comparison->right.size == comparison->left.size);
    comparison->left = slice(comparison->left, count, size);
    comparison->right = slice(comparison->right, count, size);
}

static void shorten(Comparison *comparison)
{
    Bytes *left = &comparison->left, *right = &comparison->right;
    while (left->size > 1 && left->at[left->size - 1] == right->at[left->size - 1]) {
        right->size = --left->size;
        comparison->condition = condition_unsigned(comparison->condition);
    }
    if (left->size == 2 && left->at[0] == right->at[0])
        drop_low_bytes(comparison, 1);
    /* Low words of zeros, or of ones, cannot turn the outcome. */
    bool is_less = comparison->condition == COND_SLT || comparison->condition == COND_SGE ||
                   comparison->condition == COND_ULT || comparison->condition == COND_UGE;
    while (left->size > 2 && is_all(resized(*right, 2), is_less ? BYTE_ZERO : BYTE_ONES))
        drop_low_bytes(comparison, 2);
}

/* A subtraction through the carry says "less" or "not less", but nothing of "equal". */
static Comparison subtract_low_words(Legalizer *legalizer, Comparison comparison)
{
    Condition condition = comparison.condition;
    if (condition == COND_SGT || condition == COND_SLE || condition >= COND_UGT)
        comparison = swapped(comparison);
    for (bool is_first = true; comparison.left.size > 2; is_first = false) {
        Instruction *link = compute(legalizer, LOW_SUB, word_at(&comparison.left, 0),
                                    word_at(&comparison.right, 0));
        link->takes_carry = !is_first;
        link->gives_carry = true;
        drop_low_bytes(&comparison, 2);
    }
    comparison.left = resized(comparison.left, 2); /* an odd size is left only if unsigned */
    comparison.right = resized(comparison.right, 2);
    return comparison;
}

static bool legalize_test(Legalizer *legalizer, const Value *branch)
{
    const Value *masked = operand(branch, 0);
    if (branch->condition > COND_NE || !is_const(operand(branch, 1), 0) || masked->op != OP_AND ||
        !has_one_use(masked) || masked->block != branch->block)
        return false;
    Bytes left = bytes_of(legalizer, operand(masked, 0));
    Bytes right = bytes_of(legalizer, operand(masked, 1));
    int index = -1;
    for (int i = 0; i < left.size; i++) {
        if (left.at[i] == BYTE_ZERO || right.at[i] == BYTE_ZERO)
            continue;
        if (index >= 0)
            return false;
        index = i;
    }
    if (index < 0)
        return false;
    Instruction *test = append(legalizer, LOW_TEST, 1);
    test->left = single(left.at[index]);
    test->right = single(right.at[index]);
    test->condition = branch->condition;
    if (right.at[index] == constant_byte(0x80)) { /* the sign needs no mask */
        test->op = LOW_BRANCH;
        test->right = single(BYTE_ZERO);
        test->condition = branch->condition == COND_EQ ? COND_SGE : COND_SLT;
    }
    return true;
}

/* The address of a local array's end is worked out once, not on each trip of a loop. */
static Bytes compared_bytes(Legalizer *legalizer, const Value *value)
{
    LowBlock *block = legalizer->block, *first = legalizer->low->blocks.items[1];
    if (value->op != OP_FRAME || !block->loop)
        return bytes_of(legalizer, value);
    legalizer->block = first;
    Bytes bytes = bytes_of(legalizer, value);
    int added = first->instructions.count - 1, place = added - 1;
    while (first->instructions.items[place]->takes_carry) /* not into the terminator's chain */
        place--;
    Location *where = &first->instructions.items[added]->where;
    where->point = point_moved(legalizer->low->arena, where->point,
                               first->instructions.items[place]->where.point);
    instruction_move(first, added, place);
    legalizer->block = block;
    return bytes;
}

void legalize_branch(Legalizer *legalizer, const Value *branch)
{
    if (legalize_carry_test(legalizer, branch) || legalize_test(legalizer, branch))
        return;
    Comparison comparison = {.condition = branch->condition};
    comparison.left = compared_bytes(legalizer, operand(branch, 0));
    comparison.right = compared_bytes(legalizer, operand(branch, 1));
    if (is_known(comparison.left))
        comparison = swapped(comparison);
    shorten(&comparison);
    prefer_zero(&comparison);

    bool is_wide = comparison.left.size > 2;
    if (is_wide)
        comparison = subtract_low_words(legalizer, comparison);
    Word left = word_at(&comparison.left, 0), right = word_at(&comparison.right, 0);
    if (!is_wide && is_mixed(right) && (is_mixed(left) || is_immediate(legalizer->low, left)))
        right = unmixed(legalizer, right);
    Instruction *instruction = append(legalizer, LOW_BRANCH, word_size(left));
    instruction->condition = comparison.condition;
    instruction->left = left;
    instruction->right = right;
    instruction->takes_carry = is_wide;
}

void legalize_table(Legalizer *legalizer, const Value *value)
{
    LowFunction *low = legalizer->low;
    JumpTable *table = NEW(low->arena, JumpTable);
    table->label = module_local_symbol(low->function->module, ".Ltable");
    EACH(i, &value->cases) {
        while ((uint64_t)table->entries.count < value->cases.items[i].number)
            PUSH(low->arena, &table->entries, 0);
        PUSH(low->arena, &table->entries, value->cases.items[i].successor);
    }
    assert(operand(value, 0)->type == IR_I8);
    /* Twice the selector may fit in a byte, and even in the signed one of `b,x`. */
    int size = table->entries.count <= 128 ? 1 : 2;
    Bytes index =
        shifted(legalizer, LOW_SHL, resized(bytes_of(legalizer, operand(value, 0)), size), 1, 2);
    if (table->entries.count > 64)
        index = resized(index, 2);
    Instruction *jump = append(legalizer, LOW_TABLE, 2);
    jump->table = table;
    jump->address.base = symbol_word(legalizer, table->label, 0);
    jump->address.index = word_at(&index, 0);
}
