/* One table gives each option its parser, its place in the struct and its line of --help. */
#include "emu6809/host/options.h"

#include <getopt.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "emu6809/session/cable.h"
#include "emu6809/session/script_text.h"
#include "support/version.h"

enum { USUAL_SCALE = 3 };

const char *const artifact_names[ARTIFACTS_COUNT] = {"off", "standard", "reverse"};

/* Each returns NULL, or what the argument should have been. */
typedef const char *ArgumentReader(Arena *arena, void *field, const char *text);

static const char *flag(Arena *arena, void *field, const char *text)
{
    (void)arena, (void)text;
    *(bool *)field = true;
    return NULL;
}

static const char *string(Arena *arena, void *field, const char *text)
{
    (void)arena;
    *(const char **)field = text ? text : "-";
    return NULL;
}

static const char *strings(Arena *arena, void *field, const char *text)
{
    PUSH(arena, (StringVector *)field, text);
    return NULL;
}

static const char *number(Arena *arena, long *field, const char *text, long least, long most)
{
    *field = parse_decimal(text);
    if (*field >= least && *field <= most)
        return NULL;
    if (most == LONG_MAX)
        return arena_printf(arena, "a whole number, %ld or more", least);
    return arena_printf(arena, "a whole number from %ld to %ld", least, most);
}

static const char *natural(Arena *arena, void *field, const char *text)
{
    return number(arena, field, text, 0, LONG_MAX);
}

static const char *positive(Arena *arena, void *field, const char *text)
{
    return number(arena, field, text, 1, LONG_MAX);
}

static const char *writes(Arena *arena, void *field, const char *text)
{
    return number(arena, field, text, 0, INT_MAX);
}

static const char *gmc_slot(Arena *arena, void *field, const char *text)
{
    return number(arena, field, text, 0, 3);
}

static const char *scale(Arena *arena, void *field, const char *text)
{
    return number(arena, field, text, 1, 16);
}

static const char *baud(Arena *arena, void *field, const char *text)
{
    return number(arena, field, text, 50, 230400);
}

/* The program may yet name its machine, so the size of any machine will do. */
static const char *ram(Arena *arena, void *field, const char *text)
{
    int kilobytes = *(int *)field = parse_ram_size(text);
    for (const Machine *machine = machines; machine->name; machine++)
        if (machine_map(machine, kilobytes, false))
            return NULL;
    return machine_ram_sizes(arena, &machines[0], false);
}

static const char *percent(Arena *arena, void *field, const char *text)
{
    char *end;
    double value = *(double *)field = strtod(text, &end);
    (void)arena;
    if (*text && !*end && value >= -50 && value <= 50)
        return NULL;
    return "a number from -50 to 50";
}

static const char *machine(Arena *arena, void *field, const char *text)
{
    *(const Machine **)field = machine_named(text);
    return machine_named(text) ? NULL : machine_names(arena);
}

static const char *processor(Arena *arena, void *field, const char *text)
{
    (void)arena;
    *(const Processor **)field = processor_named(text);
    return processor_named(text) ? NULL : "6809 or 6309";
}

static const char *artifacts(Arena *arena, void *field, const char *text)
{
    (void)arena;
    for (Artifacts which = 0; which < ARTIFACTS_COUNT; which++) {
        *(Artifacts *)field = which;
        if (strcmp(text, artifact_names[which]) == 0)
            return NULL;
    }
    return "off, standard or reverse";
}

static const char *key(Arena *arena, void *field, const char *text)
{
    (void)arena;
    ((Controls *)field)->keys |= key_named(text);
    return key_named(text) ? NULL : "one of " KEY_NAMES;
}

static const char *joystick(Arena *arena, void *field, const char *text)
{
    (void)arena;
    return parse_stick(field, text) ? NULL : STICK_FORM;
}

typedef struct {
    const char *name;     /* NULL for a heading */
    const char *argument; /* in brackets if it may be left out */
    ArgumentReader *parse;
    size_t offset;
    const char *help;
} OptionRow;

#define AT(field) offsetof(EmulatorOptions, field)

