/* The intermediate representation: modules of symbols, and functions in SSA form.
 *
 * What ir_verify checks, and every pass keeps:
 *  - A block is its phis, then other instructions, then one terminator.
 *  - A block's successors are distinct, and so are its predecessors. The entry block has none.
 *  - A definition dominates its uses, in blocks that can be reached.
 *  - Constants are in no block, and are shared within a function: equal ones are the same pointer.
 *
 * Operands and edges change only through the functions here, which keep use lists, predecessors
 * and phis in step. Everything lives in the module's arena. */
#ifndef COMPILER_IR_IR_H
#define COMPILER_IR_IR_H

#include <stdbool.h>
#include <stdint.h>

#include "compiler/ir/debug.h"
#include "compiler/ir/ops.h"
#include "support/diagnostics.h"
#include "support/map.h"
#include "support/vector.h"
#include "target/convention.h"
#include "target/section.h"

typedef struct Value Value;
typedef struct Block Block;
typedef struct Function Function;
typedef struct Symbol Symbol;
typedef struct Module Module;
typedef struct Range Range;
typedef struct Witness Witness;
typedef struct DebugScope DebugScope;
typedef VECTOR(Value *) ValueVector;
typedef VECTOR(Block *) BlockVector;
typedef VECTOR(Symbol *) SymbolVector;

/* A type's number is its size in bytes. */
typedef enum { IR_VOID = 0, IR_I8 = 1, IR_I16 = 2, IR_I32 = 4, IR_I64 = 8 } IrType;

/* The scopes in which a local exists: its own and those within that. They are numbered from 1, as
 * they open. Both are 0 if that is not known. */
typedef struct {
    int first, last;
} Life;

/* Memory in a function's frame. */
typedef struct Slot {
    int id, size;
    int place; /* from the frame pointer, if that is settled; or else 0 */
    Life life;
    const char *name;         /* of the C variable, or NULL */
    const DebugEntity *debug; /* or NULL */
    /* For -g; see points.h. */
    DebugScope *scope;
    struct Slot *host; /* whose memory it has come to share, or NULL */
    bool is_stale;     /* stores to it have been dropped, since nothing reads it */
} Slot;

typedef struct Use {
    Value *value, *user;
    struct Use *previous, *next; /* among the uses of `value` */
} Use;

typedef struct {
    uint64_t number;
    int successor;
} SwitchCase;

struct Value {
    Op op;
    IrType type;
    int id; /* below Function.value_count: an index for side tables */
    Use *operands;
    int operand_count, operand_capacity;
    Use *uses;
    Block *block;
    Value *previous, *next;
    Location where;
    Witness *witness; /* or NULL */
    /* A load or store is done once, in order, at its own width. A copy or fill stays as it is. A
     * call through a pointer may go to code outside the program, and one of strlen stays put. */
    bool is_volatile;
    bool is_presumed; /* volatile only while nothing says that its address is one of plain RAM */
    /* A load, store, parameter or call whose value C has as a pointer. Only the front end's own IR
     * says so: passes do not keep it true. */
    bool is_pointer;
    CellSet kept_cells;  /* OP_ASM: registers that it neither reads nor changes */
    Condition condition; /* OP_BRANCH */
    uint64_t number;     /* constants; the bits above the type's width are zero */
    union {
        Symbol *symbol;                      /* OP_ADDRESS */
        Slot *slot;                          /* OP_FRAME */
        const CallingConvention *convention; /* OP_CALL */
        /* OP_LOAD, OP_STORE: what the place holds whenever it can be read, or NULL. It is not in
         * the IR's text. See analysis/program_ranges.h. */
        Range *held;
        /* OP_ASM: lines of assembly, in which %N; is operand N, an OP_ADDRESS or OP_FRAME;
         * %=; is a number of this copy's own, for labels; and %% is a percent sign.
         * Here and in Module.assembly, a line `#LINE FILE` gives the place of the next. */
        const char *text;
        VECTOR(SwitchCase) cases; /* OP_SWITCH, by rising unsigned number */
    };
};

struct Block {
    int id; /* below Function.block_count: an index for side tables */
    Function *function;
    Value *first, *last;
    Block *previous, *next;
    BlockVector predecessors, successors;
    double heat; /* see target/cost.h. It is only advice, and is not in the IR's text */
};

typedef enum {
    FUNCTION_PLAIN,
    FUNCTION_IRQ,
    FUNCTION_FIRQ,
    FUNCTION_NAKED, /* its body is OP_ASM alone; it gets no frame, only a closing RTS */
} FunctionKind;

/* Parameters, arguments and results have been widened as the convention asks. A call may disagree
 * with its callee, as old C does; only their pieces count. The optimizer may narrow them where
 * symbol_is_private holds. */
