/* The low form: a function as operations that the 6809 has, on variables of one or two bytes.
 *
 * An operand is a pair of bytes, each a constant or half of any variable. So extending,
 * truncating, masking and shifting by whole bytes take no instruction: they only name other bytes.
 *
 * Legalization gives each variable one definition, except those that stand for phis. Coalescing
 * then joins variables, and from there on any of them may be written more than once.
 *
 * The carry is the only flag that outlives an instruction. One that takes it directly follows the
 * one that gives it. A store between them does both, and leaves it as it is. */
#ifndef CG6809_LOW_LOW_H
#define CG6809_LOW_LOW_H

#include "cg6809/signature.h"
#include "compiler/ir/analysis/alias.h"
#include "compiler/ir/analysis/flow.h"
#include "support/bitset.h"

/* After the constants, each variable has two numbers: its high byte's, then its low byte's. */
typedef uint32_t Byte;
enum { NO_BYTE = 0, BYTE_ZERO = 2, BYTE_ONES = BYTE_ZERO + 0xFF, FIRST_VARIABLE_BYTE };

/* An operand. A one-byte operand has no high byte, and a missing one has neither. */
typedef struct {
    Byte high, low;
} Word;

#define NO_WORD ((Word){NO_BYTE, NO_BYTE})

/* A value of the IR. */
typedef struct {
    int size;
    Byte at[8]; /* the least significant first */
} Bytes;

/* area + offset, symbol + offset + base, or base + index. */
typedef struct {
    Area *area;
    const Symbol *symbol;
    int offset, size;
    Word base;
    Word index;       /* a single byte is signed */
    Access access;    /* for alias queries; arguments on the stack have no address here */
    uint8_t step_bit; /* if not 0, the next instructions step `base` over what is accessed */
} Address;

typedef enum {
    VARIABLE_PLAIN,  /* in registers, in its home, or both */
    VARIABLE_SYMBOL, /* the constant source.symbol + source.offset */
    VARIABLE_LAZY,   /* a load that is done where it is used, since `source` does not change */
} VariableKind;

typedef struct {
    VariableKind kind;
    int size;
    Address source;
    Area *home;
} LowVariable;

typedef enum {
    LOW_MOVE,    /* result = left */
    LOW_ADDRESS, /* result = address, of an area */
    LOW_LOAD,    /* result = [address] */
    LOW_LAZY,    /* marks where a lazy variable starts */
    LOW_STORE,   /* [address] = left */
    LOW_UPDATE,  /* `update` on [address], with any mask in `right`; on a word or a long it is M_INC
                  */
    LOW_ADD,     /* result = left + right, and so on; a byte that is added to a word is signed */
    LOW_SUB,
    LOW_AND,
    LOW_OR,
    LOW_XOR,
    LOW_SHL, /* by `count`, which is 1 if it takes the carry */
    LOW_LSHR,
    LOW_ASHR,
    LOW_SEXT, /* a word from a byte */
    LOW_MUL,  /* a word from two bytes or, on a 6309, from two words */
    LOW_CALL, /* of `left`, by `transfer` */
    LOW_ASM,  /* `source`; results by `transfer` */
    /* The 6309's, with their registers by `transfer` */
    LOW_QUAD,  /* `update` is MULD, DIVD or DIVQ, by `right`; DIVQ extends W if it is given no D */
    LOW_BLOCK, /* `update` is a form of TFM, from X to D */
    /* Terminators */
    LOW_JUMP,
    LOW_BRANCH, /* to successor 0 if `left condition right` */
    LOW_TEST,   /* the same for `left & right condition 0`, or for the carry if it takes it */
    LOW_TABLE,  /* through the word at `address`, an entry of `table` */
    LOW_RETURN, /* by `transfer` */
    LOW_STOP,
} LowOp;

typedef struct {
    Word in[VALUE_REGISTERS], out[VALUE_REGISTERS];
    CacheSet clobbers;
    bool zeroes_dp, restores_dp;                /* before and after */
    bool tests_result;                          /* see Signature */
    const Symbol *leave_native, *resume_native; /* to call before and after, or NULL */
    bool only_computes; /* it writes no memory but its arguments on the stack */
} Transfer;

