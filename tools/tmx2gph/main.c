/* tmx2gph: turns maps from Tiled into a tile set and levels for world.h. */
#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "support/c_text.h"
#include "support/command.h"
#include "support/file.h"
#include "support/make.h"
#include "support/text.h"
#include "support/version.h"
#include "tools/png2gph/art_options.h"
#include "tools/tmx2gph/output.h"

static const char help[] =
    "Usage: tmx2gph [options] MAP...\n"
    "Turns maps from the Tiled editor (.tmx), or tables of tile numbers (.csv), into a C header\n"
    "with a level for each and one tile set for all.\n"
    "\n"
    "  -o, --output=FILE     write the header here, not to standard output\n"
    "  --name=NAME           the start of each name in C; the default is the header's name\n"
    "  --mode=MODE           one of png2gph's modes, such as rg6 (the default), cg6 or 320_16\n"
    "  --css                 the four colours are white, cyan, magenta and orange\n"
    "  --palette=FILE.png    for a CoCo 3, choose the palette from this picture\n"
    "  --transparent=RRGGBB  take this colour as transparent\n"
    "  --nearest             take the nearest colour for one that the mode cannot show\n"
    "  --image=FILE.png      take the tiles from this picture, where they may have another size.\n"
    "                        If there are several tilesets, write --image=TILESET=FILE.png\n"
    "  --tile=WxH            scale the tiles to this many pixels. For a CSV map with no\n"
    "                        --tileset, it is their size in the --image\n"
    "  --tileset=FILE.tsx    the tileset of a CSV map\n"
    "  --with=MAP            number flags, types and keys as if this map were converted too\n"
    "  --packed[=PART]       pack the data, for unpack(); or only the 'tiles' or the 'levels'\n"
    "  --binary[=PART]       put the data, or that part, in files for a disk, beside the header\n"
    "  --depend=FILE         write a rule for make, which names every file that was read\n"
    "  --quiet               print no report\n"
    "  --help                show this text\n"
    "  --version             show the version\n";

typedef struct {
    Importer *importer;
    ConvertOptions convert;
    OutputOptions output;
    const char *rule;
    bool is_quiet;
} Options;

static bool parse_parts(Options *options, const char *text, int *parts)
{
    if (!text || strcmp(text, "tiles") == 0)
        *parts |= PART_TILES;
    if (!text || strcmp(text, "levels") == 0)
        *parts |= PART_LEVELS;
    return !text || find_word("tiles levels ", text) >= 0 ||
           refuse(options->importer, NOWHERE, "a part is 'tiles' or 'levels', not '%s'", text);
}

static bool set_option(Options *options, int option)
{
    Diagnostics *diagnostics = options->importer->diagnostics;
    ConvertOptions *convert = &options->convert;
    switch (option) {
    case 'o':
        return (options->output.header = optarg);
    case 'n':
        return check_c_name(diagnostics, options->output.name = optarg);
    case 'm':
        return parse_mode_option(diagnostics, optarg, &convert->colours.mode);
    case 's':
        return convert->colours.is_css = true;
    case 'P':
        return (convert->palette = optarg);
    case 'k':
        return parse_key_option(diagnostics, optarg, &convert->colours.key);
    case 'N':
        return convert->colours.takes_nearest = true;
    case 'i':
        PUSH(options->importer->arena, &convert->images, optarg);
        return true;
    case 't':
        return parse_size_option(diagnostics, "--tile", optarg, &convert->tile.width,
                                 &convert->tile.height);
    case 'T':
        return (convert->tileset = optarg);
    case 'w':
        PUSH(options->importer->arena, &convert->companions, optarg);
        return true;
    case 'p':
        return parse_parts(options, optarg, &options->output.packed);
    case 'b':
        return parse_parts(options, optarg, &options->output.binary);
    case 'd':
        return (options->rule = optarg);
    case 'q':
        return options->is_quiet = true;
    default:
        return false;
    }
}

static bool check_together(const Options *options)
{
    Importer *importer = options->importer;
    const ConvertOptions *convert = &options->convert;
    bool has_csv = false;
    EACH(i, &convert->maps)
        has_csv |= is_csv(convert->maps.items[i]);
    EACH(i, &convert->companions)
        has_csv |= is_csv(convert->companions.items[i]);
    if (!convert->maps.count)
        refuse(importer, NOWHERE, "expected a map, as in 'tmx2gph --mode=cg6 cave.tmx -o cave.h'");
    if (has_csv && !convert->tileset && (convert->images.count != 1 || !convert->tile.width))
        refuse(importer, NOWHERE,
               "a CSV map needs --tileset=FILE.tsx, or else --image=FILE.png and --tile=WxH");
    if (!has_csv && convert->tileset)
        refuse(importer, NOWHERE, "--tileset is for CSV maps; a .tmx file names its own");
    if (!convert->colours.mode->gime_code && convert->palette)
        refuse(importer, NOWHERE, "--palette needs a CoCo 3's mode, such as --mode=320_16");
    if (convert->colours.mode->gime_code && convert->colours.is_css)
        refuse(importer, NOWHERE, "a CoCo 3's modes have no --css");
    if ((options->output.binary || options->rule) && strcmp(options->output.header, "-") == 0)
        refuse(importer, NOWHERE, "--binary and --depend need -o FILE");
    return !has_failed(importer);
}

