/* png2gph: turns a PNG file into objects or tiles for COLORLIB and cwriter, as a C header. */
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "support/c_text.h"
#include "support/command.h"
#include "support/file.h"
#include "support/version.h"
#include "tools/png2gph/art_options.h"
#include "tools/png2gph/header.h"

static const char help[] =
    "Usage: png2gph [options] PICTURE.png\n"
    "Turns a picture, or a sheet of frames, into a C header of objects or tiles, and reports what\n"
    "they cost in bytes and cycles.\n"
    "\n"
    "  -o, --output=FILE     write the header here, not to standard output\n"
    "  --mode=MODE           rg1, rg2, rg3, rg6 (the default), cg1, cg2, cg3, cg6, artifact or\n"
    "                        artifact-swapped; for a CoCo 3, the width and the colours: 128_4,\n"
    "                        128_16, 160_4, 160_16, 256_2, 256_4, 256_16, 320_2, 320_4, 320_16,\n"
    "                        512_2, 512_4, 640_2 or 640_4\n"
    "  --palette=FILE.png    for a CoCo 3, choose the palette from this picture, not from the art\n"
    "  --css                 the four colours are white, cyan, magenta and orange\n"
    "  --frame=WxH           cut the picture into frames of this many pixels\n"
    "  --mirror              add each frame again, facing the other way\n"
    "  --compiled[=USE]      add code for each pixel position: more bytes, far fewer cycles.\n"
    "                        With =cwriter, leave out the code that only eraseobj uses.\n"
    "                        With =wipe, let eraseobj clear whole bytes, which is quicker.\n"
    "                        With =world, leave out what a scrolling world does not use\n"
    "  --step=N              compile only for every Nth pixel across: 2, 4 or 8\n"
    "  --compact             compile to about a third of the bytes and twice the cycles\n"
    "  --tiles               make tiles, which have no masks\n"
    "  --picture             make a packed picture as wide as the screen, for draw_picture\n"
    "  --packed              store the art packed, for the program to unpack into RAM\n"
    "  --binary=FILE         write the art here, for the program to read, and not in the header\n"
    "  --name=NAME           the name in C; the default is the file's\n"
    "  --transparent=RRGGBB  take this colour as transparent\n"
    "  --nearest             take the nearest colour for one that the mode cannot show\n"
    "  --quiet               print no report\n"
    "  --help                show this text\n"
    "  --version             show the version\n";

typedef struct {
    Diagnostics *diagnostics;
    SheetOptions sheet;
    ArtOptions art;
    HeaderOptions header;
    const char *input, *output, *palette, *binary;
    bool is_quiet;
} Conversion;

static bool choose_form(Conversion *options, ArtForm form)
{
    ArtForm before = options->art.form;
    bool clashes =
        before != FORM_PLAIN && before != form && !(form_has_masks(before) && form_has_masks(form));
    options->art.form = form;
    options->sheet.makes_tiles = !form_has_masks(form);
    options->sheet.makes_picture = form == FORM_PICTURE;
    if (clashes && (before == FORM_PICTURE || form == FORM_PICTURE))
        return report_error(options->diagnostics, NOWHERE,
                            "a picture is neither compiled nor tiles");
    return !clashes || report_error(options->diagnostics, NOWHERE, "tiles cannot be compiled");
}

static bool parse_compiled(Conversion *options, const char *text)
{
    if (!text)
        return choose_form(options, FORM_COMPILED);
    if (strcmp(text, "cwriter") == 0)
        return choose_form(options, FORM_COMPILED_FOR_CWRITER);
    if (strcmp(text, "wipe") == 0)
        return choose_form(options, FORM_COMPILED_TO_WIPE);
    if (strcmp(text, "world") == 0)
        return choose_form(options, FORM_COMPILED_FOR_WORLD);
    return report_error(options->diagnostics, NOWHERE,
                        "--compiled takes nothing, 'cwriter', 'wipe' or 'world', not '%s'", text);
}

static bool parse_step(Conversion *options, const char *text)
{
    options->art.step = *text - '0';
    return (strlen(text) == 1 && strchr("1248", *text)) ||
           report_error(options->diagnostics, NOWHERE, "--step takes 1, 2, 4 or 8, not '%s'", text);
}

