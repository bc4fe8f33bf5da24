/* Parses the command line. words.c has the options with one dash and many letters, and settle.c
 * checks that they all go together. */
#include "tools/cc6809/options.h"

#include <assert.h>
#include <getopt.h>
#include <string.h>
#include <strings.h>

#include "support/file.h"
#include "support/text.h"
#include "support/version.h"
#include "tools/cc6809/parser.h"

typedef enum {
    OPTION_FILE = 1,
    OPTION_REPORT = 256, /* plus a Report */
    OPTION_TARGET = OPTION_REPORT + REPORT_COUNT,
    OPTION_RAM,
    OPTION_ORIGIN,
    OPTION_RUN,
    OPTION_COMPRESS,
    OPTION_DATA,
    OPTION_TITLE,
    OPTION_CONTROLS,
    OPTION_PRAGMA,
    OPTION_DUMP,
    OPTION_VERIFY,
    OPTION_DISABLE,
    OPTION_LIBRARY,
    OPTION_CONVENTION,
    OPTION_COMPAT,
    OPTION_CLANG,
    OPTION_NEW,
    OPTION_HELP,
    OPTION_VERSION,
} LongOption;

/* The letters with two colons begin the words of words.c. */
static const char letters[] = "-:o:cSEI:D:U:L:l:x:wg::O::W::f::M::s::n::i::p::a::m::v::d::";

static const struct option long_options[] = {
    {"target", required_argument, NULL, OPTION_TARGET},
    {"ram", required_argument, NULL, OPTION_RAM},
    {"org", required_argument, NULL, OPTION_ORIGIN},
    {"compress", no_argument, NULL, OPTION_COMPRESS},
    {"run", no_argument, NULL, OPTION_RUN},
    {"file", required_argument, NULL, OPTION_DATA},
    {"title", required_argument, NULL, OPTION_TITLE},
    {"controls", required_argument, NULL, OPTION_CONTROLS},
    {"map", optional_argument, NULL, OPTION_REPORT + REPORT_MAP},
    {"listing", optional_argument, NULL, OPTION_REPORT + REPORT_LISTING},
    {"save-asm", required_argument, NULL, OPTION_REPORT + REPORT_ASSEMBLY},
    {"save-ir", required_argument, NULL, OPTION_REPORT + REPORT_IR},
    {"pragma", required_argument, NULL, OPTION_PRAGMA},
    {"dump-passes", no_argument, NULL, OPTION_DUMP},
    {"verify-ir", no_argument, NULL, OPTION_VERIFY},
    {"disable-pass", required_argument, NULL, OPTION_DISABLE},
    {"standard-library", no_argument, NULL, OPTION_LIBRARY},
    {"convention", required_argument, NULL, OPTION_CONVENTION},
    {"print-compat-dir", no_argument, NULL, OPTION_COMPAT},
    {"print-clang-flags", no_argument, NULL, OPTION_CLANG},
    {"new", required_argument, NULL, OPTION_NEW},
    {"help", no_argument, NULL, OPTION_HELP},
    {"version", no_argument, NULL, OPTION_VERSION},
    {0},
};

InputKind kind_of_path(const char *path)
{
    static const struct {
        const char *extension;
        InputKind kind;
    } kinds[] = {{".c", INPUT_C},        {".i", INPUT_C},          {".h", INPUT_C},
                 {".s", INPUT_ASSEMBLY}, {".asm", INPUT_ASSEMBLY}, {".a69", INPUT_ASSEMBLY},
                 {".o", INPUT_OBJECT},   {".a", INPUT_ARCHIVE}};
    if (strcmp(path, "-") == 0)
        return INPUT_C;
    if (strcmp(path_extension(path), ".S") == 0)
        return INPUT_ASSEMBLY_WITH_CPP;
    for (int i = 0; i < COUNT_OF(kinds); i++)
        if (strcasecmp(path_extension(path), kinds[i].extension) == 0)
            return kinds[i].kind;
    return INPUT_UNKNOWN;
}

bool add_input_file(OptionParser *parser, const char *path)
{
    InputKind kind = parser->language;
    if (kind == INPUT_UNKNOWN)
        kind = kind_of_path(path);
    if (kind == INPUT_UNKNOWN && path[0] == '@')
        return REFUSE(parser, "there is no file '%s' to take options from", path + 1);
    if (kind == INPUT_UNKNOWN)
        return REFUSE(parser,
                      "'%s' is not a .c, .s, .asm, .a69, .o or .a file; -x can name its language",
                      path);
    PUSH(parser->arena, &parser->options->inputs, (Input){path, kind});
    return true;
}

bool stop_at(Options *options, Goal goal)
{
    if (goal < options->goal)
        options->goal = goal;
    return true;
}

static bool set_language(OptionParser *parser, const char *name)
{
    static const InputKind kinds[] = {INPUT_C, INPUT_ASSEMBLY, INPUT_ASSEMBLY_WITH_CPP,
                                      INPUT_UNKNOWN};
    int index = find_word("c assembler assembler-with-cpp none ", name);
    if (index < 0)
        return REFUSE(parser, "-x takes c, assembler, assembler-with-cpp or none, not '%s'", name);
    parser->language = kinds[index];
    return true;
}

static bool set_machine(OptionParser *parser, const char *name)
{
    const Machine *machine = machine_named(name);
    if (!machine)
        return REFUSE(parser, "--target takes %s, not '%s'", machine_names(parser->arena), name);
    parser->options->link.target.machine = machine;
    parser->options->has_machine = true;
    return true;
}

static bool set_origin(OptionParser *parser, const char *text)
{
    int origin = parse_address(text);
    if (origin < 0)
        return REFUSE(parser, "--org takes a hexadecimal address up to FFFF, not '%s'", text);
    parser->options->link.origin = origin;
    parser->options->link.has_origin = true;
    return true;
}