struct Function {
    Module *module;
    Symbol *symbol;
    FunctionKind kind;
    const CallingConvention *convention;
    IrType result;
    ValueVector parameters;
    VECTOR(Slot *) slots;
    Block *first, *last; /* the first is the entry */
    int value_count, block_count, slot_count;
    bool is_variadic;
    bool calls_setjmp; /* its variables stay in their slots, and it is never inlined */
    /* U points at its caller's U, just below the return address, and assembly may leave S anywhere
     * below the frame. A slot whose place is above that is an argument where the caller put it. */
    bool has_frame_pointer;
    /* Assembly may go from any OP_ASM to any other, or return. So no value lives across one, and
     * while one runs, the stack has only the slots that have places. It also calls_setjmp. */
    bool is_pinned;
    /* Its text follows that of the last such function in Module.symbols, which may run on into it.
     */
    bool is_in_order;
    bool prefers_inline, always_inline, never_inline;
    bool keeps_calls; /* it neither inlines nor is inlined, but where always_inline says so */
    Map constants;
    DebugScope *scope; /* of its body; NULL without -g */
};

/* A word of a variable's first value that is the address of a symbol, plus `addend`. */
typedef struct {
    int offset;
    Symbol *symbol;
    uint16_t addend;
} DataAddress;

typedef enum { SYMBOL_UNDEFINED, SYMBOL_FUNCTION, SYMBOL_VARIABLE } SymbolKind;

/* What the link has found an undefined symbol to be. */
typedef enum {
    SUPPLIER_UNKNOWN, /* anything, even the address of a device or of the ROM */
    SUPPLIER_USER,    /* code or data in another object of the user's */
    SUPPLIER_LIBRARY, /* part of the standard libraries */
} Supplier;

struct Symbol {
    const char *name; /* as in C, and unique in the module; assembly puts '_' before it */
    int id;           /* below Module.symbol_count: an index for side tables */
    SymbolKind kind;
    Supplier supplier;
    Location where;
    /* The section that a definition asks for, or NULL. Such a symbol is kept. In a section,
     * variables lie in the order of Module.symbols. */
    const char *section;
    const char *overlay; /* or NULL; see opt/overlays.h */
    bool is_exported;    /* code outside the module may use it */
    bool is_weak;        /* another definition wins; if undefined, its address may be 0 */
    bool is_kept;        /* assembly may use it by name: it keeps its name, form and convention */
    bool is_noreturn;    /* a function that does not return */
    bool is_required;    /* undefined, and to be linked even if nothing refers to it */
    bool is_tentative;   /* a variable without an initializer; it merges with others of its name */
    bool is_constant;    /* a variable that is never written */
    bool is_callable;    /* undefined, and declared as a function */
    bool lies_with_constants; /* a variable that goes where they do, though it may be written */
    /* A variable whose first value has a plain number as a pointer, or a function that reaches a
     * pointer in memory as if it were something else. */
    bool forges_pointers;
    Function *function;
    int size;                      /* of a variable; 0 if unknown */
    uint8_t *bytes;                /* its first value; NULL is all zero */
    VECTOR(DataAddress) addresses; /* by rising offset */
    const DebugEntity *debug;      /* or NULL */
    bool is_stale;                 /* as a slot is */
};

/* What is known of the user's code that is not IR: assembly, and objects that are linked as they
 * are. Only the link can know, so neither this nor Symbol.supplier is in the IR's text. */
typedef struct {
    bool is_known; /* if not, the module may be linked with anything */
    /* Such code may run without a call from the module: from an interrupt, or from a library. */
    bool comes_unasked;
    bool needs_zero_dp;
    bool has_objects; /* some of it is in objects of its own */
} ForeignCode;

struct Module {
    Arena *arena;
    SymbolVector symbols;
    int symbol_count;
    Map symbols_by_name;
    StringVector assembly; /* text from outside any function */
    ForeignCode foreign;
    bool is_library; /* see OptimizerOptions */
    bool has_measured_heat;
    SymbolVector dropped; /* the variables that -g has described and that are gone */
};

/* Modules and symbols */

Module *module_new(Arena *arena);
/* Finds the symbol of this name, or adds it as undefined and exported. */
Symbol *module_symbol(Module *module, const char *name);
/* False for one that was dropped, or is another module's. */
bool module_has_symbol(const Module *module, const Symbol *symbol);
/* Adds a symbol that is not exported, named `name` or, if that is taken, `name.N`. */
Symbol *module_local_symbol(Module *module, const char *name);
/* Moves a symbol to the end of Module.symbols. */
void module_put_last(Module *module, Symbol *symbol);
/* Makes the symbol a function with an empty entry block and the standard convention. */
Function *function_new(Module *module, Symbol *symbol, IrType result);
Value *function_add_parameter(Function *function, IrType type);
Slot *function_add_slot(Function *function, int size, const char *name);

