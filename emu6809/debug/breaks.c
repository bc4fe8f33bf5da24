/* What is decided while the program runs: whether a trapped address is worth stopping at. */
#include "emu6809/debug/breaks.h"

#include <assert.h>

void breaks_mark(Breaks *breaks)
{
    const GuestProgram *program = breaks->monitor->program;
    Cpu *cpu = &breaks->monitor->board->cpu;
    if (breaks->goal == GOAL_NONE)
        clear_traps(cpu->on_execute, ALL_ADDRESSES, TRAP_BREAK);
    else
        set_traps(cpu->on_execute, ALL_ADDRESSES, TRAP_BREAK);
    clear_traps(cpu->on_write, ALL_ADDRESSES, TRAP_BREAK);
    EACH(index, &breaks->points) {
        const Breakpoint *point = breaks->points.items[index];
        set_traps(cpu->on_write, point->bytes, TRAP_BREAK);
        EACH(site, &point->sites) {
            cpu->on_execute[cpu_address(program, point->sites.items[site].entry)] |= TRAP_BREAK;
            cpu->on_execute[cpu_address(program, point->sites.items[site].body)] |= TRAP_BREAK;
        }
    }
}

void breaks_aim(Breaks *breaks, StepGoal goal, bool enters_calls, int frame)
{
    const Monitor *monitor = breaks->monitor;
    GuestFrame own = frame_at(monitor, frame);
    breaks->place = own.place;
    breaks->goal = goal;
    breaks->enters_calls = enters_calls;
    breaks->depth = own.depth;
    breaks->interrupts = calls_interrupts(&monitor->stack, breaks->depth);
    breaks->was_reached = false;
    breaks->body = -1;
    breaks_mark(breaks);
}

static bool has_source(Monitor *monitor, GuestPlace place)
{
    return place.name && place.name[0] != '_' && place.line &&
           program_source(monitor->program, place.line)->text;
}

void breaks_enter_hidden_call(Breaks *breaks)
{
    Monitor *monitor = breaks->monitor;
    int hidden = monitor_hidden_calls(monitor);
    if (breaks->goal != GOAL_LINE || !breaks->enters_calls || !hidden ||
        !has_source(monitor, program_place(monitor->program, monitor_pc(monitor), hidden - 1)))
        return;
    breaks->hidden = hidden - 1;
    breaks->was_reached = true;
    board_stop(monitor->board, STOP_BREAK);
}

/* One that comes straight after a return is at the depth of the frame that has gone. */
static bool is_interrupted(const Breaks *breaks)
{
    const CallStack *stack = &breaks->monitor->stack;
    return calls_interrupts(stack, stack->depth) > breaks->interrupts;
}

bool is_worth_entering(Monitor *monitor, GuestAddress pc)
{
    const GuestSymbol *symbol = monitor->program->symbol_at[pc];
    GuestPlace place = {pc, .name = symbol ? symbol->name : NULL, monitor->program->line_at[pc]};
    return symbol && symbol->address == pc && has_source(monitor, place);
}

/* At the depth of the frame that the step began in. */
static bool reaches_own_line(Breaks *breaks, GuestAddress pc)
{
    Monitor *monitor = breaks->monitor;
    GuestPlace here = program_outer_place(breaks->monitor->program, pc);
    int starting = program_calls_starting(monitor->program, pc);
    breaks->hidden = starting;
    if (here.body != breaks->place.body && breaks->place.body &&
        body_is_within(here.body, breaks->place.body))
        return breaks->enters_calls && has_source(monitor, here);
    if (here.body != breaks->place.body || here.line != breaks->place.line)
        return here.line;
    breaks->hidden = starting - 1;
    return starting && breaks->enters_calls &&
           has_source(monitor, program_place(monitor->program, pc, breaks->hidden));
}

static bool reaches_line(Breaks *breaks, GuestAddress pc)
{
    Monitor *monitor = breaks->monitor;
    const GuestSymbol *symbol = monitor->program->symbol_at[pc];
    if (symbol && symbol->switches)
        return false;
    if (monitor->stack.depth == breaks->depth)
        return program_is_statement(breaks->monitor->program, pc) && reaches_own_line(breaks, pc);
    if (monitor->stack.depth < breaks->depth)
        return program_is_statement(breaks->monitor->program, pc) && monitor->program->line_at[pc];
    if (breaks->enters_calls && monitor->stack.depth == breaks->depth + 1 &&
        is_worth_entering(monitor, pc))
        breaks->body = function_body(monitor, pc);
    return pc == breaks->body;
}

