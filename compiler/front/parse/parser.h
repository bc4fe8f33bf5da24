/* The parser: recursive descent that types and checks what it reads as it goes.
 *
 * After a syntax error the parser sees only TOKEN_END, so every rule returns at once, and messages
 * are muted. The nearest list of declarations or statements then calls parser_recover. */
#ifndef COMPILER_FRONT_PARSE_PARSER_H
#define COMPILER_FRONT_PARSE_PARSER_H

#include "compiler/front/preprocess/preprocessor.h"
#include "compiler/front/tree.h"

/* What an earlier reading of the same file has learnt. */
typedef struct {
    Map names;
    VECTOR(Record *) records; /* those outside functions, as they were met */
} Foresight;

/* For a unit that has read nothing yet. Returns NULL unless its dialect knows names ahead. */
Foresight *foresee(const Unit *unit, const Source *source);
Program *parse_program(Unit *unit, Preprocessor *preprocessor, Foresight *foresight);

/* The rest is for the files of this folder. */

typedef enum { BINDING_OBJECT, BINDING_TYPEDEF, BINDING_ENUMERATOR, BINDING_TAG } BindingKind;

/* What a name means in one scope. */
typedef struct NameBinding {
    BindingKind kind;
    Name *name;
    Place place;
    int depth; /* 0 is file scope */
    struct NameBinding *shadowed;
    SourceObject *object;
    const Type *type;
    uint64_t value;
    bool is_doubtful; /* an enumerator whose value had an error */
} NameBinding;
typedef VECTOR(NameBinding *) NameBindingVector;

typedef struct {
    Statement *statement;
    Map places; /* of the cases, by number */
} OpenSwitch;

/* Where the statements being read go, and where they may jump. */
typedef struct {
    StatementVector *statements;
    Label *break_label, *continue_label;
    OpenSwitch *selection;
    const Region *region;
} Flowing;

typedef struct {
    Label *label;
    Place place;
    const Region *region;
} Goto;

/* A step of a global variable's initializer that is no constant. */
typedef struct {
    SourceObject *object;
    int step;
} ComputedValue;

typedef struct {
    Unit *unit;
    Arena *arena;
    Preprocessor *preprocessor;
    Program *program;

    Token token, previous, ahead;
    Token offender; /* the real current token, while a syntax error unwinds */
    bool has_ahead;
    int braces, parentheses; /* how many are open before the current token */

    NameBindingVector bindings;
    int depth;
    IntVector open_scopes; /* their numbers */
    int scope_count;
    SourceBlock *block; /* the innermost, or NULL */
    Map strings;
    int unevaluated;      /* above 0 within an operand that is never computed */
    Foresight *foresight; /* or NULL */
    int records_met;      /* of those that it has */
    VECTOR(ComputedValue) computed_values;

    SourceObject *function; /* or NULL; the fields below are about it */
    Flowing flowing;
    VECTOR(Label *) labels;
    VECTOR(Goto) gotos;
} Parser;

typedef struct {
    const Type *type;
    Place place;
    TokenKind storage; /* the keyword, or TOKEN_END */
    Attributes attributes;
    bool is_inline, lacks_type, is_invalid;
} Specifiers;

typedef enum { NAME_REQUIRED, NAME_OPTIONAL, NAME_FORBIDDEN } Naming;

typedef struct {
    Name *name;
    Place place;
    const Type *type;
    Attributes attributes;   /* those of the specifiers too */
    const char *symbol_name; /* from asm("name"), or NULL */
    /* If the name itself is followed by parameters: */
    bool has_parameters;
    SourceObjectVector parameters;
    NameBindingVector parameter_scope;
} Declarator;

/* parser.c */
Token advance(Parser *parser);
const Token *peek(Parser *parser);
bool accept_token(Parser *parser, TokenKind kind);
void expect_token(Parser *parser, TokenKind kind);
/* Returns NULL after a syntax error. */
Name *expect_name(Parser *parser);
/* `what` completes "expected ...". */
void syntax_error(Parser *parser, const char *what);
/* If there was a syntax error, skips to the end of the item that began `braces` deep. */
void parser_recover(Parser *parser, int braces);
const char *spell_type(Parser *parser, const Type *type);

