/* Reading: from text to items and symbols.
 *
 * The parsing functions read at the assembler's `cursor`, which always points into its `line`, and
 * move it on. Those that return false or NULL have reported why. */
#ifndef BINUTILS_AS_READ_READ_H
#define BINUTILS_AS_READ_READ_H

#include "binutils/as/assembler.h"

typedef enum {
    TAKES_LABEL = 1,    /* the line's label names something other than its address */
    IS_CONDITIONAL = 2, /* it is read even in text that is skipped */
    ENDS_MACRO = 4,
    FITS_STRUCTURE = 8,
    TAKES_STRING = 16, /* between a pair of any character */
    BEGINS_MACRO = 32,
    IS_OPTIONAL = 64, /* `argument` is a set of pragmas, and it exists only under one of those */
    IS_OUR_OWN = 128, /* lwasm lacks it, so a macro may have its name */
    IS_RARE = 256,    /* its name is more likely the user's, unless the dialect reserves it */
} OperationTrait;

/* What may stand in a line's second field. `names` is a list with spaces between. */
typedef struct {
    const char *names;
    bool (*parse)(Assembler *as, int argument);
    int argument;
    unsigned traits;
} Operation;

typedef struct {
    const char *text;
    int length;
} LineWord;

/* What is put back when an included text or a macro ends. */
typedef struct {
    AsLine *line;
    int scope, outer_pragma_count;
} OuterText;

/* scan.c */
AsPlace as_place(const Assembler *as);
void as_skip_blanks(Assembler *as);
/* The same, but only under a pragma that allows blanks within an operand. */
void as_skip_inner_blanks(Assembler *as);
void as_skip_rest(Assembler *as);
bool as_accept(Assembler *as, char c);
bool as_expect(Assembler *as, char c);
/* Refuses what is at the place. A character that cannot be seen is named instead of `reason`. */
bool as_unexpected(Assembler *as, AsPlace place, const char *reason);
/* Takes a comma and the blanks after it. */
bool as_accept_comma(Assembler *as);
bool as_at_operand_end(const Assembler *as);
int as_name_length(const Assembler *as, const char *text);
const char *as_parse_name(Assembler *as);
/* Text, perhaps none, up to a blank or one of the characters of `stops`. */
const char *as_parse_until(Assembler *as, const char *stops);
/* Takes at most so many digits. */
int as_parse_digits(Assembler *as, int base, int most);
/* Text between a pair of any character. */
bool as_parse_string(Assembler *as, bool has_escapes, Buffer *string);
/* Looks up a name in a map whose keys are in lower case. */
void *as_find_folded(const Map *map, const char *name, int length);
char *as_fold(Arena *arena, const char *name, size_t length);

/* input.c */
void as_read_source(Assembler *as, const Source *source, const char *listed_name);
/* Counts a statement against the limits. */
bool as_count_statement(Assembler *as, size_t text_size);
/* Without quotes, a path ends at any of `stops` too. */
const char *as_parse_path(Assembler *as, const char *stops);
/* Finds and reads the file that the source names at the place. Fails if `name` is NULL. */
const Source *as_read_file(Assembler *as, const char *name, AsPlace place);
/* Lines that the current one brings in are read between these two. */
bool as_begin_inner_text(Assembler *as, OuterText *outer);
void as_end_inner_text(Assembler *as, OuterText outer);
bool as_read_included(Assembler *as, const Source *text, const char *listed_name);
bool as_include(Assembler *as, int unused);

/* text.c */
bool as_set_string(Assembler *as, int unused);
bool as_include_string(Assembler *as, int unused);
/* The operand of `ifstr`. */
bool as_parse_comparison(Assembler *as, bool *holds);

/* macro.c */
bool as_begin_macro(Assembler *as, int unused);
bool as_end_macro(Assembler *as, int unused);
/* Begins a definition that is thrown away. */
void as_skip_macro(Assembler *as);
void as_add_to_macro(Assembler *as);
/* Reads lines, with '\n' between them, in place of the current one. */
bool as_read_built_in(Assembler *as, const char *lines);
void as_warn_of_hidden_macro(Assembler *as, AsMacro *macro);
bool as_expand_macro(Assembler *as, const AsMacro *macro);
void as_check_macro_closed(Assembler *as);

/* statement.c */
void as_add_operations(Assembler *as, const Operation *operations, int count);
void as_read_line(Assembler *as, AsLine *line);
/* Defines the line's label, unless it has none or that has been taken. */
bool as_define_line_label(Assembler *as);

/* fields.c */
/* Leaves the cursor at the operand, and returns the operation's name. */
LineWord as_split_fields(Assembler *as);
bool as_starts_comment(const char *text);
bool as_label_has_colon(const Assembler *as);
void as_warn_of_label(Assembler *as, const char *name, AsPlace place);
void as_check_lone_label(Assembler *as);
/* Both take the line's label, which must be there. The second wants it to be a name. */
const char *as_take_word(Assembler *as);
const char *as_take_label(Assembler *as);

