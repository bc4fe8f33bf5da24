/* The commands that make the program run, forward or back. */
#include <stdlib.h>

#include "emu6809/front/prompt/commands.h"

static void resume(Prompt *prompt, StepRequest request)
{
    if (prompt->debugger->has_ended) {
        say(prompt, "The program has ended; \"run\" starts it again.");
        return;
    }
    debugger_resume(prompt->debugger, &prompt->view, &request);
    prompt->action = ACTION_RESUME;
}

static void repeat(Prompt *prompt, StepGoal goal, bool enters_calls, const char *count)
{
    resume(prompt, (StepRequest){goal, enters_calls, .count = strtol(count, NULL, 10)});
}

void continue_command(Prompt *prompt, const char *argument)
{
    repeat(prompt, GOAL_NONE, false, argument);
}

void step_command(Prompt *prompt, const char *argument)
{
    repeat(prompt, GOAL_LINE, true, argument);
}

void next_command(Prompt *prompt, const char *argument)
{
    repeat(prompt, GOAL_LINE, false, argument);
}

void stepi_command(Prompt *prompt, const char *argument)
{
    repeat(prompt, GOAL_INSTRUCTION, true, argument);
}

void nexti_command(Prompt *prompt, const char *argument)
{
    repeat(prompt, GOAL_INSTRUCTION, false, argument);
}

void finish_command(Prompt *prompt, const char *argument)
{
    (void)argument;
    if (prompt->frame == frame_count(prompt->monitor) - 1)
        say(prompt, "The outermost frame has no caller to return to.");
    else
        resume(prompt, (StepRequest){.goal = GOAL_RETURN});
}

static void go_back(Prompt *prompt, StepGoal goal, bool enters_calls, const char *count)
{
    StepRequest request = {goal, enters_calls, .count = strtol(count, NULL, 10)};
    rewind_start(&prompt->rewind, prompt->past, prompt->debugger, &prompt->view, &request);
    prompt->action = ACTION_REWIND;
}

void reverse_continue_command(Prompt *prompt, const char *argument)
{
    go_back(prompt, GOAL_NONE, false, argument);
}

void reverse_step_command(Prompt *prompt, const char *argument)
{
    go_back(prompt, GOAL_LINE, true, argument);
}

void reverse_next_command(Prompt *prompt, const char *argument)
{
    go_back(prompt, GOAL_LINE, false, argument);
}

void reverse_stepi_command(Prompt *prompt, const char *argument)
{
    go_back(prompt, GOAL_INSTRUCTION, true, argument);
}

void reverse_nexti_command(Prompt *prompt, const char *argument)
{
    go_back(prompt, GOAL_INSTRUCTION, false, argument);
}

void reverse_finish_command(Prompt *prompt, const char *argument)
{
    go_back(prompt, GOAL_RETURN, false, argument);
}

void run_command(Prompt *prompt, const char *argument)
{
    (void)argument;
    if (prompt->monitor->board->cpu.cycles || prompt->debugger->has_ended ||
        history_is_in_past(prompt->past))
        prompt->action = ACTION_RESTART;
    else
        continue_command(prompt, "");
}

void start_command(Prompt *prompt, const char *argument)
{
    if (add_point(prompt, "main", (Breakpoint){.is_temporary = true}))
        run_command(prompt, argument);
}

static void run_to(Prompt *prompt, const char *place, bool enters_calls)
{
    StepRequest request = {.goal = GOAL_PLACE, .enters_calls = enters_calls};
    if (find_place(prompt, place, &request.places))
        resume(prompt, request);
}

void until_command(Prompt *prompt, const char *argument)
{
    if (*argument)
        run_to(prompt, argument, false);
    else
        resume(prompt, (StepRequest){.goal = GOAL_LATER_LINE});
}

void advance_command(Prompt *prompt, const char *argument)
{
    run_to(prompt, argument, true);
}