static inline bool is_at(const Parser *parser, TokenKind kind)
{
    return parser->token.kind == kind;
}

/* scope.c */
/* The variable or function that a name stands for just now, or NULL. */
SourceObject *object_named(const Name *name);
/* Whether a token is the name of an enumerator that is in scope. */
bool names_enumerator(const Token *token);
void open_scope(Parser *parser);
/* Returns the bindings that it had. */
NameBindingVector close_scope(Parser *parser);
void reopen_scope(Parser *parser, NameBindingVector bindings);
/* Reports a name that the scope has already. */
NameBinding *bind_name(Parser *parser, BindingKind kind, Name *name, Place place);
/* Whether a name stands for a mere prototype, which a declaration of another kind may replace. */
bool gives_way(const Parser *parser, const Name *name);
/* The ordinary binding that the innermost scope has, or NULL. */
NameBinding *binding_here(const Parser *parser, const Name *name);
void report_clash(Parser *parser, Place place, const char *cause, const Name *name, Place earlier);
void warn_of_unused(Parser *parser, const SourceObject *object);

/* foresight.c */
/* It is empty, unless it is foreseen. */
Record *new_record(Parser *parser);
/* The function as it is at the end of the file, or NULL. */
const SourceObject *foreseen_function(const Parser *parser, const Name *name);
/* The meaning of a name that is not declared yet, or NULL. */
const NameBinding *foreseen_binding(Parser *parser, Name *name);

/* specifier.c */
bool starts_specifiers(Parser *parser);
bool is_specifier(const Token *token);
Specifiers parse_specifiers(Parser *parser);
unsigned parse_qualifiers(Parser *parser, Attributes *attributes);

/* attribute.c */
void parse_attributes(Parser *parser, Attributes *attributes);
/* Reads attributes where none of them means anything. `what` is like "a type". */
void skip_attributes(Parser *parser, const char *what);
void merge_attributes(Parser *parser, Attributes *into, const Attributes *from);

/* section.c */
/* From after the attribute's name. A section that is refused has no name. */
SectionChoice parse_section(Parser *parser);
void merge_section(Parser *parser, SectionChoice *into, SectionChoice from);
/* Reports a section or packing among the attributes. `what` is like "a parameter". */
void refuse_storage(Parser *parser, const Attributes *attributes, const char *what);
/* Whether the object, once all its declarations have been read, suits its section. */
void check_section(Parser *parser, const SourceObject *object);

/* packed.c */
/* After each declaration of a name that is not automatic. It acts if the attributes ask for it. */
void pack_variable(Parser *parser, SourceObject *object, Place place);
/* Reports the attribute on a function, once all its declarations have been read. */
void check_packing(Parser *parser, SourceObject *object);
Expr *reject_packed_use(Parser *parser, SourceObject *object, Place place);
/* These read what is between the parentheses of a built-in function. */
Expr *parse_stream_of(Parser *parser, Place place);
Expr *parse_unpacked_size(Parser *parser, Place place);

/* convention.c */
/* That of a function type which is written here. */
const CallingConvention *convention_at(const Parser *parser, Place place);
/* From after the attribute's name. Returns NULL after an error. */
const CallingConvention *parse_convention(Parser *parser);
/* Applies an attribute, the convention of an earlier declaration, or a pragma. */
void settle_convention(Parser *parser, Declarator *declarator, bool names_type);
/* What the linker calls an external name that is first declared here. */
const char *link_name(Parser *parser, const char *name, const Type *type, Place place);
/* Whether these are pointers to functions, and a call through one could not reach the other. */
bool conventions_clash(const Type *from, const Type *to);

/* record.c */
const Type *parse_tagged_type(Parser *parser);

/* declarator.c */
Declarator parse_declarator(Parser *parser, const Specifiers *specifiers, Naming naming);
const Type *parse_type_name(Parser *parser);
const Type *adjusted_parameter(Parser *parser, const Type *type);
/* Reports an array that is too large, and makes it smaller. */
const Type *checked_array(Parser *parser, const Type *element, int64_t length, Place place);

