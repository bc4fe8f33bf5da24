/* Lowering: from the parser's program to a module of IR, in the plainest way.
 *
 * Every local is a slot, and is loaded and stored at each use; the optimizer does the rest. The
 * value of a struct or union is its address. The builder's block is always open: code after a
 * jump goes to a block that nothing reaches, and such blocks are removed at the end. */
#ifndef COMPILER_FRONT_LOWER_LOWER_H
#define COMPILER_FRONT_LOWER_LOWER_H

#include "compiler/front/tree.h"
#include "compiler/ir/build.h"
#include "support/bitset.h"

/* The program must have had no errors. */
Module *lower_program(Unit *unit, const Program *program);

/* The rest is for the files of this folder. */

enum { MOST_CHUNKS = 3 }; /* the 9 bytes that a bit-field can touch take no more accesses */

/* An object in memory. A bit-field remembers its bytes once read, to read them only once. */
typedef struct {
    Value *address;
    const Type *type;
    const Member *bit_field;
    bool is_punned; /* it is in a union of pointers and other things */
    Value *chunks[MOST_CHUNKS];
} Lvalue;

typedef struct {
    Lvalue target;
    Value *old_value;
} Update;

typedef struct {
    SourceObject *object;
    Block *block;
} Declaration;

typedef struct {
    const Record *record;
    DebugType *described;
} UndescribedRecord;

/* How much of CMOC's frame a function's assembly counts on. Each includes those before it. */
typedef enum {
    DEMANDS_NOTHING,
    DEMANDS_ARGUMENTS, /* they lie above U, and C does not count on S */
    DEMANDS_LOCALS,    /* they lie below U, in CMOC's order */
    DEMANDS_PIN,       /* see Function.is_pinned */
} Demand;

typedef struct {
    Unit *unit;
    Arena *arena;
    Module *module;
    SourceObjectVector unwritten; /* variables that have a symbol, but not yet its bytes */
    Map foreign_words;            /* those that a piece of assembly uses and does not define */
    Map file_labels;              /* those that any defines */
    bool has_directives;          /* so that assembly may be using labels out of our sight */
    Map debug_types;
    VECTOR(UndescribedRecord) undescribed;

    /* About the current function. */
    const SourceObject *source;
    Function *function;
    Builder builder;
    Value *result_address; /* if it returns by address */
    Slot *result_slot;     /* holds that instead, if it has a frame pointer */
    Demand demand;
    bool reads_leftovers; /* a block reads what C before it, or a call, has left in registers */
    Update *update;
    VECTOR(Declaration) uninitialized;
} Lowering;

/* module.c */
Symbol *symbol_of(Lowering *lowering, SourceObject *object);
/* A constant with the bytes of an initializer, or NULL if they are not all known. */
Symbol *constant_image(Lowering *lowering, const Initializer *initializer);

/* function.c */
void lower_function(Lowering *lowering, const Program *program, SourceObject *object);
void lower_statements(Lowering *lowering, StatementVector statements);
/* An empty block after the current one. */
Block *new_block(Lowering *lowering);
/* Goes on in a block that nothing reaches, after a terminator. */
void start_dead_block(Lowering *lowering);
void move_to(Lowering *lowering, Place place);

/* memory.c */
Value *word(Lowering *lowering, int number);
Value *offset_by(Lowering *lowering, Value *address, int offset);
Value *new_temporary(Lowering *lowering, const Type *type);
Value *address_of_object(Lowering *lowering, SourceObject *object);
Value *load_lvalue(Lowering *lowering, Lvalue *lvalue);
/* Returns what a load would then give. */
Value *store_lvalue(Lowering *lowering, Lvalue *lvalue, Value *value);
/* Computes a struct or union straight into memory that it does not read. */
void lower_into(Lowering *lowering, const Expr *expr, Value *address, const Type *type);
void initialize_local(Lowering *lowering, SourceObject *object);

/* value.c */
/* Returns NULL for void. */
Value *lower_value(Lowering *lowering, const Expr *expr);
void lower_effects(Lowering *lowering, const Expr *expr);
void lower_test(Lowering *lowering, const Expr *expr, Block *if_true, Block *if_false);

/* call.c */
/* `result_address` is for a struct or union, and may be NULL. */
Value *lower_call(Lowering *lowering, const Expr *call, Value *result_address);
/* Gives the current function its parameters, and copies them to their variables. */
void receive_parameters(Lowering *lowering);
/* Computes the operand of `return`. Returns NULL if that has stored it where the caller wants it.
 */
Value *lower_result(Lowering *lowering, const Expr *expr);

/* assembly.c */
void survey_assembly(Lowering *lowering, const Assembly *assembly);
void lower_assembly(Lowering *lowering, const Assembly *assembly);

/* describe.c */
/* Returns NULL without -g, and for an object without a name. */
const DebugEntity *describe_object(Lowering *lowering, const SourceObject *object);
/* These do nothing without -g. */
void describe_body(Lowering *lowering, const SourceObject *object);
void describe_local(Lowering *lowering, const SourceObject *object);
/* Has what is built from now on be within a block, or outside all if that is NULL. */
void describe_block(Lowering *lowering, SourceBlock *block);

/* uninitialized.c */
void warn_of_uninitialized(Lowering *lowering);

#endif
