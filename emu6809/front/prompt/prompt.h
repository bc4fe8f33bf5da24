/* The prompt: gdb's commands, as a front end to debug/debugger.h. It prints to a stream, and leaves
 * the reading of lines, and the running, to its caller. It outlives a reset. */
#ifndef EMU6809_FRONT_PROMPT_PROMPT_H
#define EMU6809_FRONT_PROMPT_PROMPT_H

#include <stdio.h>

#include "emu6809/session/history.h"

typedef struct Prompt Prompt;

/* What the caller is to do next. */
typedef enum {
    ACTION_PROMPT,
    ACTION_RESUME,
    ACTION_REWIND,
    ACTION_RESTART,
    ACTION_QUIT
} PromptAction;

Prompt *prompt_new(Arena *arena, FILE *stream);

/* Takes over a program at its start or in mid-run. */
void prompt_attach(Prompt *prompt, History *history);

/* The board has stopped with STOP_BREAK. Says why and where; or, if the stop turns out not to
 * count, lets the board go on and returns ACTION_RESUME. */
PromptAction prompt_stopped(Prompt *prompt);

/* For as long as the action is ACTION_REWIND: goes back a little further, or else gives up. */
PromptAction prompt_rewind(Prompt *prompt, bool gives_up);

/* The program has ended, or failed. It can still be looked at. */
void prompt_ended(Prompt *prompt);

PromptAction prompt_command(Prompt *prompt, const char *line);

#endif
