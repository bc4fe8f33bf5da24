/* gcc's many words with one dash, such as -MMD and -nostdlib. getopt sees each as a letter with an
 * argument, and the whole word is then looked up here. */
#include <getopt.h>

#include "support/make.h"
#include "support/text.h"
#include "tools/cc6809/driver.h"
#include "tools/cc6809/parser.h"

/* These ask for what is done anyway, or for nothing that changes what a program computes. */
static const char granted_words[] =
    "-static -s -pipe -m6809 -mint16 -mnoint8 -msoft-float "
    "-fdiagnostics-color=auto -fno-pic -fno-PIC -fno-pie -fno-PIE -no-pie -fno-short-enums "
    "-fno-stack-protector -fno-exceptions -fwhole-program -ffreestanding -fhosted -fpermissive ";

/* The same, after -f or -fno-. */
static const char granted_features[] =
    "wrapv strict-aliasing strict-overflow delete-null-pointer-checks omit-frame-pointer "
    "function-sections data-sections builtin inline-functions inline-small-functions "
    "unroll-loops peel-loops jump-tables optimize-sibling-calls merge-constants "
    "merge-all-constants toplevel-reorder expensive-optimizations gcse strength-reduce defer-pop "
    "fast-math math-errno single-precision-constant pack-struct ident unwind-tables "
    "asynchronous-unwind-tables diagnostics-show-option dollars-in-identifiers ";

static const char *const granted_starts[] = {
    "-fno-builtin-", "-fmessage-length=", "-fmax-errors=", "-finline-limit=", "-fvisibility="};

static bool is_granted(const char *word)
{
    for (int i = 0; i < COUNT_OF(granted_starts); i++)
        if (starts_with(word, granted_starts[i]))
            return true;
    const char *start = starts_with(word, "-fno-") ? "-fno-" : "-f";
    return find_word(granted_words, word) >= 0 ||
           (starts_with(word, start) && find_word(granted_features, word + strlen(start)) >= 0);
}

static bool set_level(OptionParser *parser, const char *word)
{
    Options *options = parser->options;
    options->has_level = true;
    if (find_word("-O0 -Og ", word) >= 0)
        options->optimizer.level = LEVEL_NONE;
    else if (find_word("-Os -Oz ", word) >= 0)
        options->optimizer.level = LEVEL_SIZE;
    else if (find_word("-O -O1 -O2 -O3 -Ofast ", word) >= 0)
        options->optimizer.level = LEVEL_SPEED;
    else
        return REFUSE(parser, "unknown option '%s'; the levels are -O0, -O2 and -Os", word);
    return true;
}

static bool set_processor(OptionParser *parser, const char *name)
{
    parser->options->link.target.processor = processor_named(name);
    return processor_named(name) || REFUSE(parser, "unknown processor '%s' after -mcpu=", name);
}

static bool set_profile(OptionParser *parser, const char *word)
{
    const char *rest = word + strlen("-fprofile-use");
    if (*rest != '=' || !rest[1])
        return REFUSE(parser, "'%s' needs a file from 'emu6809 --callgrind': -fprofile-use=FILE",
                      word);
    parser->options->profile_path = rest + 1;
    return true;
}

/* The value of an option such as -MF: the rest of the word, or the next word. */
static const char *value_after(OptionParser *parser, const char *word, const char *name)
{
    if (word[strlen(name)])
        return word + strlen(name);
    if (optind < parser->argc)
        return parser->argv[optind++];
    REFUSE(parser, "'%s' needs an argument", name);
    return NULL;
}

static bool set_rule_option(OptionParser *parser, const char *word)
{
    RuleOptions *rules = &parser->options->rules;
    int index = find_word("-M -MM -MD -MMD ", word);
    if (index >= 0) {
        rules->are_wanted = true;
        rules->omit_system = index % 2;
        return index >= 2 || stop_at(parser->options, GOAL_RULES);
    }
    if (starts_with(word, "-MF"))
        return (rules->path = value_after(parser, word, "-MF")) != NULL;
    bool is_quoted = starts_with(word, "-MQ");
    if (!is_quoted && !starts_with(word, "-MT"))
        return REFUSE(parser, "unknown option '%s'", word);
    const char *target = value_after(parser, word, is_quoted ? "-MQ" : "-MT");
    if (target && is_quoted)
        target = quoted_for_make(parser->arena, parser->diagnostics, target);
    PUSH(parser->arena, &rules->targets, target);
    return target != NULL;
}