/* Returns an exit status, or GO_ON. */
static int parse_options(Options *options, int argc, char **argv)
{
    static const struct option known[] = {
        {"output", required_argument, NULL, 'o'},  {"name", required_argument, NULL, 'n'},
        {"mode", required_argument, NULL, 'm'},    {"css", no_argument, NULL, 's'},
        {"palette", required_argument, NULL, 'P'}, {"transparent", required_argument, NULL, 'k'},
        {"nearest", no_argument, NULL, 'N'},       {"image", required_argument, NULL, 'i'},
        {"tile", required_argument, NULL, 't'},    {"tileset", required_argument, NULL, 'T'},
        {"with", required_argument, NULL, 'w'},    {"packed", optional_argument, NULL, 'p'},
        {"binary", optional_argument, NULL, 'b'},  {"depend", required_argument, NULL, 'd'},
        {"quiet", no_argument, NULL, 'q'},         {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'v'},       {0},
    };
    for (int option; (option = getopt_long(argc, argv, "o:", known, NULL)) != -1;) {
        if (option == 'h' || option == 'v') {
            fputs(option == 'h' ? help : "tmx2gph " CC6809_VERSION "\n", stdout);
            return EXIT_SUCCESS;
        }
        if (!set_option(options, option))
            return BAD_USAGE;
    }
    for (int i = optind; i < argc; i++)
        PUSH(options->importer->arena, &options->convert.maps, argv[i]);
    return check_together(options) ? GO_ON : BAD_USAGE;
}

static const char *default_name(const Options *options)
{
    const char *path = options->output.header;
    if (strcmp(path, "-") == 0)
        path = options->convert.maps.items[0];
    return c_name_from_path(options->importer->arena, path, "map");
}

/* A map can name any path, and reading a pipe or a device might never end. */
static Source *read_file(Arena *arena, Diagnostics *diagnostics, Location where, const char *path)
{
    struct stat file;
    if (!where.source || stat(path, &file) || S_ISREG(file.st_mode))
        return file_read(arena, diagnostics, where, path);
    report_error(diagnostics, where, "'%s' is not an ordinary file", path);
    return NULL;
}

/* Each input also gets a rule of its own, so that make goes on if it has been renamed. */
static bool add_rule(const Options *options, Output *output)
{
    Importer *importer = options->importer;
    Arena *arena = importer->arena;
    Buffer rule = buffer_new(arena), inputs = buffer_new(arena);
    EACH(i, &output->files) {
        const char *path =
            quoted_for_make(arena, importer->diagnostics, output->files.items[i].path);
        if (!path)
            return false;
        buffer_add_item(&rule, " ", "%s", path);
    }
    EACH(i, &importer->paths) {
        const char *path = quoted_for_make(arena, importer->diagnostics, importer->paths.items[i]);
        if (!path)
            return false;
        buffer_add_item(&inputs, " ", "%s", path);
    }
    buffer_printf(&rule, ": %s\n%s:\n", inputs.bytes, inputs.bytes);
    PUSH(arena, &output->files, (OutputFile){options->rule, rule});
    return true;
}

static bool can_write(Importer *importer, const Output *output, int index)
{
    const char *path = output->files.items[index].path;
    EACH(i, &importer->paths)
        if (is_same_file(importer->paths.items[i], path))
            return refuse(importer, NOWHERE, "the output '%s' is one of the inputs", path);
    for (int i = 0; i < index; i++)
        if (is_same_output(output->files.items[i].path, path))
            return refuse(importer, NOWHERE, "two outputs would both be '%s'", path);
    return file_can_be_written(importer->arena, importer->diagnostics, path);
}

static bool write_files(Importer *importer, const Output *output)
{
    EACH(i, &output->files)
        if (!can_write(importer, output, i))
            return false;
    EACH(i, &output->files) {
        const OutputFile *file = &output->files.items[i];
        if (!file_write(importer->diagnostics, file->path, file->bytes.bytes, file->bytes.size))
            return false;
    }
    return true;
}

static bool run(Options *options)
{
    Importer *importer = options->importer;
    Converted converted;
    Output output;
    options->output.mode = options->convert.colours.mode->name;
    if (!options->output.name)
        options->output.name = default_name(options);
    if (!convert_maps(importer, &options->convert, &converted) ||
        !make_output(importer, &converted, &options->output, &output) ||
        (options->rule && !add_rule(options, &output)) || !write_files(importer, &output))
        return false;
    if (!options->is_quiet)
        fputs(output.report.bytes, stderr);
    return true;
}

int main(int argc, char **argv)
{
    Diagnostics diagnostics = diagnostics_for("tmx2gph");
    Importer importer = {arena_new(), &diagnostics, .read_file = read_file};
    Options options = {&importer,
                       .convert.colours = {.mode = video_mode_named("rg6"), .key = NO_COLOUR},
                       .output.header = "-"};
    int status = parse_options(&options, argc, argv);
    if (status == GO_ON)
        status = run(&options) ? EXIT_SUCCESS : BAD_INPUT;
    arena_free(importer.arena);
    return close_output(&diagnostics, status);
}
