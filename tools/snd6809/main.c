/* snd6809: turns a MIDI file into a tune, or a WAV file into a sample, for <music.h>. */
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "support/c_text.h"
#include "support/command.h"
#include "support/file.h"
#include "support/version.h"
#include "tools/snd6809/sample.h"
#include "tools/snd6809/screen.h"
#include "tools/snd6809/summary.h"
#include "tools/snd6809/tune.h"

static const char help[] =
    "Usage: snd6809 [options] TUNE.mid | EFFECT.wav\n"
    "Turns a MIDI file into a tune for play_music, or a recording into a sample for play_sample.\n"
    "The output is a C header that defines NAME_TUNE or NAME_SAMPLE.\n"
    "\n"
    "  -o, --output=FILE     write it here, not to standard output\n"
    "  --binary              write the bytes alone, for a file on the disk\n"
    "  --name=NAME           the name in C; the default is the file's\n"
    "  --channels=LIST       for a tune, take only these channels, as in 1,2,10\n"
    "  --melody=CHANNEL      take the first voice, which every machine plays, from this channel\n"
    "  --bass=CHANNEL        the same for the second\n"
    "  --voices=COUNT        make from 1 to 4 (the default); fewer take fewer bytes\n"
    "  --transpose=COUNT     raise the tune by so many semitones, or with a minus lower it\n"
    "  --rate=RATE           for a sample: low (the default), medium or high, which are 3496,\n"
    "                        4661 and 6991 bytes a second\n"
    "  --quiet               print no report\n"
    "  --help                show this text\n"
    "  --version             show the version\n";

typedef struct {
    Diagnostics *diagnostics;
    const char *input, *output, *name;
    ArrangeOptions arranging;
    unsigned channels;
    int period;
    bool has_tune_option, has_sample_option, is_binary, is_quiet;
} Conversion;

/* For an option of tunes. */
static bool parse_number(Conversion *options, const char *option, int least, int most, int *value)
{
    char *end;
    long number = strtol(optarg, &end, 10);
    *value = (int)number;
    options->has_tune_option = true;
    return (end != optarg && !*end && number >= least && number <= most) ||
           report_error(options->diagnostics, NOWHERE, "--%s takes from %d to %d, not '%s'", option,
                        least, most, optarg);
}

static bool parse_channels(Conversion *options, const char *text)
{
    options->has_tune_option = true;
    options->channels = 0;
    for (const char *at = text;; at++) {
        char *end;
        long channel = strtol(at, &end, 10);
        if (channel < 1 || channel > CHANNELS || (*end && *end != ','))
            return report_error(options->diagnostics, NOWHERE,
                                "--channels takes numbers from 1 to %d, as in 1,2,10, not '%s'",
                                CHANNELS, text);
        options->channels |= 1U << channel;
        at = end;
        if (!*at)
            return true;
    }
}

static bool parse_rate(Conversion *options, const char *text)
{
    static const char *const names[] = {
        [SHORTEST_PERIOD] = "high", [MIDDLE_PERIOD] = "medium", [LONGEST_PERIOD] = "low"};
    options->has_sample_option = true;
    for (options->period = SHORTEST_PERIOD; options->period <= LONGEST_PERIOD; options->period++)
        if (strcmp(text, names[options->period]) == 0)
            return true;
    return report_error(options->diagnostics, NOWHERE, "--rate takes low, medium or high, not '%s'",
                        text);
}

static bool set_option(Conversion *options, int option)
{
    enum { FURTHEST = 48 };
    ArrangeOptions *arranging = &options->arranging;
    switch (option) {
    case 'o':
        options->output = optarg;
        return true;
    case 'B':
        return options->is_binary = true;
    case 'n':
        options->name = optarg;
        return check_c_name(options->diagnostics, optarg);
    case 'c':
        return parse_channels(options, optarg);
    case 'm':
        return parse_number(options, "melody", 1, CHANNELS, &arranging->melody);
    case 'b':
        return parse_number(options, "bass", 1, CHANNELS, &arranging->bass);
    case 'V':
        return parse_number(options, "voices", 1, VOICES, &arranging->voices);
    case 't':
        return parse_number(options, "transpose", -FURTHEST, FURTHEST, &arranging->transposition);
    case 'r':
        return parse_rate(options, optarg);
    case 'q':
        return options->is_quiet = true;
    default:
        return false;
    }
}

