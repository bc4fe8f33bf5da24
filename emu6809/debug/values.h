/* The program's variables as C sees them: types and places from DWARF, values from memory.
 * Without -g, a symbol of 1, 2 or 4 bytes is taken for an integer and any other for its bytes. */
#ifndef EMU6809_DEBUG_VALUES_H
#define EMU6809_DEBUG_VALUES_H

#include "emu6809/debug/monitor.h"

typedef enum {
    DATA_OPAQUE, /* void, or a function */
    DATA_INTEGER,
    DATA_CHARACTER,
    DATA_BOOLEAN,
    DATA_FLOAT,
    DATA_ENUM,
    DATA_POINTER,
    DATA_ARRAY,
    DATA_RECORD,
} DataKind;

typedef struct DataType DataType;

/* A member of a struct or union, or with no type, a constant of an enum. */
typedef struct {
    const char *name; /* NULL for an anonymous member */
    const DataType *type;
    int64_t value; /* a member's offset in bits */
    int bits;      /* of a bit-field */
} DataMember;

struct DataType {
    DataKind kind;
    int size;
    bool is_signed;
    const char *name;       /* "long", "struct ship"; or NULL */
    const DataType *target; /* of a pointer or an array */
    VECTOR(DataMember) members;
};

/* What is known of a variable that optimized code does not keep in memory. */
typedef struct {
    int size;
    uint8_t *bytes;
    bool *is_known;
} HeldBytes;

typedef struct {
    const DataType *type;
    bool in_memory, is_local;
    uint16_t address;
    int first_bit, bits;         /* of a bit-field */
    int64_t number;              /* if it is not in memory; of a float, the bits */
    bool in_register;            /* `address` is then its number in TFR */
    const GuestOverlay *overlay; /* that it lies in or points into, if that is known */
    const HeldBytes *held;       /* that it is part of, or NULL; `address` is then its offset */
    bool may_be_stale;           /* it is in memory as a thing of C's, not as mere bytes */
} Datum;

#define OPTIMIZED_OUT "<optimized out>"

typedef VECTOR(Datum) DatumVector;

typedef struct {
    const char *name;
    Datum datum;
    bool is_parameter, is_lost; /* the latter: wholly optimized out */
    int line;                   /* of its declaration */
} GuestVariable;

typedef VECTOR(GuestVariable) GuestVariableVector;

/* The view from one frame of the call stack. All that it returns lives in its arena. */
typedef struct {
    Arena *arena;
    Monitor *monitor;
    int frame;
    DatumVector history; /* the values of $1, $2 and so on */
    Map types;           /* by their place in the DWARF */
} FrameView;

/* The same view, with another arena for what it returns. */
static inline FrameView view_in(Arena *arena, const FrameView *view)
{
    return (FrameView){arena, view->monitor, view->frame, .history = view->history};
}

/* The parameters and locals in scope, outermost first. */
GuestVariableVector view_locals(FrameView *view);
/* A local, else a global, else an enum's constant, else a symbol. Returns whether there is one. */
bool view_find(FrameView *view, const char *name, GuestVariable *found);
/* The type of a typedef's name, or of "struct TAG" and the like; or NULL. */
const DataType *view_find_type(FrameView *view, const char *name);
/* If a type's name comes next, moves past it and returns the type; or else NULL. */
const DataType *view_read_type(FrameView *view, const char **text);
/* Moves past blanks and any letters and digits, and returns those. */
const char *take_identifier(Arena *arena, const char **text);

/* Works out a C expression, or returns false with the reason. It may name the registers as $pc,
 * $d and so on, and write hexadecimal with a dollar sign too. */
bool view_evaluate(FrameView *view, const char *text, Datum *result, const char **problem);
/* The same, but its result may be optimized out, as memory that is watched may be for a while. */
bool view_evaluate_place(FrameView *view, const char *text, Datum *result, const char **problem);

DataType *data_type_new(Arena *arena, DataKind kind, int size, bool is_signed);
const DataType *data_pointer_type(Arena *arena, const DataType *target);
int data_element_count(const DataType *array);
void data_type_write(Buffer *out, const DataType *type, bool with_members);
Datum datum_member(Datum record, const DataMember *member);
/* Which byte of the program an address is, that was got from this value. */
GuestAddress datum_locate(const FrameView *view, Datum datum, uint16_t address);
/* How many it takes in memory. */
int datum_bits(Datum datum);
/* Whether any of it has been optimized out. datum_write says so by itself. */
bool datum_is_lost(const FrameView *view, Datum datum);
/* A scalar's value or bits; of an array or a function, its address. */
int64_t datum_number(const FrameView *view, Datum datum);
/* The value of a number of any type. */
double datum_real(const FrameView *view, Datum datum);
/* `format` is one of gdb's letters x, d, u, o, t, a and c, or 0 to go by the type. */
void datum_write(const FrameView *view, Buffer *out, Datum datum, char format);

#endif
