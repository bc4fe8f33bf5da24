/* What the parts of the cc6809 command share. Each function reports its own failures. */
#ifndef TOOLS_CC6809_DRIVER_H
#define TOOLS_CC6809_DRIVER_H

#include "cg6809/cg6809.h"
#include "compiler/opt/overlays.h"
#include "formats/bundle.h"
#include "tools/cc6809/callgrind.h"
#include "tools/cc6809/option_files.h"
#include "tools/cc6809/options.h"

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    CommandLine command_line;
    Options options;
    const char *bin_folder, *library_folder; /* found from the command's own path */
    const char *working_folder;
    DependencyVector included; /* by every source so far */
    DataFileVector data_files;
    Buffer reports[REPORT_COUNT];
    const Callgrind *profile; /* or NULL */
    Map library_sources;      /* by name, if there is a profile */
    Map profile_warnings;     /* those given so far */
    LeftOutVector left_out;   /* of the overlays of the code that was generated last */
} Driver;

/* The objects of a program, as the command line gave them. */
typedef struct {
    ObjectVector objects; /* the start-up code, if any, is first */
    Library library;
    Map own_members; /* of the user's archives, by address */
    ObjectVector own_member_list;
} ProgramParts;

/* files.c */
void find_folders(Driver *driver, const char *command);
/* Those of --file. They count as included. */
bool read_data_files(Driver *driver);
/* Both refuse to replace a file that the build reads. */
bool check_output(Driver *driver, const char *path);
bool write_output(Driver *driver, const char *path, const Buffer *contents);
/* The buffer for a report, or NULL if that is not wanted. */
Buffer *wanted_report(Driver *driver, Report report);
bool write_reports(Driver *driver);
const char *with_extension(Arena *arena, const char *path, const char *extension);

/* stages.c */
/* Changes to another dialect for the whole command, if a source shows that it is meant. */
void settle_dialect(Driver *driver);
bool preprocess(Driver *driver, InputKind kind, const Source *source, Buffer *out);
/* Marks the functions as -fno-inline asks, if it was given. Returns the module, which may be NULL.
 */
Module *with_inlining_option(const Driver *driver, Module *module);
/* Fills `declarations` with what the source says each external name is. */
Module *compile(Driver *driver, const Source *source, Map *declarations);
/* For a file that is compiled alone. */
GeneratorOptions generator_options(const Driver *driver);
/* Optimizes the module and adds its assembly to `text`. */
bool generate(Driver *driver, Module *module, GeneratorOptions options, Buffer *text);
/* The same, and assembles that. */
Object *generate_object(Driver *driver, Module *module, GeneratorOptions options, const char *name);
Object *assemble_source(Driver *driver, InputKind kind, const Source *source);

/* objects.c */
/* For a link, a C file's object may hold only its IR and the names that it uses and defines. */
Object *object_of_source(Driver *driver, InputKind kind, const Source *source);

/* translate.c */
/* Takes a source file as far as the goal, and writes the result. */
bool translate(Driver *driver, Input input);

/* stored_ir.c */
const char *store_ir(Driver *driver, const Module *module);
/* Whether the object has IR of this version; if so, the options that it was compiled with. */
bool stored_options(const Object *object, GeneratorOptions *options);
Module *load_ir(Driver *driver, const Object *object);
/* The text of the profile that it was compiled with, or NULL. */
const char *stored_profile(const Object *object);

/* profile.c */
/* Reads the file of -fprofile-use, if code is to be made. */
bool read_profile(Driver *driver);
/* A link without that option uses the profile of the first object that has one. */
bool adopt_profile(Driver *driver, const Object *object);
/* Keeps the sources of a module of the standard libraries out of the warnings. */
void note_library_sources(Driver *driver, const Module *module);
/* What the driver's profile says of a module that is not yet optimized; NULL if nothing. */
const Measurements *fit_profile(Driver *driver, const Module *module);
/* Names the sources that never ran, among those of which the optimizer has left code. */
void warn_of_idle_sources(Driver *driver, const Module *module);

/* rules.c */
/* Writes the rule for a source, whose includes are those from `first_included` on. */
bool write_rule(Driver *driver, const char *source, int first_included);

/* program.c: returns the status to exit with. */
int build_program(Driver *driver);

/* carry.c */
bool encode_program(Driver *driver, Executable *executable, Buffer *file);

/* page.c */
bool encode_page(Driver *driver, const Bundle *bundle, Buffer *file);

/* project.c */
/* One to a line, as clangd reads them. */
const char *clang_flags(Driver *driver);
bool make_project(Driver *driver);

/* whole_program.c */
Link *select_whole_program(Driver *driver, ProgramParts *parts);

/* printing.c */
/* `whole` is the object in `link` that was made of the optimized `program`. Puts in the library a
 * printf with only the parts that it needs, unless it needs all or none. Returns whether it did. */
bool tailor_printing(Driver *driver, ProgramParts *parts, const Link *link, Module *program,
                     const Object *whole);

/* tape_files.c */
bool reads_files_from_tape(const Driver *driver);
Object *tape_file_list(Driver *driver);

/* run.c: returns the emulator's status. */
int run_program(Driver *driver, const Buffer *file);

#endif
