/* The table of commands, and what happens before and after each. */
#include <assert.h>
#include <ctype.h>

#include "emu6809/front/prompt/commands.h"
#include "support/text.h"

void say(Prompt *prompt, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_printf(&prompt->out, "%s\n", arena_vprintf(prompt->view.arena, format, arguments));
    va_end(arguments);
}

bool evaluate(Prompt *prompt, const char *text, Datum *result)
{
    const char *problem;
    if (!view_evaluate(&prompt->view, text, result, &problem))
        say(prompt, "%s", problem);
    return !problem;
}

bool find_place(Prompt *prompt, const char *text, BreakSiteVector *sites)
{
    const char *problem =
        find_sites(prompt->view.arena, prompt->monitor, prompt->frame, text, sites);
    if (problem)
        say(prompt, "%s", problem);
    return !problem;
}

static void echo_command(Prompt *prompt, const char *argument)
{
    for (const char *at = argument; *at; at++) {
        bool is_escape = at[0] == '\\' && at[1];
        at += is_escape;
        buffer_add_byte(&prompt->out, is_escape && *at == 'n' ? '\n' : *at);
    }
}

static void quit_command(Prompt *prompt, const char *argument)
{
    (void)argument;
    prompt->action = ACTION_QUIT;
}

static PromptCommand help_command;

/* A word names the command whose short name it is, or else the first that it begins. */
static const struct {
    const char *name, *short_name;
    PromptCommand *run;
    const char *arguments, *help;
} commands[] = {
    {"break", "b", break_command, "PLACE [if EXPR]",
     "stop at FUNCTION, LINE, FILE:LINE or *ADDRESS"},
    {"tbreak", "tb", tbreak_command, "PLACE", "the same, once"},
    {"watch", "wa", watch_command, "EXPR [if EXPR]", "stop when a variable or *ADDRESS changes"},
    {"delete", "d", delete_command, "[N...]", "remove these breakpoints, or all"},
    {"clear", "cl", clear_command, "[PLACE]", "remove the breakpoint there"},
    {"disable", "dis", disable_command, "[N...]", "switch these breakpoints off, or all"},
    {"enable", "en", enable_command, "[N...]", "switch them on again"},
    {"run", "r", run_command, "", "run from the start"},
    {"continue", "c", continue_command, "[N]", "run on, to the Nth stop"},
    {"condition", "cond", condition_command, "N [EXPR]",
     "give breakpoint N this condition, or none"},
    {"ignore", "ig", ignore_command, "N COUNT", "pass breakpoint N so many times"},
    {"step", "s", step_command, "[N]", "run a line, going into calls"},
    {"next", "n", next_command, "[N]", "run a line, going over calls"},
    {"stepi", "si", stepi_command, "[N]", "run an instruction"},
    {"nexti", "ni", nexti_command, "[N]", "run an instruction, going over calls"},
    {"start", "sta", start_command, "", "run from the start to main"},
    {"until", "u", until_command, "[PLACE]", "run to a later line, or PLACE, in this function"},
    {"advance", "adv", advance_command, "PLACE", "run to PLACE, or out of this function"},
    {"finish", "fin", finish_command, "", "run until this function returns"},
    {"reverse-continue", "rc", reverse_continue_command, "[N]", "run back, to the Nth stop"},
    {"reverse-step", "rs", reverse_step_command, "[N]", "go back a line, into calls"},
    {"reverse-next", "rn", reverse_next_command, "[N]", "go back a line, over calls"},
    {"reverse-stepi", "rsi", reverse_stepi_command, "[N]", "go back an instruction"},
    {"reverse-nexti", "rni", reverse_nexti_command, "[N]", "go back an instruction, over calls"},
    {"reverse-finish", "rf", reverse_finish_command, "", "go back to the call of this function"},
    {"backtrace", "bt", backtrace_command, "[full] [N]", "show the calls under way"},
    {"where", "whe", backtrace_command, "", "the same"},
    {"frame", "f", frame_command, "[N]", "look from frame N"},
    {"up", "up", up_command, "[N]", "look from the caller's frame"},
    {"down", "do", down_command, "[N]", "look from the callee's frame"},
    {"print", "p", print_command, "[/xduotac] EXPR", "show a C expression, or $d, $x, $pc..."},
    {"display", "disp", display_command, "[/F] EXPR", "show it at every stop"},
    {"undisplay", "und", undisplay_command, "[N]", "stop showing that one, or any"},
    {"set", "set", set_command, "[var] EXPR = EXPR", "change a variable, memory or a register"},
    {"whatis", "wha", whatis_command, "EXPR", "show its type"},
    {"ptype", "pt", ptype_command, "EXPR", "the same, with the members"},
    {"info", "i", info_command, "WHAT", "show breakpoints, registers, locals, args..."},
    {"registers", "reg", registers_command, "[NAME...]", "show the registers, cycles and field"},
    {"memory", "mem", memory_command, "EXPR[, LENGTH]", "show bytes"},
    {"x", "x", examine_command, "/NFU EXPR", "show N units (b h w) in a format, also s or i"},
    {"disassemble", "disas", disassemble_command, "[EXPR[, END]]", "show code, with its source"},
    {"list", "l", list_command, "[PLACE[,LAST]]", "show source, or more of it"},
    {"echo", "ec", echo_command, "TEXT", "print text, in which \\n ends a line"},
    {"help", "h", help_command, "[COMMAND]", "show this list"},
    {"quit", "q", quit_command, "", "leave"},
    {"exit", "exit", quit_command, "", "the same"},
};