/* declaration.c */
void parse_declaration(Parser *parser);
void parse_static_assertion(Parser *parser);
const char *current_overlay(const Parser *parser);
SourceObject *new_linked_object(Parser *parser, Name *name, const Type *type, Place place);
/* Declares `int name()` for a name that is used without a declaration. */
SourceObject *declare_implicitly(Parser *parser, Name *name, Place place);
SourceObject *declare_linked(Parser *parser, const Specifiers *specifiers,
                             const Declarator *declarator);
/* An object without linkage. */
SourceObject *new_object(Parser *parser, const char *name, const Type *type, Place place,
                         bool is_automatic);
bool require_complete(Parser *parser, const Type *type, Place place, const char *what);
void finish_declarations(Parser *parser);

/* function.c */
void parse_function(Parser *parser, const Specifiers *specifiers, Declarator *declarator);

/* inline.c */
void note_inline_declaration(Parser *parser, SourceObject *function, const Specifiers *specifiers);
void note_inline_definition(Parser *parser, SourceObject *function, const Specifiers *specifiers);
/* Whether a definition with these specifiers takes the place of the one that the function has. */
bool may_be_redefined(const Parser *parser, const SourceObject *function,
                      const Specifiers *specifiers);

/* initializer.c */
/* Also completes the type of an array without a length. */
void parse_initializer(Parser *parser, SourceObject *object);

/* first_values.c */
/* Once the whole file has been read. */
void settle_first_values(Parser *parser);

/* statement.c */
Statement *add_statement(Parser *parser, StatementKind kind, Place place, Expr *expr);
/* From after '{' to before '}', in the current scope. */
void parse_block_items(Parser *parser);
Expr *parse_statement_expression(Parser *parser);
void check_labels(Parser *parser);

/* assembly.c */
bool starts_assembly(Parser *parser);
void parse_assembly(Parser *parser);

/* offsets.c */
void check_argument_offsets(Parser *parser, const SourceObject *function);

/* expression.c */
Expr *parse_full_expression(Parser *parser);
Expr *parse_assignment(Parser *parser);
Expr *parse_conditional(Parser *parser);
/* These return false after an error. */
bool parse_integer_constant(Parser *parser, int64_t *value);
bool require_integer_constant(Parser *parser, const Expr *expr, int64_t *value);

/* primary.c */
Expr *parse_primary(Parser *parser);
Expr *parse_string(Parser *parser);
/* The bytes of what parse_string gave, which are none after an error. */
const char *string_text(const Expr *string);
Expr *parse_compound_literal(Parser *parser, const Type *type, Place place);

/* builtin.c */
/* Returns NULL unless the current token names a built-in function. */
Expr *parse_builtin(Parser *parser);

/* conversion.c */
Expr *new_expr(Parser *parser, ExprKind kind, const Type *type, Place place, Expr *left,
               Expr *right);
/* Counts a further operand toward the height and the effects of `expr`. */
void adopt_operand(Parser *parser, Expr *expr, const Expr *child);
Expr *new_constant(Parser *parser, const Type *type, uint64_t bits, Place place);
Expr *new_reference(Parser *parser, SourceObject *object, Place place);
Expr *invalid_expr(Parser *parser, Place place);
/* Reports an error unless one of the operands, which may be NULL, is invalid already. */
Expr *reject(Parser *parser, Place place, const Expr *left, const Expr *right, const char *format,
             ...) PRINTF_LIKE(5, 6);
