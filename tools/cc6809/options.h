/* The command line of cc6809, into which that of `cmoc` is turned too. */
#ifndef TOOLS_CC6809_OPTIONS_H
#define TOOLS_CC6809_OPTIONS_H

#include "binutils/ld/ld.h"
#include "compiler/front/front.h"
#include "compiler/opt/opt.h"
#include "support/command.h"

/* How far to go. Of several, the earliest counts. */
typedef enum {
    GOAL_RULES,
    GOAL_PREPROCESS,
    GOAL_CHECK,
    GOAL_ASSEMBLY,
    GOAL_OBJECT,
    GOAL_PROGRAM
} Goal;

typedef enum {
    INPUT_C,
    INPUT_ASSEMBLY_WITH_CPP,
    INPUT_ASSEMBLY,
    INPUT_OBJECT,
    INPUT_ARCHIVE,
    INPUT_LIBRARY,
    INPUT_UNKNOWN
} InputKind;

typedef struct {
    const char *path; /* of INPUT_LIBRARY: what followed -l */
    InputKind kind;
} Input;

/* Rules for make. */
typedef struct {
    bool are_wanted, omit_system, has_phony_targets;
    bool names_itself; /* the rule's own file is a target too */
    const char *path;
    StringVector targets; /* already quoted */
} RuleOptions;

/* Texts that are gathered on the way, and written at the end. */
typedef enum {
    REPORT_MAP,
    REPORT_LISTING,
    REPORT_ASSEMBLY,
    REPORT_IR,
    REPORT_LWLINK_MAP,
    REPORT_COUNT
} Report;

typedef struct {
    Goal goal;
    VECTOR(Input) inputs;
    const char *output;           /* or NULL */
    const char *profile_path;     /* or NULL */
    const char *title, *controls; /* of a page, or NULL */
    const char *project;          /* the folder of --new, or NULL */
    const char *report_paths[REPORT_COUNT];
    FrontOptions front;
    OptimizerOptions optimizer;
    LinkOptions link;
    RuleOptions rules;
    Placement placement;
    const char *object_folder; /* where objects go that have no -o, or NULL */
    StringVector last_paths;   /* -idirafter */
    StringVector data_paths;   /* --file */
    StringVector library_paths, pragmas, emulator_arguments;
    bool has_machine, has_level, omits_ir, has_source_comments, is_verbose, runs;
    bool prints_compat_folder, prints_clang_flags;
    bool keeps_calls; /* -fno-inline */
    bool omits_headers, omits_libraries, omits_start_up, omits_dialect_library;
    bool is_boot_track;
    bool compresses;
    bool makes_page; /* it is linked as for ELF */
} Options;

/* Each returns GO_ON, or the status to exit with. */
int parse_cmoc_options(Arena *arena, Diagnostics *diagnostics, int argc, char **argv,
                       Options *options);
int parse_options(Arena *arena, Diagnostics *diagnostics, int argc, char **argv, Options *options);

/* Whether the files of --file go to a folder, for a run on the sim machine. */
bool lends_files(const Options *options);

const char *help_text(Arena *arena);

#endif