/* Returns an index, or -1. */
static int command_named(const char *word)
{
    for (int index = 0; index < COUNT_OF(commands); index++)
        if (strcmp(commands[index].short_name, word) == 0)
            return index;
    for (int index = 0; *word && index < COUNT_OF(commands); index++)
        if (starts_with(commands[index].name, word))
            return index;
    return -1;
}

static void help_command(Prompt *prompt, const char *argument)
{
    int wanted = command_named(argument);
    for (int index = 0; index < COUNT_OF(commands); index++)
        if (wanted < 0 || index == wanted)
            say(prompt, "%-17s%-6s%-18s%s", commands[index].name, commands[index].short_name,
                commands[index].arguments, commands[index].help);
}

static void begin(Prompt *prompt)
{
    assert(prompt->monitor && prompt->frame < frame_count(prompt->monitor));
    prompt->view =
        (FrameView){arena_new(), prompt->monitor, prompt->frame, .history = prompt->history};
    prompt->out = buffer_new(prompt->view.arena);
    prompt->action = ACTION_PROMPT;
}

static void forget_selection(Prompt *prompt)
{
    prompt->frame = 0;
    prompt->unlisted.file = NULL;
}

static PromptAction end(Prompt *prompt)
{
    if (prompt->action == ACTION_RESUME || prompt->action == ACTION_REWIND)
        forget_selection(prompt);
    fputs(prompt->out.bytes, prompt->stream);
    arena_free(prompt->view.arena);
    return prompt->action;
}

Prompt *prompt_new(Arena *arena, FILE *stream)
{
    Prompt *prompt = NEW(arena, Prompt);
    prompt->arena = arena;
    prompt->stream = stream;
    prompt->debugger = debugger_new(arena);
    return prompt;
}

void prompt_attach(Prompt *prompt, History *history)
{
    prompt->past = history;
    prompt->monitor = history->monitored->monitor;
    forget_selection(prompt);
    EACH(index, &prompt->history)
        prompt->history.items[index].type = NULL;
    begin(prompt);
    PointEventVector events = debugger_attach(prompt->debugger, &prompt->view);
    show_events(prompt, &events, GOAL_NONE);
    end(prompt);
}

PromptAction prompt_stopped(Prompt *prompt)
{
    const Registers *registers = &prompt->monitor->board->cpu.registers;
    begin(prompt);
    PauseReport report = debugger_examine_stop(prompt->debugger, &prompt->view);
    show_events(prompt, &report.events, report.goal);
    if (report.cause == PAUSE_AT_GOAL || report.cause == PAUSE_ON_REQUEST)
        show_place(prompt, frame_at(prompt->monitor, 0).place, report.goal);
    if (report.cause == PAUSE_AT_GOAL && report.goal == GOAL_RETURN &&
        prompt->monitor->stack.depth < prompt->debugger->breaks.depth)
        say(prompt, "Returned with D = %d, X = $%04X", (int16_t)(registers->a << 8 | registers->b),
            registers->x);
    if (report.cause == PAUSE_NONE)
        prompt->action = ACTION_RESUME;
    else
        show_displays(prompt, "");
    return end(prompt);
}

PromptAction prompt_rewind(Prompt *prompt, bool gives_up)
{
    begin(prompt);
    Arena *arena = prompt->view.arena;
    PauseReport report =
        gives_up ? rewind_abandon(&prompt->rewind, arena) : rewind_turn(&prompt->rewind, arena);
    show_events(prompt, &report.events, report.goal);
    if (report.cause == PAUSE_AT_BEGINNING)
        say(prompt, "This is as far back as the run is known.");
    if (report.cause != PAUSE_NONE && report.cause != PAUSE_AT_POINT)
        show_place(prompt, frame_at(prompt->monitor, 0).place, report.goal);
    if (report.cause == PAUSE_NONE)
        prompt->action = ACTION_REWIND;
    else
        show_displays(prompt, "");
    return end(prompt);
}

void prompt_ended(Prompt *prompt)
{
    debugger_note_end(prompt->debugger);
}

/* Moves past a slash and the word after it, if they come next, and returns that word. */
static const char *take_format(Arena *arena, const char **text)
{
    *text += strspn(*text, " \t");
    if (**text != '/')
        return "";
    size_t length = strcspn(*text, " \t");
    const char *format = arena_copy(arena, *text + 1, length - 1);
    *text += length + strspn(*text + length, " \t");
    return format;
}

/* It may have a hyphen in it. */
static const char *take_name(Arena *arena, const char **text)
{
    const char *word = take_identifier(arena, text);
    if (**text != '-' || strcmp(word, "reverse") != 0)
        return word;
    ++*text;
    return arena_printf(arena, "%s-%s", word, take_identifier(arena, text));
}

PromptAction prompt_command(Prompt *prompt, const char *line)
{
    begin(prompt);
    char *text = arena_string(prompt->view.arena, line + strspn(line, " \t"));
    for (size_t length = strlen(text); length && isspace((unsigned char)text[length - 1]);)
        text[--length] = '\0';
    const char *rest = text, *word = take_name(prompt->view.arena, &rest);
    prompt->format = take_format(prompt->view.arena, &rest);
    if (command_named(word) >= 0)
        commands[command_named(word)].run(prompt, rest);
    else if (*text && *text != '#')
        say(prompt, "There is no command \"%s\". Try \"help\".", *word ? word : text);
    return end(prompt);
}
