/* Checks that the options go together, and works out the format and the memory map from them. */
#include <strings.h>

#include "support/file.h"
#include "support/text.h"
#include "tools/cc6809/parser.h"

static bool choose_page(OptionParser *parser)
{
    Options *options = parser->options;
    const Machine *machine = options->link.target.machine;
    if (disk_format_of(machine) == FORMAT_UNKNOWN)
        return REFUSE(parser, "a page shows a screen, and %s has none", machine->title);
    if (options->runs)
        return REFUSE(parser, "--run starts emu6809; open a page in a browser");
    return options->makes_page = true;
}

static bool choose_format(OptionParser *parser)
{
    Options *options = parser->options;
    if (options->link.format != FORMAT_UNKNOWN)
        return true;
    if (!options->output && !options->runs)
        options->output = "a.s19";
    const char *path = options->output;
    if (!path || strcasecmp(path_extension(path), ".elf") == 0)
        return true;
    if (strcasecmp(path_extension(path), ".html") == 0)
        return choose_page(parser);
    bool is_stream = strcmp(path, "-") == 0 || starts_with(path, "/dev/");
    const Machine *machine = options->link.target.machine;
    Format format = options->link.format =
        is_stream ? FORMAT_SREC : format_for_machine(path, machine);
    if (format == FORMAT_UNKNOWN)
        return REFUSE(parser, "the extension of '%s' names no format; use one of %s, .elf, .html",
                      path, format_extensions(parser->arena));
    return machine->formats & FORMAT_BIT(format) ||
           REFUSE(parser, "a %s file is for %s, not for --target=%s", path_extension(path),
                  first_machine_with(format)->title, machine->name);
}

static bool choose_memory(OptionParser *parser)
{
    LinkOptions *link = &parser->options->link;
    const Machine *machine = link->target.machine;
    bool is_cartridge = link->format == FORMAT_CARTRIDGE;
    int kilobytes = parser->ram_size ? parse_ram_size(parser->ram_size) : machine->usual_kilobytes;
    link->memory = machine_map(machine, kilobytes, is_cartridge);
    if (link->memory)
        return true;
    const char *sizes = machine_ram_sizes(parser->arena, machine, is_cartridge);
    if (is_cartridge && machine_map(machine, kilobytes, false))
        return REFUSE(parser,
                      "a cartridge cannot use --ram=%d, since that RAM would hide it; use %s",
                      kilobytes, sizes);
    return REFUSE(parser, "--ram takes %s for %s, not '%s'", sizes, machine->title,
                  parser->ram_size);
}

bool lends_files(const Options *options)
{
    return options->data_paths.count && options->runs &&
           options->link.target.machine->board == BOARD_SIM;
}

static bool check_data_files(OptionParser *parser)
{
    const Options *options = parser->options;
    Format format = options->link.format;
    if (format == FORMAT_UNKNOWN)
        format = disk_format_of(options->link.target.machine);
    return !options->data_paths.count || format_holds_files(format) || lends_files(options) ||
           REFUSE(parser, "--file needs an output that holds files: .dsk, .vdk, .cas or .wav");
}

static bool check_page_texts(OptionParser *parser)
{
    const Options *options = parser->options;
    return options->makes_page || (!options->title && !options->controls) ||
           REFUSE(parser, "--title and --controls are for a page, as in -o game.html");
}

/* For a goal short of a program. */
static bool check_outputs(OptionParser *parser)
{
    const Options *options = parser->options;
    int sources = 0;
    EACH(i, &options->inputs)
        sources += options->inputs.items[i].kind <= INPUT_ASSEMBLY;
    if (options->runs)
        return REFUSE(parser, "--run needs a linked program");
    if (options->data_paths.count)
        return REFUSE(parser, "--file needs a linked program");
    if (options->report_paths[REPORT_MAP])
        return REFUSE(parser, "--map needs a linked program");
    return !options->output || sources <= 1 ||
           REFUSE(parser, "-o with -c, -S or -E takes one source file, not %d", sources);
}

static bool check_project(OptionParser *parser)
{
    const Machine *machine = parser->options->link.target.machine;
    if (parser->has_build_options || parser->options->inputs.count)
        return REFUSE(parser, "--new takes a folder, and nothing else but --target");
    return has_display(machine) ||
           REFUSE(parser, "a game needs a screen, and %s has none", machine->title);
}

bool settle_options(OptionParser *parser)
{
    Options *options = parser->options;
    if (!options->front.dialect)
        options->front.dialect = dialects;
    if (options->project)
        return check_project(parser);
    if (options->prints_clang_flags)
        return true;
    if (!options->inputs.count)
        return REFUSE(parser, "no input files");
    if (options->front.dialect->library && !options->link.target.machine->cmoc_macro)
        return REFUSE(parser,
                      "CMOC's library needs BASIC, which --target=%s switches out; a "
                      "program for --target=coco runs there too",
                      options->link.target.machine->name);
    if (options->front.dialect->convention)
        options->link.target.convention = convention_named(options->front.dialect->convention);
    if (options->front.takes_missing_files && options->goal != GOAL_RULES)
        return REFUSE(parser, "-MG needs -M or -MM");
    options->front.omits_line_markers &= options->goal == GOAL_PREPROCESS;
    options->front.lists_macros &= options->goal == GOAL_PREPROCESS;
    options->placement.is_for_object = options->goal == GOAL_OBJECT;
    options->link.is_quiet = options->front.warnings.are_silent;
    options->link.warnings_are_errors = options->front.warnings.are_errors;
    if (options->goal == GOAL_PROGRAM)
        return choose_format(parser) && check_data_files(parser) && check_page_texts(parser) &&
               choose_memory(parser);
    return check_outputs(parser) && check_page_texts(parser) && choose_memory(parser);
}