/* comment.c */
/* How much of the current line, whose fields have just been split, comes before its comment. */
size_t as_length_before_comment(const Assembler *as);
/* Warns if the comment at the cursor was surely meant as an operand, or as more of one. */
void as_check_comment(Assembler *as, bool follows_operand);
/* Refuses a comment that was meant for the C preprocessor. */
void as_check_for_directive(Assembler *as, const char *comment);

/* conditional.c */
void as_add_conditionals(Assembler *as);
bool as_is_skipping(const Assembler *as);
void as_check_conditionals_closed(Assembler *as);

/* data.c, directive.c */
void as_add_data_directives(Assembler *as);
void as_add_directives(Assembler *as);

/* origin.c */
void as_add_origins(Assembler *as);
/* Refuses the line's operation if there will be no link. */
bool as_check_for_linker(Assembler *as);
/* Within `phase`, makes a relative operand count from where the instruction will run. */
void as_aim_at_phase(Assembler *as, SectionItem *item);

/* instruction.c */
void as_add_instructions(Assembler *as);
/* The operands of `tfm`. */
bool as_parse_block_move(Assembler *as, int unused);
bool as_parse_instruction(Assembler *as, int argument);
Width as_parse_width(Assembler *as);
/* Starts from the form that the instruction has, and leaves to layout what is not known yet. */
void as_choose_offset(Assembler *as, SectionItem *item);
bool as_add_instruction(Assembler *as, SectionItem *item);

/* branch.c */
void as_add_chosen_branches(Assembler *as);
bool as_parse_branch(Assembler *as, Mnemonic mnemonic);
/* Takes the line's label, which is "!". */
void as_define_branch_point(Assembler *as);
bool as_at_branch_point(const Assembler *as);
const Expression *as_parse_branch_point(Assembler *as);
void as_check_branch_points(Assembler *as);

/* foreign.c */
void as_add_foreign_instructions(Assembler *as);
bool as_refuse_6309(Assembler *as, AsPlace place, const char *what);
/* Says why an optional operation does not exist here, if there is anything to say. */
bool as_explain_optional(Assembler *as, const Operation *operation);

/* rows.c */
void as_add_row_directives(Assembler *as);
void as_set_row(Assembler *as, AsLine *line);
void as_reserve_line_table(Assembler *as);

/* pragma.c */
bool as_pragma(Assembler *as, int is_lenient);
/* The name that sets just these pragmas, or NULL. */
const char *as_pragma_name(unsigned pragmas);
bool as_choose_dialect(Assembler *as, int unused);
/* Obeys `*pragma`, `*pragmapush` and `*pragmapop`, which are comments to other assemblers. */
void as_read_comment(Assembler *as, const char *text);
/* Reads a pragma's name and says whether it is in force. */
bool as_parse_pragma_state(Assembler *as, bool *is_on);

/* structure.c */
bool as_begin_structure(Assembler *as, int unused);
/* Tells the listing how far into a structure the line is, if it is in one. */
void as_note_field(Assembler *as);
bool as_end_structure(Assembler *as);
bool as_add_field(Assembler *as, int size, const Structure *type);
bool as_reserve_structure(Assembler *as, const Structure *structure);
void as_check_structure_closed(Assembler *as);

/* symbol.c */
void as_begin_scope(Assembler *as);
/* Among the symbols whose letter case does not count. */
AsSymbol *as_find_in_any_case(Assembler *as, const char *key);
/* Gives an undefined symbol the value of another. */
void as_make_alias(Assembler *as, AsSymbol *alias, AsSymbol *symbol);
/* A label that is in no table, and that `phase` does not move. */
AsSymbol *as_unnamed_label(Assembler *as, Position position);
/* Makes the symbol stand for the address at which the position will run. */
void as_make_label(Assembler *as, AsSymbol *symbol, Position position);
AsSymbol *as_find_symbol(Assembler *as, const char *name);
/* Makes it known in every scope, even if its name is that of a local label. */
void as_import(Assembler *as, AsSymbol *symbol);
/* Finds the symbol, or adds it as undefined. */
AsSymbol *as_symbol(Assembler *as, const char *name, AsPlace place);
AsSymbol *as_define_label(Assembler *as, const char *name, AsPlace place);
AsSymbol *as_define_value(Assembler *as, const char *name, AsPlace place, AsSymbolKind kind,
                          const Expression *value);
/* The address at which the line starts. */
AsSymbol *as_here(Assembler *as);
/* The source uses a name, or asks whether it is defined. */
void as_note_question(Assembler *as, const char *name);

/* undefined.c */
void as_check_symbols(Assembler *as);

/* expression.c */
const Expression *as_parse_expression(Assembler *as);
/* An expression whose value must be a number at once. */
bool as_parse_constant(Assembler *as, int *number);
bool as_parse_in_range(Assembler *as, int least, int most, int *number);
/* The length of an operator such as .AND. at the start of the text, or 0. */
int as_dotted_operator_length(const char *text);

#endif
