/* Leaving SSA form. Legalization has made a copy into and out of each phi; here the two variables
 * of a copy become one wherever they are never live together, hottest copies first. An instruction
 * that can work in memory, like `inc`, asks for the same of its operand and result. */
#include "cg6809/low/prepare.h"

#include <assert.h>
#include <stdlib.h>

typedef struct {
    int to, from, order;
    double weight;
} Wish;

typedef struct {
    LowFunction *low;
    VECTOR(Wish) wishes;
    int *leader;
    IntVector *neighbours;
} Coalescer;

static bool can_work_in_place(const Instruction *instruction)
{
    if (instruction->op == LOW_ADD)
        return is_number(instruction->right);
    return instruction->op >= LOW_SHL && instruction->op <= LOW_ASHR && instruction->count == 1 &&
           (instruction->gives_carry || instruction->takes_carry);
}

static void add_wish(Coalescer *coalescer, const LowBlock *block, const Instruction *instruction)
{
    bool is_copy = instruction->op == LOW_MOVE;
    if ((!is_copy && !can_work_in_place(instruction)) ||
        !is_plain_variable(coalescer->low, instruction->left))
        return;
    Wish wish = {variable_number(instruction->result.low), variable_number(instruction->left.low),
                 coalescer->wishes.count, is_copy ? block->frequency : -1 / block->frequency};
    PUSH(coalescer->low->arena, &coalescer->wishes, wish);
}

static int by_weight(const void *a, const void *b)
{
    const Wish *p = a, *q = b;
    return heavier_first(p->weight, p->order, q->weight, q->order);
}

static int leader_of(const Coalescer *coalescer, int number)
{
    int *leader = coalescer->leader;
    while (leader[number] != number)
        number = leader[number] = leader[leader[number]];
    return number;
}

static void join(Coalescer *coalescer, int kept, int gone)
{
    LowVariable *variables = coalescer->low->variables.items;
    const IntVector *neighbours = &coalescer->neighbours[gone];
    assert(variables[kept].size == variables[gone].size);
    if (variables[kept].home->kind == AREA_INCOMING && variables[gone].home->kind == AREA_INCOMING)
        return;
    EACH(i, neighbours)
        if (leader_of(coalescer, neighbours->items[i]) == kept)
            return;
    EACH(i, neighbours)
        PUSH(coalescer->low->arena, &coalescer->neighbours[kept], neighbours->items[i]);
    if (variables[gone].home->kind == AREA_INCOMING)
        variables[kept].home = variables[gone].home;
    coalescer->leader[gone] = kept;
}

static void grant_wishes(Coalescer *coalescer)
{
    LowFunction *low = coalescer->low;
    Bitset among = bitset_new(low->arena, low->variables.count);
    EACH(i, &coalescer->wishes) {
        bitset_add(among, coalescer->wishes.items[i].to);
        bitset_add(among, coalescer->wishes.items[i].from);
    }
    find_liveness(low);
    coalescer->neighbours = find_interference(low, among, COPIES_MAY_SHARE);
    qsort(coalescer->wishes.items, (size_t)coalescer->wishes.count, sizeof(Wish), by_weight);
    EACH(i, &coalescer->wishes) {
        int a = leader_of(coalescer, coalescer->wishes.items[i].to);
        int b = leader_of(coalescer, coalescer->wishes.items[i].from);
        if (a != b && coalescer->neighbours[a].count < coalescer->neighbours[b].count)
            join(coalescer, b, a);
        else if (a != b)
            join(coalescer, a, b);
    }
}

static Byte renamed(const Coalescer *coalescer, Byte byte)
{
    if (!is_variable_byte(byte))
        return byte;
    return FIRST_VARIABLE_BYTE + 2 * (Byte)leader_of(coalescer, variable_number(byte)) + byte % 2;
}

static void rename_word(const Coalescer *coalescer, Word *word)
{
    *word = (Word){renamed(coalescer, word->high), renamed(coalescer, word->low)};
}

static void rename_block(const Coalescer *coalescer, LowBlock *block)
{
    EACH(i, &block->namings)
        block->namings.items[i].holder = renamed(coalescer, block->namings.items[i].holder);
    int kept = 0;
    EACH(i, &block->instructions) {
        Instruction *instruction = block->instructions.items[i];
        Word *words[MOST_WORDS];
        for (int w = instruction_operands(instruction, words); w--;)
            rename_word(coalescer, words[w]);
        for (int w = instruction_results(instruction, words); w--;)
            rename_word(coalescer, words[w]);
        if (instruction->op != LOW_MOVE || !same_word(instruction->result, instruction->left))
            block->instructions.items[kept++] = instruction;
    }
    block->instructions.count = kept;
}

void coalesce(LowFunction *low)
{
    Coalescer coalescer = {.low = low, .leader = NEW_ARRAY(low->arena, int, low->variables.count)};
    EACH(v, &low->variables)
        coalescer.leader[v] = v;
    EACH(b, &low->blocks)
        EACH(i, &low->blocks.items[b]->instructions)
            add_wish(&coalescer, low->blocks.items[b], low->blocks.items[b]->instructions.items[i]);
    if (coalescer.wishes.count)
        grant_wishes(&coalescer);

    EACH(b, &low->blocks)
        rename_block(&coalescer, low->blocks.items[b]);
    EACH(v, &low->variables) {
        rename_word(&coalescer, &low->variables.items[v].source.base);
        rename_word(&coalescer, &low->variables.items[v].source.index);
    }
    EACH(i, &low->parameters)
        rename_word(&coalescer, &low->parameters.items[i]);
}