static bool set_option(Conversion *options, int option)
{
    switch (option) {
    case 'o':
        options->output = optarg;
        return true;
    case 'm':
        return parse_mode_option(options->diagnostics, optarg, &options->sheet.mode);
    case 's':
        return options->sheet.is_css = true;
    case 'f':
        return parse_size_option(options->diagnostics, "--frame", optarg,
                                 &options->sheet.frame_width, &options->sheet.frame_height);
    case 'c':
        return parse_compiled(options, optarg);
    case 'S':
        return parse_step(options, optarg);
    case 'C':
        return options->art.is_compact = true;
    case 'M':
        return options->sheet.mirrors = true;
    case 'z':
        return options->header.is_packed = true;
    case 'b':
        options->binary = optarg;
        return options->header.is_in_file = true;
    case 't':
        return choose_form(options, FORM_TILES);
    case 'p':
        return choose_form(options, FORM_PICTURE);
    case 'P':
        options->palette = optarg;
        return true;
    case 'n':
        options->header.name = optarg;
        return check_c_name(options->diagnostics, optarg);
    case 'k':
        return parse_key_option(options->diagnostics, optarg, &options->sheet.key);
    case 'N':
        return options->sheet.takes_nearest = true;
    case 'q':
        return options->is_quiet = true;
    default:
        return false;
    }
}

/* What is wrong with the options as a whole, or NULL. */
static const char *objection_to(const Conversion *options)
{
    const SheetOptions *sheet = &options->sheet;
    const ArtOptions *art = &options->art;
    if (!sheet->mode->gime_code && options->palette)
        return "--palette needs a CoCo 3's mode, such as --mode=320_16";
    if (sheet->mode->gime_code && sheet->is_css)
        return "a CoCo 3's modes have no --css";
    if (sheet->makes_picture && (sheet->frame_width || sheet->mirrors))
        return "--picture takes no --frame or --mirror";
    if (!form_is_compiled(art->form) && (art->step > 1 || art->is_compact))
        return "--step and --compact need --compiled";
    if (art->step * bits_per_pixel(sheet->mode) > 8)
        return "--step is at most the pixels of a byte: 8 in two colours, 4 in four, 2 in sixteen";
    if (art->is_compact && has_artifacts(sheet->mode))
        return "--compact is not for the artifact modes, since swap_artifacts cannot change it";
    if (options->binary && is_same_output(options->binary, options->output))
        return "--binary and the header need a file each";
    return NULL;
}

/* Returns an exit status, or GO_ON. */
static int parse_options(Conversion *options, int argc, char **argv)
{
    static const struct option known[] = {
        {"output", required_argument, NULL, 'o'},
        {"mode", required_argument, NULL, 'm'},
        {"css", no_argument, NULL, 's'},
        {"frame", required_argument, NULL, 'f'},
        {"compiled", optional_argument, NULL, 'c'},
        {"step", required_argument, NULL, 'S'},
        {"compact", no_argument, NULL, 'C'},
        {"mirror", no_argument, NULL, 'M'},
        {"packed", no_argument, NULL, 'z'},
        {"binary", required_argument, NULL, 'b'},
        {"tiles", no_argument, NULL, 't'},
        {"picture", no_argument, NULL, 'p'},
        {"palette", required_argument, NULL, 'P'},
        {"name", required_argument, NULL, 'n'},
        {"transparent", required_argument, NULL, 'k'},
        {"nearest", no_argument, NULL, 'N'},
        {"quiet", no_argument, NULL, 'q'},
        {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'v'},
        {0},
    };
    for (int option; (option = getopt_long(argc, argv, "o:", known, NULL)) != -1;) {
        if (option == 'h' || option == 'v') {
            fputs(option == 'h' ? help : "png2gph " CC6809_VERSION "\n", stdout);
            return EXIT_SUCCESS;
        }
        if (!set_option(options, option))
            return BAD_USAGE;
    }
    if (argc - optind != 1) {
        report_error(options->diagnostics, NOWHERE,
                     "expected one picture, as in 'png2gph ship.png -o ship.h'");
        return BAD_USAGE;
    }
    options->input = argv[optind];
    const char *objection = objection_to(options);
    if (objection)
        report_error(options->diagnostics, NOWHERE, "%s", objection);
    return objection ? BAD_USAGE : GO_ON;
}

