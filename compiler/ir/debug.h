/* What -g knows of variables and their types. It rides on symbols and slots, and no pass reads it,
 * so it cannot change the code; points.h has the rest. A NULL type is void, and a name that is
 * absent is "". */
#ifndef COMPILER_IR_DEBUG_H
#define COMPILER_IR_DEBUG_H

#include <stdbool.h>

#include "support/vector.h"

#define DEBUG_KINDS(X)      \
    X(SIGNED, "signed")     \
    X(UNSIGNED, "unsigned") \
    X(BOOLEAN, "boolean")   \
    X(FLOAT, "float")       \
    X(POINTER, "pointer")   \
    X(ARRAY, "array")       \
    X(FUNCTION, "function") \
    X(STRUCT, "struct")     \
    X(UNION, "union")       \
    X(ENUM, "enum")         \
    X(TYPEDEF, "typedef")   \
    X(CONST, "const")       \
    X(VOLATILE, "volatile")

typedef enum {
#define X(name, text) DEBUG_##name,
    DEBUG_KINDS(X)
#undef X
} DebugKind;

enum { DEBUG_INCOMPLETE = -1 };

typedef struct DebugType DebugType;

/* A member, an enumerator or a parameter. */
typedef struct {
    const char *name;
    const DebugType *type;
    int position;  /* in bits from the start; of an enumerator, its value */
    int bit_width; /* 0 unless it is a bit-field */
} DebugMember;

struct DebugType {
    DebugKind kind;
    const char *name;
    int size; /* in bytes, but of an array in elements; or DEBUG_INCOMPLETE */
    const DebugType *base;
    VECTOR(DebugMember) members;
};

/* A variable, or a function with the type of its result. */
typedef struct {
    const char *name;
    const char *owner; /* the function that a static variable is local to */
    const DebugType *type;
    int line;
    bool is_external, is_parameter;
    bool is_indirect; /* its slot holds only its address */
} DebugEntity;

#endif
