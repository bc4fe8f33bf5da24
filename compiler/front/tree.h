/* What the parser hands to lowering: objects, typed expressions and lists of statements.
 *
 * The parser has done all that needs the rules of C. Every conversion is an EXPR_CAST, pointer
 * arithmetic is scaled, constants are folded, and the statements that steer are labels and jumps.
 * An expression that designates an object is read by whatever uses its value. */
#ifndef COMPILER_FRONT_TREE_H
#define COMPILER_FRONT_TREE_H

#include "compiler/front/type.h"

/* Bits of a float. */
#define FLOAT_SIGN 0x80000000u
#define FLOAT_INFINITY 0x7F800000u
#define FLOAT_QUIET_NAN 0x7FC00000u

typedef struct Expr Expr;
typedef struct SourceObject SourceObject;
typedef struct Statement Statement;
typedef VECTOR(Expr *) ExprVector;
typedef VECTOR(SourceObject *) SourceObjectVector;
typedef VECTOR(Statement *) StatementVector;

/* A block within a function's outermost one. */
typedef struct SourceBlock {
    struct SourceBlock *outer;
    DebugScope *scope; /* for lowering */
} SourceBlock;

typedef enum {
    EXPR_INVALID,     /* stands in after an error, and draws no more messages */
    EXPR_CONSTANT,    /* bits; those above the type's width are zero */
    EXPR_OBJECT,      /* object */
    EXPR_LITERAL,     /* object: a compound literal, filled anew each time if it is automatic */
    EXPR_DEREFERENCE, /* *left */
    EXPR_MEMBER,      /* left.member */
    EXPR_ADDRESS,     /* &left */
    EXPR_CAST,        /* (type)left */
    EXPR_BINARY,      /* left op right, on the bits of its operands */
    EXPR_COMPARE,     /* left condition right; floats by the signed conditions */
    EXPR_AND,
    EXPR_OR,
    EXPR_CONDITIONAL, /* test ? left : right */
    EXPR_COMMA,
    EXPR_ASSIGN,     /* left = right */
    EXPR_POSTFIX,    /* the same, but its value is the old one */
    EXPR_OLD_VALUE,  /* what the target of the nearest assignment that is_update holds */
    EXPR_CALL,       /* left(arguments) */
    EXPR_STATEMENTS, /* ({ statements; left; }), where left may be NULL */
    EXPR_VARARGS,    /* the address of the first unnamed argument */
    EXPR_UNREACHABLE,
} ExprKind;

/* Which of the operands or arguments of an expression with effects is computed first. */
typedef enum { ORDER_FREE, ORDER_FROM_LEFT, ORDER_FROM_RIGHT } OperandOrder;

struct Expr {
    ExprKind kind;
    int height;
    const Type *type;
    Place place;
    Expr *left, *right;
    bool has_effects, has_parentheses;
    OperandOrder order;
    bool stays_wide; /* a constant that CMOC never takes for a byte */
    Expr *uncut;     /* of a constant byte: the word that CMOC folded it to, if that differs */
    union {
        uint64_t bits;
        SourceObject *object;
        const Member *member;
        Op op;
        Condition condition;
        Expr *test;
        bool is_update;
        ExprVector arguments;
        StatementVector statements;
    };
};

/* One step of an initializer. The steps are in the order written, and a later one wins. */
typedef struct {
    int offset, size;
    const Member *bit_field; /* or NULL */
    Expr *value;             /* NULL clears the bytes; a string may be longer or shorter */
} InitialValue;

typedef struct {
    VECTOR(InitialValue) values;
    int end;       /* of the last byte that a value touches */
    bool has_gaps; /* some bit before `end` may get no value */
} Initializer;

typedef enum { LINKAGE_NONE, LINKAGE_INTERNAL, LINKAGE_EXTERNAL } Linkage;
typedef enum { FORMAT_NONE, FORMAT_PRINTF, FORMAT_SCANF } FormatKind;

typedef struct {
    const char *name; /* NULL leaves it to the code generator */
    Place place;
} SectionChoice;

typedef struct {
    FunctionKind kind; /* never FUNCTION_NAKED, since a handler may be naked too */
    FormatKind format;
    int format_index, first_checked; /* these count from 1 */
    SectionChoice section;
    const CallingConvention *convention; /* or NULL */
    bool is_naked, is_noreturn, is_weak, is_kept, may_be_unused, never_inline, prefers_inline;
    bool always_inline, has_gnu_inline;
    bool is_packed;    /* stored_packed */
    bool lacks_return; /* __norts__ */
} Attributes;

typedef struct {
    SourceObjectVector parameters, locals;
    StatementVector statements;
    Place end;
} FunctionBody;

typedef enum { NOT_INLINE = 1, PLAIN_INLINE = 2, EXTERN_INLINE = 4 } Inlineness;