/* The command for the header's first line, with nothing in it that depends on where it ran. */
static const char *command_for(Arena *arena, const Conversion *options, bool is_named)
{
    static const char *const forms[] = {
        [FORM_PLAIN] = "",
        [FORM_COMPILED] = " --compiled",
        [FORM_COMPILED_FOR_CWRITER] = " --compiled=cwriter",
        [FORM_COMPILED_FOR_WORLD] = " --compiled=world",
        [FORM_COMPILED_TO_WIPE] = " --compiled=wipe",
        [FORM_TILES] = " --tiles",
        [FORM_PICTURE] = " --picture",
    };
    const SheetOptions *sheet = &options->sheet;
    Buffer command = buffer_new(arena);
    buffer_printf(&command, "png2gph --mode=%s", sheet->mode->name);
    if (sheet->is_css)
        buffer_add_string(&command, " --css");
    buffer_add_string(&command, forms[options->art.form]);
    if (options->art.step > 1)
        buffer_printf(&command, " --step=%d", options->art.step);
    if (options->art.is_compact)
        buffer_add_string(&command, " --compact");
    if (sheet->mirrors)
        buffer_add_string(&command, " --mirror");
    if (options->header.is_packed)
        buffer_add_string(&command, " --packed");
    if (options->binary)
        buffer_printf(&command, " --binary=%s", path_name(options->binary));
    if (options->palette)
        buffer_printf(&command, " --palette=%s", path_name(options->palette));
    if (sheet->takes_nearest)
        buffer_add_string(&command, " --nearest");
    if (sheet->frame_width)
        buffer_printf(&command, " --frame=%dx%d", sheet->frame_width, sheet->frame_height);
    if (sheet->key >= 0)
        buffer_printf(&command, " --transparent=%06X", (unsigned)sheet->key);
    if (is_named)
        buffer_printf(&command, " --name=%s", options->header.name);
    buffer_printf(&command, " %s", path_name(options->input));
    return command.bytes;
}

static bool can_write(Arena *arena, const Conversion *options, const char *path)
{
    bool is_palette = options->palette && is_same_file(options->palette, path);
    if (is_palette || is_same_file(options->input, path))
        return report_error(options->diagnostics, NOWHERE, "the output '%s' is the picture itself",
                            path);
    return file_can_be_written(arena, options->diagnostics, path);
}

static bool write_outputs(Arena *arena, const Conversion *options, const ArtHeader *header)
{
    Diagnostics *diagnostics = options->diagnostics;
    if (!can_write(arena, options, options->output))
        return false;
    if (options->binary &&
        !(can_write(arena, options, options->binary) &&
          file_write(diagnostics, options->binary, header->file.bytes, header->file.size)))
        return false;
    return file_write(diagnostics, options->output, header->text.bytes, header->text.size);
}

static const Picture *read_picture(Arena *arena, Diagnostics *diagnostics, const char *path)
{
    const Source *file = file_read(arena, diagnostics, NOWHERE, path);
    return file ? picture_decode(arena, diagnostics, file) : NULL;
}

static bool convert(Arena *arena, Conversion *options)
{
    Diagnostics *diagnostics = options->diagnostics;
    options->header.command = command_for(arena, options, options->header.name != NULL);
    if (!options->header.name)
        options->header.name = c_name_from_path(arena, options->input, "art");
    const Picture *picture = read_picture(arena, diagnostics, options->input);
    if (picture && options->palette)
        options->sheet.palette_source = read_picture(arena, diagnostics, options->palette);
    if (!picture || (options->palette && !options->sheet.palette_source))
        return false;
    const Sheet *sheet = sheet_cut(arena, diagnostics, picture, &options->sheet);
    if (!sheet)
        return false;
    const Art *art = art_make(arena, diagnostics, picture->where, sheet, &options->art);
    if (!art)
        return false;
    ArtHeader header = header_make(arena, art, &options->header);
    if (!write_outputs(arena, options, &header))
        return false;
    if (!options->is_quiet)
        fprintf(stderr, "%s: %s\n", options->header.name, header.report);
    return true;
}

int main(int argc, char **argv)
{
    Diagnostics diagnostics = diagnostics_for("png2gph");
    Conversion options = {.diagnostics = &diagnostics,
                          .sheet = {.mode = video_mode_named("rg6"), .key = -1},
                          .art.step = 1,
                          .output = "-"};
    int status = parse_options(&options, argc, argv);
    if (status != GO_ON)
        return close_output(&diagnostics, status);
    Arena *arena = arena_new();
    bool is_done = convert(arena, &options);
    arena_free(arena);
    return is_done ? EXIT_SUCCESS : BAD_INPUT;
}