static const OptionRow table[] = {
    {.help = "The machine"},
    {"machine", "NAME", machine, AT(machine),
     "coco, coco3, dragon or sim; cc6809's programs name theirs"},
    {"cpu", "NAME", processor, AT(processor), "6809 or 6309; a program from cc6809 names its own"},
    {"pal", NULL, flag, AT(is_pal), "a CoCo for 50 Hz television; a Dragon always is"},
    {"ram", "SIZE", ram, AT(ram), "16, 32 or 64; on a CoCo 3, 128 or 512"},
    {"rom", "FILE", strings, AT(roms), "start from your own BASIC ROM; give one for each"},
    {"files", "DIR", string, AT(files), "on sim, the folder whose files the program may use"},
    {"entry", "ADDR", string, AT(entry), "start here, not at the file's entry"},
    {"stack", "ADDR", string, AT(stack), "S at entry (default 7F33; 3F33 in 16K)"},
    {"artifacts", "PHASE", artifacts, AT(artifacts),
     "off, standard or reverse; off is a CoCo 3's RGB monitor"},
    {"gmc", "SLOT", gmc_slot, AT(gmc_slot),
     "a Games Master Cartridge in slot 1-3 of a Multi-Pak, or 0"},
    {.help = "Disks"},
    {"disk", "FILE", strings, AT(disks), "put a .dsk or .vdk in the next drive; writes reach it"},
    {"write-protect", NULL, flag, AT(protects_disks), "let the program write to no disk"},
    {"power-cut", "N", writes, AT(power_cut), "end the run before a write once N have been made"},
    {"log-disk", NULL, flag, AT(logs_disks), "print each sector that is read or written"},
    {.help = "The run"},
    {"headless", NULL, flag, AT(headless), "open no window, and run at full speed"},
    {"frames", "N", positive, AT(frames), "stop after N fields (headless default: 60)"},
    {"until", "ADDR", string, AT(until), "stop when the PC next reaches ADDR"},
    {"max-cycles", "N", positive, AT(max_cycles), "stop with status 124 after N cycles"},
    {"scale", "N", scale, AT(scale), "the window's first size (default 3)"},
    {"fullscreen", NULL, flag, AT(full_screen), "start on the full screen"},
    {.help = "Input"},
    {"key", "KEY", key, AT(held), "hold a key, such as A, 1, UP, SPACE or BREAK"},
    {"joy", "SIDE,X,Y[,fire]", joystick, AT(held), "hold the left or right stick at 0-63"},
    {"input", "FILE", string, AT(input), "play keys and stick moves by field number"},
    {"serial", NULL, flag, AT(serial), "put the serial port on a pseudo-terminal"},
    {"serial-in", "FILE", strings, AT(serial_inputs), "send a file to the serial port"},
    {"baud", "N", baud, AT(baud), "the sender's rate (default 4800)"},
    {"baud-error", "PERCENT", percent, AT(baud_error), "how fast (+) or slow (-) its clock is"},
    {.help = "Output"},
    {"dump", "ADDR:LEN", strings, AT(dumps), "print memory at the end"},
    {"disasm", "ADDR:LEN", strings, AT(listings), "disassemble memory at the end"},
    {"screenshot", "FILE.png", string, AT(screenshot), "save the last picture"},
    {"record", "FILE.gif", string, AT(gif), "save the run as an animation"},
    {"record-from", "N", natural, AT(gif_from), "begin the animation after N fields"},
    {"audio", "FILE.wav", string, AT(audio), "save the run's sound"},
    {"record-input", "FILE", string, AT(input_record), "save what was played, for --input"},
    {.help = "Finding faults and cycles"},
    {"debug", NULL, flag, AT(debug), "stop at the entry with a prompt like gdb's"},
    {"dap", NULL, flag, AT(dap), "be an editor's debugger, by the Debug Adapter Protocol"},
    {"no-faults", NULL, flag, AT(no_faults), "run on through faults, as the hardware does"},
    {"profile", "[=FILE]", string, AT(profile), "print cycles by frame, function and line"},
    {"annotate", "[=FILE]", string, AT(annotate), "print cycles by instruction"},
    {"callgrind", "FILE", string, AT(callgrind), "save the profile for KCachegrind"},
    {"profile-from", "N", natural, AT(profile_from), "begin the profile after N fields"},
    {"trace", "[=FILE]", string, AT(trace), "print each instruction on standard error"},
    {"log-access", "ADDR:LEN", strings, AT(logged), "print each read and write of these bytes"},
};

enum { TABLE_SIZE = COUNT_OF(table), FIRST_CODE = 256, CODE_HELP = 'h', CODE_VERSION = 'V' };

/* In getopt's terms. */
static int argument_need(const OptionRow *option)
{
    if (!option->argument)
        return no_argument;
    return *option->argument == '[' ? optional_argument : required_argument;
}