static bool set_switch(OptionParser *parser, const char *word)
{
    Options *options = parser->options;
    const struct {
        const char *words;
        bool *flag, value;
    } switches[] = {
        {"-g -g1 -g2 -g3 -ggdb -ggdb1 -ggdb2 -ggdb3 -gdwarf -gdwarf-2 -gdwarf-3 -gdwarf-4 "
         "-gdwarf-5 ",
         &options->front.describes_variables, true},
        {"-g0 ", &options->front.describes_variables, false},
        {"-funsigned-char -fno-signed-char ", &options->front.char_is_unsigned, true},
        {"-fsigned-char -fno-unsigned-char ", &options->front.char_is_unsigned, false},
        {"-fgnu89-inline ", &options->front.has_gnu_inline, true},
        {"-fno-gnu89-inline ", &options->front.has_gnu_inline, false},
        {"-fno-common ", &options->front.forbids_common, true},
        {"-fcommon ", &options->front.forbids_common, false},
        {"-fno-inline ", &options->keeps_calls, true},
        {"-finline ", &options->keeps_calls, false},
        {"-fno-lto ", &options->omits_ir, true},
        {"-flto -flto=auto ", &options->omits_ir, false},
        {"-fverbose-asm ", &options->has_source_comments, true},
        {"-fdiagnostics-color -fdiagnostics-color=always ", &parser->diagnostics->colour, true},
        {"-fno-diagnostics-color -fdiagnostics-color=never ", &parser->diagnostics->colour, false},
        {"-nostdinc ", &options->omits_headers, true},
        {"-nostdlib -nodefaultlibs ", &options->omits_libraries, true},
        {"-nostdlib -nostartfiles ", &options->omits_start_up, true},
        {"-v ", &options->is_verbose, true},
        {"-P ", &options->front.omits_line_markers, true},
        {"-dM ", &options->front.lists_macros, true},
        {"-MG ", &options->front.takes_missing_files, true},
        {"-MP ", &options->rules.has_phony_targets, true},
    };
    bool is_found = false;
    for (int i = 0; i < COUNT_OF(switches); i++)
        if (find_word(switches[i].words, word) >= 0) {
            *switches[i].flag = switches[i].value;
            is_found = true;
        }
    return is_found;
}

/* -Wl, with what GNU ld would be told. */
static bool set_linker_options(OptionParser *parser, const char *word)
{
    char *rest, *list = arena_string(parser->arena, word + strlen("-Wl,"));
    for (char *item = strtok_r(list, ",", &rest); item; item = strtok_r(NULL, ",", &rest)) {
        const char **map = &parser->options->report_paths[REPORT_MAP];
        if (starts_with(item, "-Map="))
            *map = item + strlen("-Map=");
        else if (strcmp(item, "-Map") == 0 && rest && *rest)
            *map = strtok_r(NULL, ",", &rest);
        else if (find_word("--gc-sections --start-group --end-group --relax ", item) < 0)
            return REFUSE(parser, "'%s' is for another program, but cc6809 runs none", word);
    }
    return true;
}

static bool set_warning(OptionParser *parser, const char *word)
{
    if (starts_with(word, "-Wl,"))
        return set_linker_options(parser, word);
    if (word[2] && word[3] == ',')
        return REFUSE(parser, "'%s' is for another program, but cc6809 runs none", word);
    if (!front_set_warning(&parser->options->front, word[2] ? word + 2 : "extra") &&
        !starts_with(word, "-Wno-"))
        report_warning(parser->diagnostics, NOWHERE, "unknown warning option '%s'", word);
    return true;
}

static bool add_include(OptionParser *parser, const char *word)
{
    FrontOptions *front = &parser->options->front;
    const struct {
        const char *name;
        StringVector *paths;
    } lists[] = {{"-include", &front->first_headers},
                 {"-iquote", &front->quote_paths},
                 {"-isystem", &front->system_paths},
                 {"-idirafter", &parser->options->last_paths}};
    for (int i = 0; i < COUNT_OF(lists); i++) {
        if (!starts_with(word, lists[i].name))
            continue;
        const char *path = value_after(parser, word, lists[i].name);
        if (path && lists[i].paths == &front->first_headers && strpbrk(path, "\"\r\n"))
            return REFUSE(parser, "-include cannot take a name with a quote or a line end");
        PUSH(parser->arena, lists[i].paths, path);
        return path != NULL;
    }
    return REFUSE(parser, "unknown option '%s'", word);
}

bool take_word(OptionParser *parser, const char *word)
{
    Options *options = parser->options;
    if (set_switch(parser, word) || is_granted(word))
        return true;
    if (strcmp(word, "-fsyntax-only") == 0)
        return stop_at(options, GOAL_CHECK);
    if (find_word("-pedantic -pedantic-errors ", word) >= 0) {
        options->front.warnings.pedantic_are_errors |= strcmp(word, "-pedantic-errors") == 0;
        return front_set_warning(&options->front, "pedantic");
    }
    if (strcmp(word, "-ansi") == 0)
        return front_set_dialect(&options->front, "c89");
    if (starts_with(word, "-std="))
        return front_set_dialect(&options->front, word + strlen("-std=")) ||
               REFUSE(parser, "unknown standard in '%s'; try c89, c99, c11, cmoc or smallc", word);
    if (starts_with(word, "-fprofile-use"))
        return set_profile(parser, word);
    if (starts_with(word, "-mcpu="))
        return set_processor(parser, word + strlen("-mcpu="));
    if (starts_with(word, "-O"))
        return set_level(parser, word);
    if (starts_with(word, "-W"))
        return set_warning(parser, word);
    if (starts_with(word, "-M"))
        return set_rule_option(parser, word);
    if (starts_with(word, "-i"))
        return add_include(parser, word);
    return REFUSE(parser, "unknown option '%s'", word);
}
