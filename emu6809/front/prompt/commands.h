/* The prompt's state and its commands, private to prompt.c and the files named below. */
#ifndef EMU6809_FRONT_PROMPT_COMMANDS_H
#define EMU6809_FRONT_PROMPT_COMMANDS_H

#include "emu6809/front/prompt/prompt.h"
#include "emu6809/session/rewind.h"

/* An expression that is shown at each stop. */
typedef struct {
    int number;
    const char *text, *format;
} AutoDisplay;

struct Prompt {
    Arena *arena;
    FILE *stream;
    Monitor *monitor;
    History *past;
    Debugger *debugger;
    Rewind rewind;
    int displays_made;
    VECTOR(AutoDisplay) displays;
    DatumVector history; /* those of an earlier run have no type */
    GuestLine unlisted;  /* where "list" goes on; it has no file if nothing was listed */
    int frame;           /* the one selected */

    /* For the length of one command. */
    FrameView view;
    Buffer out;
    const char *format; /* what followed a slash in the command's name */
    PromptAction action;
};

typedef void PromptCommand(Prompt *prompt, const char *argument);

/* Adds a line to the output. */
void say(Prompt *prompt, const char *format, ...) PRINTF_LIKE(2, 3);
/* Says what is wrong, if the expression has no value. */
bool evaluate(Prompt *prompt, const char *text, Datum *result);
/* The same for a place in the code. */
bool find_place(Prompt *prompt, const char *text, BreakSiteVector *sites);

/* running.c */
PromptCommand run_command, start_command, continue_command, step_command, next_command,
    stepi_command, nexti_command, until_command, advance_command, finish_command,
    reverse_continue_command, reverse_step_command, reverse_next_command, reverse_stepi_command,
    reverse_nexti_command, reverse_finish_command;

/* points.c */
PromptCommand break_command, tbreak_command, watch_command, delete_command, clear_command,
    enable_command, disable_command, condition_command, ignore_command, show_points;
/* Returns whether it could be set. */
bool add_point(Prompt *prompt, const char *argument, Breakpoint model);
void show_events(Prompt *prompt, const PointEventVector *events, StepGoal goal);

/* inspect.c */
PromptCommand print_command, set_command, display_command, undisplay_command, show_displays,
    whatis_command, ptype_command, examine_command, memory_command;
/* Reads "ADDRESS" or "ADDRESS, NUMBER". Leaves `number` alone if there is none. */
bool evaluate_span(Prompt *prompt, const char *text, GuestAddress *start, int *number);

/* listing.c */
PromptCommand list_command, disassemble_command;
/* Returns its size. */
int show_instruction(Prompt *prompt, GuestAddress address);
/* The text of an address's line; and the instruction, if there is no text or that was the goal. */
void show_code(Prompt *prompt, GuestPlace place, StepGoal goal);
/* The same, after the function, file and line. */
void show_place(Prompt *prompt, GuestPlace place, StepGoal goal);

/* state.c */
PromptCommand backtrace_command, frame_command, up_command, down_command, registers_command,
    info_command;

#endif