bool add_argument(OptionParser *parser, StringVector *strings)
{
    PUSH(parser->arena, strings, optarg);
    return true;
}

static bool disable_pass(OptionParser *parser, const char *name)
{
    if (!optimizer_has_pass(name))
        return REFUSE(parser, "there is no pass '%s'", name);
    return add_argument(parser, &parser->options->optimizer.disabled);
}

static bool take_long_option(OptionParser *parser, int option)
{
    Options *options = parser->options;
    switch (option) {
    case OPTION_TARGET:
        return set_machine(parser, optarg);
    case OPTION_RAM:
        parser->ram_size = optarg;
        return true;
    case OPTION_ORIGIN:
        return set_origin(parser, optarg);
    case OPTION_RUN:
        return options->runs = true;
    case OPTION_COMPRESS:
        return options->compresses = true;
    case OPTION_DATA:
        return add_argument(parser, &options->data_paths);
    case OPTION_TITLE:
        options->title = optarg;
        return true;
    case OPTION_CONTROLS:
        options->controls = optarg;
        return true;
    case OPTION_PRAGMA:
        return add_argument(parser, &options->pragmas);
    case OPTION_DUMP:
        options->optimizer.dump = stderr;
        return true;
    case OPTION_VERIFY:
        return options->optimizer.verify = true;
    case OPTION_LIBRARY:
        return options->optimizer.is_library = true;
    case OPTION_CONVENTION:
        options->link.target.convention = convention_named(optarg);
        return convention_named(optarg) || REFUSE(parser, "there is no convention '%s'", optarg);
    case OPTION_COMPAT:
        return options->prints_compat_folder = true;
    case OPTION_CLANG:
        return options->prints_clang_flags = true;
    case OPTION_NEW:
        options->project = optarg;
        return true;
    case OPTION_DISABLE:
        return disable_pass(parser, optarg);
    default:
        assert(option >= OPTION_REPORT && option < OPTION_REPORT + REPORT_COUNT);
        options->report_paths[option - OPTION_REPORT] = optarg ? optarg : "-";
        return true;
    }
}

bool take_common_option(OptionParser *parser, int option, const char *word)
{
    Options *options = parser->options;
    switch (option) {
    case 'o':
        options->output = optarg;
        return true;
    case 'c':
        return stop_at(options, GOAL_OBJECT);
    case 'S':
        return stop_at(options, GOAL_ASSEMBLY);
    case 'E':
        return stop_at(options, GOAL_PREPROCESS);
    case 'I':
        return add_argument(parser, &options->front.include_paths);
    case 'L':
        return add_argument(parser, &options->library_paths);
    case 'D':
    case 'U':
        PUSH(parser->arena, &options->front.macros, (MacroOption){optarg, option == 'U'});
        return true;
    case 'l':
        PUSH(parser->arena, &options->inputs, (Input){optarg, INPUT_LIBRARY});
        return true;
    case 'w':
        return options->front.warnings.are_silent = true;
    case ':':
        return REFUSE(parser, "'%s' needs an argument", word);
    default:
        return take_word(parser, word);
    }
}

/* `word` is the one that getopt found the option in. */
static bool take_option(OptionParser *parser, int option, const char *word)
{
    if (option >= OPTION_REPORT)
        return take_long_option(parser, option);
    if (option == OPTION_FILE)
        return add_input_file(parser, optarg);
    if (option == 'x')
        return set_language(parser, optarg);
    return take_common_option(parser, option, word);
}

/* All that the command prints for an option that only asks something; for any other, NULL. */
static const char *answer(Arena *arena, int option, const char *word)
{
    if (option == OPTION_HELP || strcmp(word, "-h") == 0)
        return help_text(arena);
    if (option == OPTION_VERSION)
        return "cc6809 " CC6809_VERSION "\n";
    if (strcmp(word, "-dumpversion") == 0)
        return CC6809_VERSION "\n";
    return strcmp(word, "-dumpmachine") == 0 ? "m6809\n" : NULL;
}

/* What follows "--" is for the emulator, if that is to run, and otherwise names files. */
static bool take_remaining_words(OptionParser *parser)
{
    for (int i = optind; i < parser->argc; i++)
        if (parser->options->runs)
            PUSH(parser->arena, &parser->options->emulator_arguments, parser->argv[i]);
        else if (!add_input_file(parser, parser->argv[i]))
            return false;
    return true;
}

int parse_options(Arena *arena, Diagnostics *diagnostics, int argc, char **argv, Options *options)
{
    OptionParser parser = {arena, diagnostics, options, argc, argv, .language = INPUT_UNKNOWN};
    *options = (Options){
        .goal = GOAL_PROGRAM, .optimizer.level = LEVEL_SPEED, .link.target = DEFAULT_TARGET};
    for (;;) {
        const char *word = argv[optind];
        int option = getopt_long(argc, argv, letters, long_options, NULL);
        if (option < 0)
            break;
        if (answer(arena, option, word)) {
            fputs(answer(arena, option, word), stdout);
            return 0;
        }
        if (!take_option(&parser, option, word))
            return refuse_usage(diagnostics);
        parser.has_build_options |= option != OPTION_NEW && option != OPTION_TARGET;
    }
    if (!take_remaining_words(&parser))
        return refuse_usage(diagnostics);
    if (options->prints_compat_folder)
        return GO_ON;
    if (options->is_verbose)
        fputs(answer(arena, OPTION_VERSION, ""), stderr);
    if (options->is_verbose && !options->inputs.count)
        return 0;
    return settle_options(&parser) ? GO_ON : refuse_usage(diagnostics);
}
