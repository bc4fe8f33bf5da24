/* The commands that set breakpoints and watchpoints, and what is said when one is hit. */
#include <stdlib.h>

#include "emu6809/front/describe.h"
#include "emu6809/front/prompt/commands.h"
#include "support/number.h"
#include "support/text.h"

static const char *title(const Breakpoint *point)
{
    if (point->is_watch)
        return "Watchpoint";
    return point->is_temporary ? "Temporary breakpoint" : "Breakpoint";
}

static void show_point(Prompt *prompt, const Breakpoint *point)
{
    Buffer *out = &prompt->out;
    buffer_printf(out, "%s %d", title(point), point->number);
    if (point->is_watch) {
        buffer_printf(out, ": %s", point->text);
    } else {
        const GuestProgram *program = prompt->monitor->program;
        GuestAddress body = point->sites.items[0].body;
        buffer_printf(out, " at $%04X: ", cpu_address(program, body));
        describe_place(program, out, site_place(program, &point->sites.items[0], true));
        describe_overlay(program, out, body);
    }
    if (point->sites.count > 1)
        buffer_printf(out, " (%d places)", point->sites.count);
    if (point->condition)
        buffer_printf(out, " if %s", point->condition);
    if (point->is_disabled)
        buffer_add_string(out, ", disabled");
    if (point->hits_to_ignore)
        buffer_printf(out, ", ignoring %ld more", point->hits_to_ignore);
    if (point->hits == 1)
        buffer_add_string(out, ", hit 1 time");
    else if (point->hits)
        buffer_printf(out, ", hit %d times", point->hits);
    buffer_add_byte(out, '\n');
}

/* Where the blanks before the word "if" begin, or NULL. */
static const char *find_condition(const char *text)
{
    for (const char *at = text; *at; at++) {
        const char *word = at + strspn(at, " \t");
        if ((word > at || at == text) && starts_with(word, "if") && word[2] &&
            strchr(" \t(", word[2]))
            return at;
    }
    return NULL;
}

bool add_point(Prompt *prompt, const char *argument, Breakpoint model)
{
    const char *condition = find_condition(argument), *problem;
    model.text = argument;
    if (condition) {
        model.text = arena_copy(prompt->view.arena, argument, condition - argument);
        model.condition = strstr(condition, "if") + strlen("if");
    }
    const Breakpoint *point = debugger_add_point(prompt->debugger, &prompt->view, &model, &problem);
    if (point)
        show_point(prompt, point);
    else
        say(prompt, "%s", problem);
    return point;
}

void break_command(Prompt *prompt, const char *argument)
{
    add_point(prompt, argument, (Breakpoint){0});
}

void tbreak_command(Prompt *prompt, const char *argument)
{
    add_point(prompt, argument, (Breakpoint){.is_temporary = true});
}

void watch_command(Prompt *prompt, const char *argument)
{
    if (starts_with(argument, "-l ") || starts_with(argument, "-location "))
        argument = strchr(argument, ' ') + 1;
    add_point(prompt, argument, (Breakpoint){.is_watch = true});
}

/* Takes a point's number, and returns the point; or says that there is none, and returns NULL. */
static Breakpoint *take_point(Prompt *prompt, const char **text)
{
    char *end;
    Breakpoint *point = debugger_point_numbered(prompt->debugger, strtol(*text, &end, 10));
    if (point)
        *text = end;
    else
        say(prompt, "No breakpoint number %s.", *text + strspn(*text, " "));
    return point;
}

typedef enum { CHANGE_ENABLE, CHANGE_DISABLE, CHANGE_DELETE } PointChange;

static void change_point(Debugger *debugger, Breakpoint *point, PointChange change)
{
    if (change == CHANGE_DELETE)
        debugger_remove_point(debugger, point);
    else
        point->is_disabled = change == CHANGE_DISABLE;
}

/* Changes the points with these numbers, or with none, all. */
static void change_points(Prompt *prompt, const char *numbers, PointChange change)
{
    Debugger *debugger = prompt->debugger;
    if (*numbers == 'b') /* gdb's "delete breakpoints" */
        take_identifier(prompt->view.arena, &numbers);
    for (int index = debugger->breaks.points.count - 1; !*numbers && index >= 0; index--)
        change_point(debugger, debugger->breaks.points.items[index], change);
    for (Breakpoint *point; *numbers && (point = take_point(prompt, &numbers)) != NULL;)
        change_point(debugger, point, change);
}

void delete_command(Prompt *prompt, const char *argument)
{
    change_points(prompt, argument, CHANGE_DELETE);
}

void enable_command(Prompt *prompt, const char *argument)
{
    change_points(prompt, argument, CHANGE_ENABLE);
}

void disable_command(Prompt *prompt, const char *argument)
{
    change_points(prompt, argument, CHANGE_DISABLE);
}

void clear_command(Prompt *prompt, const char *argument)
{
    const Breaks *breaks = &prompt->debugger->breaks;
    BreakSiteVector sites = {0};
    int count = breaks->points.count;
    if (!find_place(prompt, argument, &sites))
        return;
    for (int index = count - 1; index >= 0; index--) {
        const Breakpoint *point = breaks->points.items[index];
        if (point->sites.count && point->sites.items[0].body == sites.items[0].body) {
            say(prompt, "Deleted breakpoint %d", point->number);
            debugger_remove_point(prompt->debugger, point);
        }
    }
    if (breaks->points.count == count)
        say(prompt, "There is no breakpoint there.");
}

void condition_command(Prompt *prompt, const char *argument)
{
    Breakpoint *point = take_point(prompt, &argument);
    if (point)
        debugger_set_condition(prompt->debugger, point, argument);
}

void ignore_command(Prompt *prompt, const char *argument)
{
    Breakpoint *point = take_point(prompt, &argument);
    if (!point)
        return;
    point->hits_to_ignore = greater(strtol(argument, NULL, 10), 0);
    show_point(prompt, point);
}

void show_points(Prompt *prompt, const char *argument)
{
    (void)argument;
    if (!prompt->debugger->breaks.points.count)
        say(prompt, "No breakpoints or watchpoints.");
    EACH(index, &prompt->debugger->breaks.points)
        show_point(prompt, prompt->debugger->breaks.points.items[index]);
}

static void show_hit(Prompt *prompt, const PointEvent *hit, StepGoal goal)
{
    const Breakpoint *point = hit->point;
    buffer_printf(&prompt->out, "%s %d", title(point), point->number);
    if (point->is_watch)
        buffer_printf(&prompt->out, ": %s\nOld value = %s\nNew value = %s\nWritten by ",
                      point->text, hit->old_value, hit->new_value);
    else
        buffer_add_string(&prompt->out, ", ");
    GuestPlace place = frame_at(prompt->monitor, 0).place;
    if (hit->address != place.address)
        place = program_place(prompt->monitor->program, hit->address, 0);
    show_place(prompt, place, goal);
}

void show_events(Prompt *prompt, const PointEventVector *events, StepGoal goal)
{
    EACH(index, events) {
        const PointEvent *event = &events->items[index];
        if (event->kind == POINT_HIT)
            show_hit(prompt, event, goal);
        else if (event->kind == POINT_IN_DOUBT)
            say(prompt, "%s", event->problem);
        else
            say(prompt, "%s %d deleted. %s", title(event->point), event->point->number,
                event->problem);
    }
}