static const char *synopsis(Arena *arena, const OptionRow *option)
{
    switch (argument_need(option)) {
    case required_argument:
        return arena_printf(arena, "%s %s", option->name, option->argument);
    case optional_argument:
        return arena_printf(arena, "%s%s", option->name, option->argument);
    default:
        return option->name;
    }
}

static void print_help(Arena *arena)
{
    puts(
        "Usage: emu6809 [options] PROGRAM\n"
        "Runs a 6809 program on a Tandy Color Computer, a Dragon, or the bare sim machine.\n"
        "PROGRAM is .elf, .s19, .srec, .hex, .bin, .cas, .wav, .dsk, .vdk or .ccc. In the window,\n"
        "F1 lists the keys. ADDR is hexadecimal or a symbol, LEN hexadecimal, and N decimal.");
    for (const OptionRow *option = table; option < table + TABLE_SIZE; option++) {
        if (!option->name)
            printf("\n%s:\n", option->help);
        else
            printf("  --%-22s %s\n", synopsis(arena, option), option->help);
    }
    puts("\n  --help                   print this text\n"
         "  --version                print the version\n\n"
         "Each line of an --input file is a field number and all that is held from then on, such "
         "as\n"
         "'60 SPACE A', '75 right,0,32,fire' or, to let go, '90'.\n\n"
         "Exit status: 0, or on sim the program's own; 1 bad input, a missing ROM or --until not\n"
         "reached; 2 bad usage; 124 --max-cycles; 134 a fault.");
}

static struct option *long_options(Arena *arena)
{
    struct option *all = NEW_ARRAY(arena, struct option, TABLE_SIZE + 3), *next = all;
    *next++ = (struct option){"help", no_argument, NULL, CODE_HELP};
    *next++ = (struct option){"version", no_argument, NULL, CODE_VERSION};
    for (int index = 0; index < TABLE_SIZE; index++)
        if (table[index].name)
            *next++ = (struct option){table[index].name, argument_need(&table[index]), NULL,
                                      FIRST_CODE + index};
    return all;
}

static bool check_together(Diagnostics *diagnostics, const EmulatorOptions *options, int programs)
{
    if (programs > 1)
        return report_error(diagnostics, NOWHERE,
                            "one program at a time, please; the file of --profile, --annotate "
                            "or --trace follows an '='");
    if (!programs && !options->roms.count && !options->dap)
        return report_error(diagnostics, NOWHERE, "no program given");
    if (options->serial && options->serial_inputs.count)
        return report_error(diagnostics, NOWHERE, "--serial and --serial-in share one port");
    if (options->stack && options->roms.count)
        return report_error(diagnostics, NOWHERE, "with --rom, BASIC sets the stack, not --stack");
    return true;
}

/* getopt says what is wrong, but only on standard error. */
static int refuse_option(Diagnostics *diagnostics, const char *word)
{
    if (!opterr)
        report_error(diagnostics, NOWHERE, "an option is unknown or incomplete, at '%s'", word);
    return refuse_usage(diagnostics);
}

int options_parse(Arena *arena, Diagnostics *diagnostics, int count, char **arguments,
                  EmulatorOptions *options)
{
    *options = (EmulatorOptions){.held = CONTROLS_AT_REST,
                                 .artifacts = ARTIFACTS_COUNT,
                                 .power_cut = -1,
                                 .gmc_slot = -1,
                                 .scale = USUAL_SCALE,
                                 .baud = USUAL_BAUD};
    const struct option *known = long_options(arena);
    optind = 0; /* an editor's options are a second command line */
    opterr = diagnostics->stream == stderr;
    for (int code; (code = getopt_long(count, arguments, "h", known, NULL)) != -1;) {
        if (code == CODE_HELP)
            print_help(arena);
        else if (code == CODE_VERSION)
            puts("emu6809 " CC6809_VERSION);
        else if (code == '?')
            return refuse_option(diagnostics, arguments[optind - 1]);
        if (code < FIRST_CODE)
            return EXIT_SUCCESS;
        const OptionRow *option = &table[code - FIRST_CODE];
        const char *wanted = option->parse(arena, (char *)options + option->offset, optarg);
        if (wanted) {
            report_error(diagnostics, NOWHERE, "--%s takes %s, not '%s'", option->name, wanted,
                         optarg);
            return refuse_usage(diagnostics);
        }
    }
    options->program = arguments[optind];
    if (options->dap && count > 2) {
        report_error(diagnostics, NOWHERE,
                     "with --dap, the editor gives the program and the options");
        return refuse_usage(diagnostics);
    }
    if (!check_together(diagnostics, options, count - optind))
        return refuse_usage(diagnostics);
    return GO_ON;
}