/* An operand whose value is wanted: an array or function becomes a pointer. */
Expr *decayed(Parser *parser, Expr *expr);
Expr *promoted(Parser *parser, Expr *expr);
/* Without any check. The result is no lvalue. */
Expr *converted(Parser *parser, Expr *expr, const Type *type);
/* As by assignment. `action` is like "assigning to". */
Expr *assigned(Parser *parser, Expr *expr, const Type *type, const char *action);
Expr *make_cast(Parser *parser, Expr *expr, const Type *type, Place place);
/* A scalar to be compared with zero. */
Expr *make_test(Parser *parser, Expr *expr);
bool is_null_pointer(const Expr *expr);
/* The bit-field that gives an expression its value, or NULL. */
const Member *bit_field_of(const Expr *expr);
/* Warns of a constant that a bit-field cannot hold. */
void check_bit_field_value(Parser *parser, const Expr *value, const Member *member);

/* lvalue.c */
bool is_lvalue(const Expr *expr);
/* Without any check. */
Expr *address_as(Parser *parser, Expr *expr, const Type *pointer);
Expr *make_address(Parser *parser, Expr *expr, Place place);
Expr *make_dereference(Parser *parser, Expr *pointer, Place place);
Expr *make_subscript(Parser *parser, Expr *left, Expr *right, Place place);
Expr *make_member(Parser *parser, Expr *record, const Name *name, Place place);
Expr *make_assignment(Parser *parser, Expr *target, Expr *value, Place place);
/* target op= value, as EXPR_ASSIGN or EXPR_POSTFIX. */
Expr *make_update(Parser *parser, ExprKind kind, TokenKind op, Expr *target, Expr *value,
                  Place place);

/* designation.c */
/* The object that CMOC takes an expression for, or else the expression itself. */
Expr *as_designation(Parser *parser, Expr *expr, Place place);

/* operator.c */
/* Without any check, and folded. */
Expr *make_operation(Parser *parser, Op op, const Type *type, Expr *left, Expr *right, Place place);
/* Of operands that have been promoted, if they are to be. */
Expr *make_arithmetic(Parser *parser, TokenKind sign, Expr *left, Expr *right, Place place);
Expr *make_unary(Parser *parser, TokenKind op, Expr *expr, Place place);
Expr *make_binary(Parser *parser, TokenKind op, Expr *left, Expr *right, Place place);

/* narrow.c */
/* Whether what is spelled here has CMOC's arithmetic. */
bool is_narrow_at(const Parser *parser, Place place);
/* The same, for an operator with these operands. The make_ functions below need it to hold. */
bool are_narrow_operands(const Parser *parser, const Expr *left, const Expr *right, Place place);
Expr *make_narrow_unary(Parser *parser, TokenKind op, Expr *expr, Place place);
Expr *make_narrow_binary(Parser *parser, TokenKind op, Expr *left, Expr *right, Place place);
/* The value that `old op= value` converts and stores. */
Expr *make_narrow_update(Parser *parser, TokenKind op, Expr *old, Expr *value, Place place);
const Type *narrow_conditional_type(const Expr *left, const Expr *right);
/* Whether a case is no match for a selector, though it would be once both were promoted. */
bool misses_narrow_selector(const Parser *parser, const Expr *selector, const Expr *value);
/* A constant that, if it is a byte, remembers the word that it is cut from. */
Expr *cut_constant(Parser *parser, const Type *type, uint64_t bits, Place place);
/* That word, or else the expression itself. */
Expr *uncut(Expr *expr);
/* The type of a comparison, and of !, && and ||. */
const Type *truth_type(const Parser *parser, Place place);
OperandOrder operand_order(const Parser *parser, TokenKind op, const Type *type, Place place);

/* comparison.c */
Expr *make_comparison(Parser *parser, TokenKind op, Expr *left, Expr *right, Place place);
Expr *make_logical(Parser *parser, TokenKind op, Expr *left, Expr *right, Place place);
Expr *make_conditional(Parser *parser, Expr *test, Expr *left, Expr *right, Place place);

/* call.c */
/* Has the link take in a name of the library that no code refers to. */
void require_linking(Parser *parser, const char *name);
Expr *make_call(Parser *parser, Expr *callee, ExprVector arguments, Place place);

/* format.c */
/* Whether an argument of one type travels as the other does. */
bool passes_for(const Type *given, const Type *wanted);
void check_format(Parser *parser, const Attributes *attributes, ExprVector arguments);

#endif