/* Whether a variable is an entry of a table that the linker gathers. An address may then lead from
 * it to the other entries, and the table's bounds lead to it. */
static inline bool symbol_is_in_table(const Symbol *symbol)
{
    return symbol->section && symbol->kind == SYMBOL_VARIABLE &&
           section_has_bounds(symbol->section);
}

enum { FIRST_ARGUMENT_PLACE = 2 + RETURN_ADDRESS_BYTES };

/* Whether the function's assembly has a say in its frame, and in the value of U. */
static inline bool function_shares_frame(const Function *function)
{
    return function->has_frame_pointer || function->is_pinned;
}

/* Whether its arguments go to assembly, unseen by the IR. */
static inline bool function_is_foreign(const Function *function)
{
    return function->kind == FUNCTION_NAKED || function_shares_frame(function);
}

/* Constants */

Value *ir_const(Function *function, IrType type, uint64_t number);
Value *ir_address(Function *function, Symbol *symbol, uint16_t offset);
Value *ir_frame(Function *function, Slot *slot, uint16_t offset);
Value *ir_undefined(Function *function, IrType type);
uint64_t type_mask(IrType type);
/* The low bits of `number`, read as a signed number of the type. */
int64_t type_signed(IrType type, uint64_t number);

/* Instructions */

/* An instruction in no block, with no operands yet. A call has the standard convention. */
Value *value_new(Function *function, Op op, IrType type);
void value_add_operand(Function *function, Value *value, Value *added);
void value_set_operand(Value *value, int index, Value *replacement);
void value_remove_operand(Value *value, int index);
/* The replacement must be its equal; witness.h says what to do if it is not. */
void value_replace_uses(Value *value, Value *replacement);
/* Moves or inserts an instruction before `before`, or to the end of the block if that is NULL. */
void value_place(Value *value, Block *block, Value *before);
/* The same, for a move that leaves it where it was in the order of the program's effects. */
void value_carry(Value *value, Block *block, Value *before);
/* Takes out an instruction and lets go of its operands. A terminator leaves its edges behind. */
void value_remove(Value *value);

static inline Value *operand(const Value *value, int index)
{
    return value->operands[index].value;
}

static inline bool has_trait(const Value *value, unsigned trait)
{
    return op_info[value->op].traits & trait;
}

static inline bool has_one_use(const Value *value)
{
    return value->uses && !value->uses->next;
}

/* Blocks and edges */

/* An empty block after `after`, and as hot; or last, if that is NULL. */
Block *block_new(Function *function, Block *after);
/* Moves a block likewise. */
void block_place(Block *block, Block *after);
/* Takes out a block with its edges. What still uses its values gets OP_UNDEFINED. */
void block_remove(Block *block);
/* These give -1 if there is no such edge. */
int block_predecessor_index(const Block *block, const Block *predecessor);
int block_successor_index(const Block *block, const Block *successor);
/* Hands all the successors of `from` to a block that has none. Their phis stay as they are. */
void block_move_successors(Block *from, Block *to);
/* The most heat that an edge between them can have. */
double edge_heat(const Block *from, const Block *to);
/* The heat of what was two pieces of code. It is known only if both of theirs are. */
double joined_heat(double a, double b);
/* Appends a successor. The caller then adds an operand to each phi of `to`. */
void edge_add(Block *from, Block *to);
/* Removes a successor and its operand in each phi. The caller mends the terminator. */
void edge_remove(Block *from, int index);
/* Points a successor at `to`, which is not one yet. The caller adds to the phis of `to`. */
void edge_redirect(Block *from, int index, Block *to);
/* Puts a new block with only a jump on an edge, and returns it. */
Block *edge_split(Block *from, int index);
/* Moves `value` and all after it, with the successors, to a new block. The old one is left open. */
Block *block_split(Value *value);

/* The body may remove or move the item that it is given, but not the one after it. */
#define EACH_LINKED(Type, item, first)                                         \
    for (Type *item = (first), *item##_after = item ? item->next : NULL; item; \
         item = item##_after, item##_after = item ? item->next : NULL)
#define EACH_BLOCK(block, function) EACH_LINKED(Block, block, (function)->first)
#define EACH_VALUE(value, block) EACH_LINKED(Value, value, (block)->first)
#define EACH_USE(use, value) EACH_LINKED(Use, use, (value)->uses)
#define EACH_PHI(phi, block)                        \
    for (Value *phi = (block)->first, *phi##_after; \
         phi && (phi##_after = phi->next, phi->op == OP_PHI); phi = phi##_after)

/* Runs over the functions of a module, those added meanwhile included. It is two loops, so `break`
 * does not leave it. */
#define EACH_FUNCTION(item, module)        \
    EACH(item##_index, &(module)->symbols) \
        for (Function *item = (module)->symbols.items[item##_index]->function; item; item = NULL)

#endif