/* A variable or function. All the declarations of one with linkage share it. */
struct SourceObject {
    const char *name;        /* NULL for a literal */
    const char *symbol_name; /* unless it is automatic */
    Place place;
    const Type *type;
    const Type *passed_as;     /* of a parameter of a definition: the type that callers give it */
    const SourceObject *owner; /* the function that a static variable is local to */
    const char *overlay;       /* that was in force at its definition, or NULL */
    Linkage linkage;
    Attributes attributes;
    bool is_automatic, is_register, is_parameter;
    bool is_indirect; /* a parameter that arrives as the address of a copy */
    bool is_inner;    /* a local of a block within the function's own */
    bool is_used;
    bool is_addressed;              /* by `&` */
    bool is_written;                /* before main, even if it is const */
    bool is_defined;                /* tentatively, if it is a variable without an initializer */
    bool is_implicit;               /* known only from its use */
    bool is_invalid;                /* its declaration had an error */
    unsigned declared_as;           /* the set of Inlineness of its declarations at file scope */
    Inlineness defined_as;          /* or 0 */
    bool needs_external_definition; /* a function whose body is not merely for inlining */
    bool is_weak_inline;            /* that external definition gives way to another */
    bool is_stream;                 /* it has been packed, and has a new type and initializer */
    bool has_unpacked_size;         /* its bytes have been found to be a stream */
    int unpacked_size;
    Life life;
    SourceBlock *block; /* that an automatic one is declared in, or NULL */
    Initializer *initializer;
    const uint8_t *string; /* the bytes of a string literal */
    FunctionBody *body;
    Symbol *symbol; /* these two are for lowering */
    Slot *slot;
};

/* The statement expression that some code is in. No jump may enter one. */
typedef struct Region {
    const struct Region *outer;
} Region;

typedef struct Label {
    Name *name; /* NULL if the parser made it up */
    Place place;
    const Region *region;
    bool is_defined, is_used;
    Block *block; /* for lowering */
} Label;

typedef struct {
    uint64_t number;
    Label *label;
} Case;

/* A run of an operand's text, or one word of it. */
typedef struct {
    const char *text;
    const Name *word;     /* NULL if it cannot be a label or a name of C */
    SourceObject *object; /* what the word named where it stood, or NULL */

    bool is_marked;     /* :name, or a name that can only be C's */
    bool prefers_label; /* any label of the file comes before a variable */
    Place place;
} OperandPiece;

typedef enum {
    LINE_EMPTY, /* but for a label */
    LINE_INSTRUCTION,
    LINE_EQUATE,
    LINE_DATA,
    LINE_DIRECTIVE, /* any other, or a macro */
} AssemblyLineKind;

typedef struct {
    AssemblyLineKind kind;
    const Name *label;    /* or NULL */
    const char *mnemonic; /* or "" */
    VECTOR(OperandPiece) operand;
    Location location;
    int paragraph; /* blank lines end the reach of a label with '@' */
} AssemblyLine;

typedef struct {
    VECTOR(AssemblyLine) lines;
    SourceObject *function; /* NULL at file scope */
    int functions_before;   /* those whose definitions have begun */
    int last_paragraph;
    CellSet kept_cells; /* these two are for lowering */
    Symbol *symbol;
} Assembly;

typedef enum {
    STATEMENT_EXPRESSION,
    STATEMENT_DECLARE, /* an automatic object, with its initializer if it has one */
    STATEMENT_LABEL,
    STATEMENT_JUMP,
    STATEMENT_BRANCH, /* to `label` if the expression is not zero, or else to `otherwise` */
    STATEMENT_SWITCH, /* by `cases`, or else to `otherwise` */
    STATEMENT_RETURN, /* the expression may be NULL */
    STATEMENT_ASSEMBLY,
} StatementKind;

struct Statement {
    StatementKind kind;
    Place place;
    SourceBlock *block; /* or NULL */
    Expr *expr;
    Label *otherwise;
    union {
        SourceObject *object;
        Label *label;
        VECTOR(Case) cases;
        Assembly *assembly;
    };
};

typedef struct {
    SourceObjectVector objects;   /* all that are not automatic, in order of first declaration */
    SourceObjectVector functions; /* in order of definition */
    VECTOR(Assembly *) assemblies;
    SourceObject *starter; /* a function that runs before main, or NULL */
    StringVector required; /* library symbols that the calls need besides their callees */
} Program;

/* A constant that the linker can finish: a number, plus the address of an object if there is one.
 */
typedef struct {
    SourceObject *object;
    uint64_t bits;
} Constant;

/* Its pieces, as they were written. */
const char *operand_text(Arena *arena, const AssemblyLine *line);

bool evaluate_constant(const Expr *expr, Constant *constant);
/* Writes a step into the bytes of its object, and gives any scalar that it has. Fails unless the
 * step is constant. */
bool store_initial_value(uint8_t *bytes, const InitialValue *step, Constant *constant);
/* A scalar constant as another scalar type. */
uint64_t convert_constant(uint64_t bits, const Type *from, const Type *to);
bool constant_is_true(const Expr *constant);
/* The value of an integer constant; a huge unsigned one comes out negative. */
int64_t constant_value(const Expr *constant);
/* The FloatOrder bits for which a comparison of floats holds. */
unsigned float_orders(Condition condition);

#endif