/* A result of one piece, from the words of a transfer; or NO_WORD. */
static inline Word short_result(const Word words[VALUE_REGISTERS])
{
    return words[REG_D].low ? words[REG_D] : words[REG_B];
}

typedef struct {
    const Symbol *label;
    IntVector entries; /* indexes of successors */
} JumpTable;

typedef VECTOR(Byte) ByteVector;

typedef struct {
    LowOp op;
    int size; /* of the operands */
    Word result, left, right;
    Address address;
    bool takes_carry, gives_carry;
    bool is_volatile;
    bool is_phi_copy;
    bool starts_phi;      /* the copy is the one at the top of the phi's block */
    bool spoils_low_byte; /* a LOW_SHL of a word, for the sake of what leaves its high byte */
    uint8_t step_bit;     /* an access may have done this addition already; a branch must do one */
    union {
        int count;
        Mnemonic update;
        Condition condition;
        const JumpTable *table;
        const Value *source; /* the OP_ASM or OP_CALL; a call of RUN6809 has none */
    };
    Transfer *transfer;
    Location where;
    /* From liveness: */
    ByteVector dying;  /* read here for the last time, or the dead half of such a variable */
    ByteVector unused; /* written here and never read */
    /* For -g; see describe/track.h. */
    Word *names; /* of its results, or NULL */
    int writes_before;
    bool is_moved;
} Instruction;
typedef VECTOR(Instruction *) InstructionVector;

typedef struct LowBlock LowBlock;
typedef VECTOR(LowBlock *) LowBlockVector;

typedef struct {
    LowBlock *to;
    double share;
} Edge;

typedef struct Tracker Tracker;
typedef struct {
    Byte holder, name;
} Naming;

struct LowBlock {
    int id; /* the index in LowFunction.blocks */
    InstructionVector instructions;
    VECTOR(Edge) successors;
    LowBlockVector predecessors;
    const Loop *loop;
    double frequency; /* the runs to price it by: see priced_runs */
    double heat;
    Bitset live_in;         /* of bytes */
    VECTOR(Naming) namings; /* of those, for -g */
};

typedef struct {
    Arena *arena;
    Function *function;
    const Aliases *aliases;
    const Processor *processor;
    OptimizationLevel level; /* that of its hottest block */
    OptimizationLevel program_level;
    SymbolVector *small_forms; /* the routines that the module calls in their SMALL_FORM */
    VECTOR(LowVariable) variables;
    LowBlockVector blocks; /* in reverse postorder; the first only jumps to the second */
    Signature *signature;
    CacheSet reserved;       /* word registers that hold no value of C's */
    bool gets_all_arguments; /* from every caller */
    /* What DP goes back to after it was 0: this page, or else what was saved in the frame. */
    const Symbol *direct_page;
    Area *saved_dp;
    VECTOR(Word) parameters; /* one for each piece of the arguments */
    Area *slots;             /* by Slot.id */
    Area outgoing, incoming;
    Bytes *values;    /* by Value.id, as legalization left them; the size is 0 if there are none */
    Tracker *tracker; /* NULL without -g */
} LowFunction;

static inline bool is_reserved(const LowFunction *low, CpuRegister reg)
{
    return cells_of(reg) & low->reserved;
}

static inline bool is_for_6309(const LowFunction *low)
{
    return low->processor->is_6309;
}

/* What ends the name of a routine of RUN6809 in its shorter and slower form. */
#define SMALL_FORM "_small"

static inline OptimizationLevel level_in(const LowFunction *low, const LowBlock *block, Gain gain)
{
    return level_at(low->level, block->heat, gain);
}

/* Bytes and words */

static inline Byte constant_byte(uint64_t number)
{
    return BYTE_ZERO + (Byte)(number & 0xFF);
}

static inline bool is_constant_byte(Byte byte)
{
    return byte >= BYTE_ZERO && byte < FIRST_VARIABLE_BYTE;
}

