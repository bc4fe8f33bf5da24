/* What the parsers of command lines share. */
#ifndef TOOLS_CC6809_PARSER_H
#define TOOLS_CC6809_PARSER_H

#include "tools/cc6809/options.h"

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    Options *options;
    int argc;
    char **argv;
    InputKind language;     /* from -x */
    const char *ram_size;   /* from --ram, or NULL */
    bool has_build_options; /* any but --new and --target */
} OptionParser;

#define REFUSE(parser, ...) report_error((parser)->diagnostics, NOWHERE, __VA_ARGS__)

/* Returns true. */
bool stop_at(Options *options, Goal goal);

InputKind kind_of_path(const char *path);
bool add_input_file(OptionParser *parser, const char *path);
/* Adds getopt's argument. Returns true. */
bool add_argument(OptionParser *parser, StringVector *strings);
/* Takes one of the letters that mean the same to every compiler. */
bool take_common_option(OptionParser *parser, int option, const char *word);

/* Takes one of gcc's words with a single dash, and the word after it if that is its value. */
bool take_word(OptionParser *parser, const char *word);

/* Once all the words are read: fills in what they leave open, and refuses what cannot go together.
 */
bool settle_options(OptionParser *parser);

#endif
