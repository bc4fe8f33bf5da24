/* For -g: how the C program stands at each instruction.
 *
 * An instruction's Location has a point, which names the scope that it is in and says what each
 * variable that has left memory holds just before it. A point never changes, and goes wherever the
 * Location goes. So whatever becomes of the code, a line and its variables stay together, and no
 * pass need know. A variable that a point does not bind is in its slot, or else optimized out.
 *
 * Memory is taken to be as the source has it. A pass that drops or puts off a store, or does it
 * early, must therefore say where that is not so, by point_add_stale or Slot.is_stale. An
 * instruction that is moved has memory of another moment about it; value_place marks it. */
#ifndef COMPILER_IR_POINTS_H
#define COMPILER_IR_POINTS_H

#include "compiler/ir/analysis/alias.h"
#include "compiler/ir/witness.h"

/* Some bytes of a variable are `witness`; or, without a variable, those at the address `witness`
 * are stale. Their size is then ANY_SIZE for all of its object. */
typedef struct Binding {
    Slot *variable;
    int offset, size;
    Witness *witness;
    const struct Binding *next;
} Binding;

struct SourcePoint {
    DebugScope *scope;
    const Binding *bindings; /* also those of the functions that it is inlined into */
    bool is_moved;
};

/* A block, or the body of a function. Each inlined copy has scopes and variables of its own. */
struct DebugScope {
    DebugScope *parent;
    const DebugEntity *function; /* NULL for a block */
    Location call;               /* of a function that has a parent */
    /* A slot stands for its variable even when it has left Function.slots. */
    VECTOR(Slot *) variables;
    SourcePoint bare; /* with no bindings */
};

#define EACH_BINDING(binding, point) \
    for (const Binding *binding = (point)->bindings; binding; binding = binding->next)

DebugScope *scope_new(Arena *arena, DebugScope *parent, const DebugEntity *function);
void scope_add_variable(Arena *arena, DebugScope *scope, Slot *slot);
bool scope_contains(const DebugScope *outer, const DebugScope *inner);
/* If any function was compiled with -g, gives the others a scope without variables, so that they
 * too have frames when inlined, and can tell of stale memory. */
void complete_scopes(Module *module);

static inline Slot *slot_in_use(Slot *slot)
{
    while (slot->host)
        slot = slot->host;
    return slot;
}

/* The point of the first instruction from here on that has one, or NULL. */
const SourcePoint *point_from(const Value *value);
/* The point of an instruction that goes to where `neighbour` is. It keeps its scope, but the
 * variables are as they are there. Either may be NULL. */
const SourcePoint *point_moved(Arena *arena, const SourcePoint *point,
                               const SourcePoint *neighbour);
const SourcePoint *point_without_variables(Arena *arena, const SourcePoint *point);
const SourcePoint *point_with(Arena *arena, const SourcePoint *point, Binding binding);
/* Says that just before an instruction, some memory is not as the source has it. */
void point_add_stale(Value *instruction, Access place);
/* The same for each from `first` to `last`, in one block. */
void points_add_stale(Value *first, const Value *last, Access place);

/* Makes bindings with other values and variables. */
typedef struct PointMapper {
    Arena *arena, *scratch;
    void *context;
    /* Takes a WITNESS_VALUE. Gives NULL if it is lost. */
    Witness *(*map_value)(struct PointMapper *mapper, Witness *witness);
    Slot *(*map_variable)(struct PointMapper *mapper, Slot *variable); /* or NULL */
    const Binding *added;                                              /* to each list */
    Map formulas;
} PointMapper;

const Binding *map_bindings(PointMapper *mapper, const Binding *bindings);

#endif