static inline bool is_variable_byte(Byte byte)
{
    return byte >= FIRST_VARIABLE_BYTE;
}

static inline int variable_number(Byte byte)
{
    return (int)(byte - FIRST_VARIABLE_BYTE) / 2;
}

static inline LowVariable *variable_of(const LowFunction *low, Byte byte)
{
    return &low->variables.items[variable_number(byte)];
}

static inline bool is_kind(const LowFunction *low, Byte byte, VariableKind kind)
{
    return is_variable_byte(byte) && variable_of(low, byte)->kind == kind;
}

static inline Word single(Byte byte)
{
    return (Word){NO_BYTE, byte};
}

static inline Word constant_word(int size, uint64_t number)
{
    return (Word){size == 2 ? constant_byte(number >> 8) : NO_BYTE, constant_byte(number)};
}

static inline int word_size(Word word)
{
    return word.high ? 2 : 1;
}

static inline bool same_word(Word a, Word b)
{
    return a.high == b.high && a.low == b.low;
}

static inline bool is_number(Word word)
{
    return is_constant_byte(word.low) && !is_variable_byte(word.high);
}

static inline int number_of(Word word)
{
    int number = (int)(word.low - BYTE_ZERO);
    if (word.high)
        number |= (int)(word.high - BYTE_ZERO) << 8;
    return number;
}

static inline bool is_the_number(Word word, int number)
{
    return same_word(word, constant_word(word_size(word), (uint64_t)number));
}

/* The one at the lower address. */
static inline Byte first_byte(Word word)
{
    return word.high ? word.high : word.low;
}

/* The operand with which LOW_AND, LOW_OR or LOW_XOR changes nothing. */
static inline Byte neutral_byte(LowOp op)
{
    return op == LOW_AND ? BYTE_ONES : BYTE_ZERO;
}

/* Both bytes of one two-byte variable, in their order. */
static inline bool is_whole(Word word)
{
    return is_variable_byte(word.high) && word.high % 2 == 0 && word.low == word.high + 1;
}

/* Whether a word has any part of the variable that a byte belongs to. */
static inline bool reads_variable(Word word, Byte byte)
{
    return word.high / 2 == byte / 2 || word.low / 2 == byte / 2;
}

/* A word whose bytes do not lie side by side anywhere. */
static inline bool is_mixed(Word word)
{
    return word.high && !is_whole(word) && !is_number(word);
}

/* A number or the address of a symbol. */
bool is_immediate(const LowFunction *low, Word word);
/* All of one plain variable, of either size. */
bool is_plain_variable(const LowFunction *low, Word word);
Word fresh_variable(LowFunction *low, int size);
Word variable_word(const LowFunction *low, int number);
int byte_count(const LowFunction *low);

/* Instructions */

enum { MOST_WORDS = VALUE_REGISTERS + 4, MOST_READS = MOST_WORDS * 10 };

/* These fill an array and return how much of it. */
int instruction_operands(Instruction *instruction, Word *operands[MOST_WORDS]);
int instruction_results(Instruction *instruction, Word *results[MOST_WORDS]);
/* The variable bytes that it reads, as often as it does, with the addresses of lazy ones. */
int instruction_reads(const LowFunction *low, Instruction *instruction, Byte reads[MOST_READS]);
/* How many of those belong to the variable of `byte`. */
int instruction_read_count(const LowFunction *low, Instruction *instruction, Byte byte);
bool instruction_has_effect(const Instruction *instruction);
/* Whether it may change what is at an address. */
bool instruction_may_write(const LowFunction *low, const Instruction *instruction,
                           const Address *address);

static inline Instruction *terminator_of(const LowBlock *block)
{
    return LAST(&block->instructions);
}

static inline bool has_byte(const ByteVector *bytes, Byte byte)
{
    EACH(i, bytes)
        if (bytes->items[i] == byte)
            return true;
    return false;
}

/* Moves the instruction at one index of a block so that it has another. */
void instruction_move(LowBlock *block, int from, int to);

#endif