/* Returns an exit status, or GO_ON. */
static int parse_options(Conversion *options, int argc, char **argv)
{
    static const struct option known[] = {
        {"output", required_argument, NULL, 'o'},
        {"binary", no_argument, NULL, 'B'},
        {"name", required_argument, NULL, 'n'},
        {"channels", required_argument, NULL, 'c'},
        {"melody", required_argument, NULL, 'm'},
        {"bass", required_argument, NULL, 'b'},
        {"voices", required_argument, NULL, 'V'},
        {"transpose", required_argument, NULL, 't'},
        {"rate", required_argument, NULL, 'r'},
        {"quiet", no_argument, NULL, 'q'},
        {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'v'},
        {0},
    };
    for (int option; (option = getopt_long(argc, argv, "o:", known, NULL)) != -1;) {
        if (option == 'h' || option == 'v') {
            fputs(option == 'h' ? help : "snd6809 " CC6809_VERSION "\n", stdout);
            return EXIT_SUCCESS;
        }
        if (!set_option(options, option))
            return BAD_USAGE;
    }
    options->input = argv[optind];
    if (argc - optind == 1)
        return GO_ON;
    report_error(options->diagnostics, NOWHERE,
                 "expected one MIDI or WAV file, as in 'snd6809 title.mid -o title.h'");
    return BAD_USAGE;
}

static bool make_tune(const Conversion *options, const Source *file, Buffer *bytes, Buffer *summary)
{
    Diagnostics *diagnostics = options->diagnostics;
    Location where = {.source = file};
    const ArrangeOptions *arranging = &options->arranging;
    if (options->has_sample_option)
        return report_error(diagnostics, where, "--rate is for a WAV file, and this is MIDI");
    unsigned channels = options->channels | 1U << arranging->melody | 1U << arranging->bass;
    const Score *score = score_read(bytes->arena, diagnostics, file, channels);
    const Arrangement *arrangement =
        score ? arrange(bytes->arena, diagnostics, where, score, arranging) : NULL;
    if (!arrangement || !tune_encode(diagnostics, where, arrangement, bytes))
        return false;
    summarize(arrangement, summary);
    return true;
}

static bool make_sample(const Conversion *options, const Source *file, Buffer *bytes,
                        Buffer *summary)
{
    if (!sample_encode(options->diagnostics, file, options->period, bytes))
        return false;
    buffer_printf(summary, "%.2f seconds", (double)bytes->size / sample_rate(options->period));
    return !options->has_tune_option ||
           report_error(
               options->diagnostics, (Location){.source = file},
               "channels, voices and --transpose are for a MIDI file, and this is not one");
}

static Buffer as_header(const Conversion *options, const char *name, const Buffer *bytes,
                        const char *summary)
{
    Arena *arena = bytes->arena;
    Buffer text = buffer_new(arena);
    buffer_printf(&text, "/* Made by snd6809 from %s.\n * %s */\n",
                  as_c_comment(arena, path_name(options->input)), summary);
    buffer_printf(&text, "#ifndef %s_H\n#define %s_H\n\n", name, name);
    buffer_printf(&text, "static const unsigned char %s[%zu] = {\n", name, bytes->size);
    add_c_array_bytes(&text, bytes);
    buffer_add_string(&text, "};\n\n#endif\n");
    return text;
}

static bool convert(Arena *arena, const Conversion *options)
{
    Diagnostics *diagnostics = options->diagnostics;
    const Source *file = file_read(arena, diagnostics, NOWHERE, options->input);
    if (!file)
        return false;
    if (is_same_file(options->input, options->output))
        return report_error(diagnostics, NOWHERE, "the output '%s' is the input itself",
                            options->output);
    bool is_tune = is_midi_file(file);
    Buffer bytes = buffer_new(arena), details = buffer_new(arena);
    if (!(is_tune ? make_tune : make_sample)(options, file, &bytes, &details))
        return false;
    const char *stem =
        options->name ? options->name : c_name_from_path(arena, options->input, "music");
    const char *name =
        arena_printf(arena, "%s_%s", in_capitals(arena, stem), is_tune ? "TUNE" : "SAMPLE");
    const char *summary = arena_printf(arena, "%zu bytes, %s", bytes.size, details.bytes);
    if (!options->is_binary)
        bytes = as_header(options, name, &bytes, summary);
    if (!file_write(diagnostics, options->output, bytes.bytes, bytes.size))
        return false;
    if (!options->is_quiet)
        fprintf(stderr, "%s: %s\n", name, summary);
    return true;
}

int main(int argc, char **argv)
{
    Diagnostics diagnostics = diagnostics_for("snd6809");
    Conversion options = {.diagnostics = &diagnostics,
                          .output = "-",
                          .arranging.voices = VOICES,
                          .channels = ~0U,
                          .period = LONGEST_PERIOD};
    int status = parse_options(&options, argc, argv);
    if (status != GO_ON)
        return close_output(&diagnostics, status);
    Arena *arena = arena_new();
    bool is_done = convert(arena, &options);
    arena_free(arena);
    return is_done ? EXIT_SUCCESS : BAD_INPUT;
}
