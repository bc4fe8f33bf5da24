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
    breaks->line = monitor->program->line_at[frame_pc(monitor, frame)];
    breaks->goal = goal;
    breaks->enters_calls = enters_calls;
    breaks->depth = monitor->stack.depth - frame;
    breaks->interrupts = calls_interrupts(&monitor->stack, breaks->depth);
    breaks->was_reached = false;
    breaks->body = -1;
    breaks_mark(breaks);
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
    const GuestLine *line = monitor->program->line_at[pc];
    return symbol && symbol->address == pc && symbol->name[0] != '_' && line &&
           program_source(monitor->program, line)->text;
}

static bool reaches_line(Breaks *breaks, GuestAddress pc)
{
    Monitor *monitor = breaks->monitor;
    const GuestLine *line = monitor->program->line_at[pc];
    const GuestSymbol *symbol = monitor->program->symbol_at[pc];
    if (symbol && symbol->switches)
        return false;
    if (monitor->stack.depth <= breaks->depth)
        return line && (line != breaks->line || monitor->stack.depth < breaks->depth);
    if (breaks->enters_calls && monitor->stack.depth == breaks->depth + 1 &&
        is_worth_entering(monitor, pc))
        breaks->body = function_body(monitor, pc);
    return pc == breaks->body;
}

static bool reaches_site(const Monitor *monitor, BreakSite *site)
{
    const Cpu *cpu = &monitor->board->cpu;
    const GuestLine *const *line_at = monitor->program->line_at;
    if (monitor_is_other_code(monitor))
        return false;
    if (monitor_is_at(monitor, site->entry))
        site->is_armed = !site->needs_new_line || cpu->step_pc >= cpu->registers.pc ||
                         line_at[monitor_locate(monitor, cpu->step_pc)] != line_at[site->entry];
    if (!site->is_armed || !monitor_is_at(monitor, site->body))
        return false;
    site->is_armed = false;
    return true;
}

static bool reaches_place(Breaks *breaks)
{
    bool counts = breaks->enters_calls || breaks->monitor->stack.depth == breaks->depth;
    EACH(index, &breaks->places)
        if (reaches_site(breaks->monitor, &breaks->places.items[index]) && counts)
            return true;
    return breaks->monitor->stack.depth < breaks->depth;
}

static bool is_earlier_line(const Breaks *breaks, GuestAddress pc)
{
    const GuestLine *line = breaks->monitor->program->line_at[pc];
    return breaks->monitor->stack.depth == breaks->depth && breaks->line &&
           line->file == breaks->line->file && line->number < breaks->line->number;
}

static bool reaches_goal(Breaks *breaks, GuestAddress pc)
{
    int depth = breaks->monitor->stack.depth;
    if (breaks->goal == GOAL_NONE || is_interrupted(breaks))
        return false;
    if (breaks->goal == GOAL_LINE)
        return reaches_line(breaks, pc);
    if (breaks->goal == GOAL_LATER_LINE)
        return reaches_line(breaks, pc) && !is_earlier_line(breaks, pc);
    if (breaks->goal == GOAL_PLACE)
        return reaches_place(breaks);
    if (breaks->goal == GOAL_RETURN)
        return depth < breaks->depth;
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
            if (reaches_site(monitor, &point->sites.items[site]) && !point->is_disabled)
                stops = point->was_hit = true;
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