/* An inlined call has returned when a statement outside it runs, or it starts afresh. */
static bool has_returned(const Breaks *breaks, GuestAddress pc)
{
    int depth = breaks->monitor->stack.depth;
    const GuestBody *body = breaks->place.body;
    if (depth != breaks->depth || !body || !body->outer)
        return depth < breaks->depth;
    return program_is_statement(breaks->monitor->program, pc) &&
           !body_is_within(program_outer_place(breaks->monitor->program, pc).body, body);
}

static bool reaches_site(const Monitor *monitor, BreakSite *site)
{
    const Cpu *cpu = &monitor->board->cpu;
    if (monitor_is_other_code(monitor))
        return false;
    if (monitor_is_at(monitor, site->entry))
        site->is_armed = !site->needs_new_line || cpu->step_pc >= cpu->registers.pc ||
                         !goes_on_with_line(monitor->program, monitor_locate(monitor, cpu->step_pc),
                                            site->entry, site->hidden);
    if (!site->is_armed || !monitor_is_at(monitor, site->body))
        return false;
    site->is_armed = false;
    return true;
}

static bool reaches_place(Breaks *breaks)
{
    bool counts = breaks->enters_calls || breaks->monitor->stack.depth == breaks->depth;
    EACH(index, &breaks->places)
        if (reaches_site(breaks->monitor, &breaks->places.items[index]) && counts) {
            breaks->hidden = breaks->places.items[index].hidden;
            return true;
        }
    return has_returned(breaks, monitor_pc(breaks->monitor));
}

static bool is_earlier_line(const Breaks *breaks, GuestAddress pc)
{
    GuestPlace here = program_outer_place(breaks->monitor->program, pc);
    const GuestLine *left = breaks->place.line;
    return breaks->monitor->stack.depth == breaks->depth && left && here.line &&
           here.body == breaks->place.body && here.line->file == left->file &&
           here.line->number < left->number;
}

static bool reaches_goal(Breaks *breaks, GuestAddress pc)
{
    int depth = breaks->monitor->stack.depth;
    if (breaks->goal == GOAL_NONE || is_interrupted(breaks))
        return false;
    breaks->hidden =
        breaks->goal == GOAL_INSTRUCTION ? 0 : program_calls_starting(breaks->monitor->program, pc);
    if (breaks->goal == GOAL_LINE)
        return reaches_line(breaks, pc);
    if (breaks->goal == GOAL_LATER_LINE)
        return reaches_line(breaks, pc) && !is_earlier_line(breaks, pc);
    if (breaks->goal == GOAL_PLACE)
        return reaches_place(breaks);
    if (breaks->goal == GOAL_RETURN)
        return has_returned(breaks, pc);
    assert(breaks->goal == GOAL_INSTRUCTION);
    return breaks->enters_calls || depth <= breaks->depth;
}

void breaks_arrive(Breaks *breaks)
{
    Monitor *monitor = breaks->monitor;
    bool stops = breaks->was_reached = reaches_goal(breaks, monitor_pc(monitor));
    EACH(index, &breaks->points) {
        Breakpoint *point = breaks->points.items[index];
        EACH(site, &point->sites)
            if (reaches_site(monitor, &point->sites.items[site]) && !point->is_disabled) {
                stops = point->was_hit = true;
                point->hidden = point->sites.items[site].hidden;
            }
    }
    if (stops)
        board_stop(monitor->board, STOP_BREAK);
}

/* The coming and going of overlays changes none of their constants. */
static bool is_watched(const Monitor *monitor, const Breakpoint *point, uint16_t address)
{
    return !point->is_disabled && range_holds(point->bytes, address) &&
           monitor_is_present(monitor, address_in(point->watched.overlay, address));
}

void breaks_write(Breaks *breaks, uint16_t address, uint8_t value)
{
    Board *board = breaks->monitor->board;
    EACH(index, &breaks->points) {
        Breakpoint *point = breaks->points.items[index];
        if (is_watched(breaks->monitor, point, address) && value != board_peek(board, address)) {
            point->was_hit = true;
            board_stop(board, STOP_BREAK);
        }
    }
}
