/* Counting. The profiler keeps a stack of activations beside the call stack, and it is the longer
 * of the two: a jump into another routine opens an activation that ends with its caller's. */
#include "emu6809/debug/profile.h"

#include <assert.h>
#include <string.h>

#include "support/number.h"
#include "support/text.h"

static ProfiledRoutine *new_routine(Profile *profile, const char *name, GuestAddress address)
{
    ProfiledRoutine *routine = NEW(profile->monitor->arena, ProfiledRoutine);
    *routine =
        (ProfiledRoutine){.name = name, .address = address, .index = profile->routines.count};
    routine->is_idle = starts_with(name, "__idle_");
    PUSH(profile->monitor->arena, &profile->routines, routine);
    return routine;
}

/* Code with no symbol belongs to `host`, which ran into it, or else begins a routine. */
static ProfiledRoutine *routine_for(Profile *profile, GuestAddress address, ProfiledRoutine *host)
{
    ProfiledRoutine **routine = &profile->at[address].routine;
    const GuestSymbol *symbol = profile->monitor->program->symbol_at[address];
    if (*routine)
        return *routine;
    if (symbol && symbol->switches) {
        if (!profile->switcher)
            profile->switcher = new_routine(profile, "(switching overlays)", symbol->address);
        return *routine = profile->switcher;
    }
    if (symbol) {
        ProfiledRoutine **first = &profile->at[symbol->address].routine;
        if (!*first)
            *first = new_routine(profile, symbol->name, symbol->address);
        return *routine = *first;
    }
    if (host && !profile->monitor->program->symbol_at[host->address])
        return *routine = host;
    const char *name = arena_printf(profile->monitor->arena, "$%04X",
                                    program_linked_address(profile->monitor->program, address));
    return *routine = new_routine(profile, name, address);
}

/* Code that an MMU has put in the place of the program's own is all counted at one address, where
 * there never is any. Returns where the next step is counted. */
static GuestAddress locate_next(Profile *profile)
{
    const Monitor *monitor = profile->monitor;
    const Cpu *cpu = &monitor->board->cpu;
    int pc = profile->pc = cpu->registers.pc, page = pc / PAGE_BYTES;
    const GuestOverlay *overlay =
        range_holds(monitor->program->overlaid, pc) ? monitor_overlay_at(monitor, pc) : NULL;
    if (overlay)
        return address_in(overlay, pc);
    if (cpu->readable[page] == profile->home_pages[page])
        return pc;
    if (board_place_of(monitor->board, pc) == monitor_home_of(monitor, pc))
        profile->home_pages[page] = cpu->readable[page];
    if (!monitor_is_other_code(monitor))
        return pc;
    if (!profile->at[PORTS_START].routine)
        profile->at[PORTS_START].routine = new_routine(profile, "(other blocks)", PORTS_START);
    return PORTS_START;
}

static CallArc *arc_for(Profile *profile, GuestAddress site, ProfiledRoutine *callee)
{
    CallArc *arc = profile->at[site].arcs;
    while (arc && arc->callee != callee)
        arc = arc->next;
    if (!arc) {
        arc = NEW(profile->monitor->arena, CallArc);
        *arc = (CallArc){.callee = callee, .next = profile->at[site].arcs};
        profile->at[site].arcs = arc;
    }
    return arc;
}

static void activate(Profile *profile, ProfiledRoutine *routine, CallArc *arc, int depth,
                     bool is_interrupt)
{
    profile->current = routine;
    profile->interrupts += is_interrupt;
    if (!routine->activations[profile->interrupts > 0]++ && routine == profile->switcher &&
        !profile->interrupts)
        profile->switching.since = profile->counted;
    PUSH(profile->monitor->arena, &profile->activations,
         (Activation){routine, arc, profile->clock, depth, is_interrupt, .site = -1});
}

static void end_switch(Profile *profile)
{
    const Monitor *monitor = profile->monitor;
    SwitchingCost *cost = &profile->switching;
    int present = monitor->present ? board_peek(monitor->board, monitor->present->address) : 0;
    if (!profile->interrupts)
        cost->cycles += profile->counted - cost->since;
    cost->changes += present != cost->present;
    cost->present = present;
}

static void deactivate(Profile *profile)
{
    assert(profile->activations.count);
    Activation ended = POP(&profile->activations);
    uint64_t cycles = profile->clock - ended.start;
    if (profile->activations.count)
        profile->current = LAST(&profile->activations).routine;
    if (--ended.routine->activations[profile->interrupts > 0] == 0) {
        ended.routine->inclusive += cycles;
        if (ended.routine == profile->switcher)
            end_switch(profile);
    }
    if (ended.arc)
        ended.arc->cycles += cycles;
    if (ended.is_interrupt) {
        profile->interrupts--;
        profile->clock = ended.start;
    }
}

/* Goes back to a routine that is open at this depth. Returns whether there is one. */
static bool resume(Profile *profile, const ProfiledRoutine *routine, int depth)
{
    const Activation *activations = profile->activations.items;
    for (int index = profile->activations.count - 1; index >= 0; index--) {
        if (activations[index].depth != depth)
            break;
        if (activations[index].routine == routine) {
            while (profile->activations.count > index + 1)
                deactivate(profile);
            return true;
        }
    }
    return false;
}

/* Whether the innermost activation is at this depth, and can end before its frame does. */
static bool can_end_early(const Profile *profile, int depth)
{
    const Activation *last = &LAST(&profile->activations);
    return profile->activations.count > 1 && last->depth == depth && !last->is_interrupt;
}

/* Neither the way into an overlay's function nor the way back is a cost of that function. */
static void begin_switch(Profile *profile, GuestAddress site, GuestAddress pc)
{
    const CallStack *stack = &profile->monitor->stack;
    bool returns = pc == stack->way_back;
    while (returns && can_end_early(profile, stack->depth))
        deactivate(profile);
    activate(profile, profile->switcher, NULL, stack->depth, false);
    profile->switcher->calls += !returns;
    if (!returns)
        LAST(&profile->activations).site = site;
}

static void follow(Profile *profile, StepKind kind, GuestAddress site, GuestAddress pc)
{
    int depth = profile->monitor->stack.depth;
    bool enters = (kind == STEP_CALL || kind == STEP_INTERRUPT) && depth;
    while (profile->activations.count > 1 && LAST(&profile->activations).depth > depth - enters)
        deactivate(profile);
    ProfiledRoutine *current = profile->current;
    ProfiledRoutine *routine = routine_for(profile, pc, enters ? NULL : current);
    if (routine == profile->switcher && kind != STEP_INTERRUPT) {
        if (current != routine)
            begin_switch(profile, site, pc);
        return;
    }
    if (!enters && LAST(&profile->activations).site >= 0 && can_end_early(profile, depth)) {
        site = LAST(&profile->activations).site;
        deactivate(profile);
        current = NULL;
    }
    if (!enters && (routine == current || resume(profile, routine, depth)))
        return;
    routine->calls += enters || pc == routine->address;
    CallArc *arc = NULL;
    if (kind != STEP_INTERRUPT) {
        arc = arc_for(profile, site, routine);
        arc->calls++;
    }
    activate(profile, routine, arc, depth, kind == STEP_INTERRUPT);
}

/* Whether the step just taken was part of a loop that had already gone round in vain. */
static bool is_polling(PollingLoop *poll, const Cpu *cpu, StepKind kind)
{
    int position = poll->position;
    if (position >= poll->length || poll->path[position] != cpu->step_pc)
        poll->length = 0;
    bool polling = poll->length;
    if (position < LONGEST_POLL)
        poll->path[poll->position++] = cpu->step_pc;
    if (kind == STEP_PLAIN && cpu->registers.pc <= cpu->step_pc) {
        bool in_vain = position < LONGEST_POLL && poll->changes == cpu->changes &&
                       memcmp(&poll->registers, &cpu->registers, sizeof cpu->registers) == 0;
        poll->length = in_vain ? poll->position : 0;
        poll->position = 0;
        poll->changes = cpu->changes;
        poll->registers = cpu->registers;
    }
    return polling;
}

void profile_step(Profile *profile, StepKind kind)
{
    const Board *board = profile->monitor->board;
    const Cpu *cpu = &board->cpu;
    uint64_t cycles = cpu->cycles - profile->counted;
    GuestAddress address = cpu->step_pc, next = cpu->registers.pc;
    if (profile->code_moves) {
        if (address == profile->pc)
            address = profile->pc_counted_at;
        next = profile->pc_counted_at = locate_next(profile);
    }
    profile->counted = cpu->cycles;
    if (kind == STEP_INTERRUPT) { /* the entry is the handler's cost */
        follow(profile, kind, address, next);
        address = next;
        profile->poll = (PollingLoop){.position = LONGEST_POLL};
    }
    bool idles = profile->current->is_idle && !profile->interrupts;
    if (kind == STEP_WAIT || idles || is_polling(&profile->poll, cpu, kind)) {
        profile->waiting += cycles;
        profile->last_wait = cpu->cycles;
        profile->raster[board->beam_line] = NULL;
    } else {
        profile->work += cycles;
        profile->clock += cycles;
        profile->at[address].cycles += cycles;
        profile->at[address].runs += kind != STEP_INTERRUPT;
        profile->raster[board->beam_line] = profile->at[address].routine;
    }
    if (kind == STEP_CALL || kind == STEP_RETURN || profile->at[next].routine != profile->current)
        follow(profile, kind, address, next);
}

void profile_rejoin(Profile *profile)
{
    const Monitor *monitor = profile->monitor;
    const Cpu *cpu = &monitor->board->cpu;
    const CallStack *stack = &monitor->stack;
    while (profile->activations.count)
        deactivate(profile);
    profile->counted = cpu->cycles;
    profile->pc = cpu->registers.pc;
    profile->pc_counted_at = monitor_pc(monitor);
    if (monitor->present && cpu->cycles)
        profile->switching.present = board_peek(monitor->board, monitor->present->address);
    for (int depth = 0; depth <= stack->depth; depth++) {
        GuestAddress pc = monitor_pc_at_depth(monitor, depth);
        activate(profile, routine_for(profile, pc, NULL), NULL, depth,
                 depth && stack->calls[depth - 1].is_interrupt);
    }
}

Profile *profile_start(Monitor *monitor)
{
    assert(!monitor->profile);
    Profile *profile = NEW(monitor->arena, Profile);
    Board *board = monitor->board;
    int lines = greater(board->machine->field.lines_per_field, 1);
    profile->monitor = monitor;
    profile->at = NEW_ARRAY(monitor->arena, InstructionCost, monitor->program->address_count);
    profile->code_moves = board_has_mmu(board) || monitor->program->overlays.count;
    profile->raster = NEW_ARRAY(monitor->arena, const ProfiledRoutine *, lines);
    profile->first_field = board->fields;
    profile->shown_at = board->shown_at;
    profile_rejoin(profile);
    monitor->profile = profile;
    board->cpu.observer.every_step = true;
    return profile;
}

/* The work so far outside interrupts. */
static uint64_t main_clock(const Profile *profile)
{
    EACH(index, &profile->activations)
        if (profile->activations.items[index].is_interrupt)
            return profile->activations.items[index].start;
    return profile->clock;
}

void profile_ask_for_fields(Profile *profile, int fields)
{
    profile->fields_asked += greater(fields, 1);
}

void profile_end_field(Profile *profile)
{
    const Board *board = profile->monitor->board;
    uint64_t clock = main_clock(profile), two_lines = 2 * board_timing(board).cycles_per_line;
    bool flips_page = board->shown_at != profile->shown_at;
    bool ends_waiting = profile->waiting && profile->counted - profile->last_wait < two_lines;
    PUSH(profile->monitor->arena, &profile->fields,
         (FieldWork){profile->work - profile->earlier_work, clock - profile->earlier_clock,
                     ends_waiting, flips_page, profile->fields_asked});
    profile->fields_asked = 0;
    profile->shown_at = board->shown_at;
    profile->earlier_work = profile->work;
    profile->earlier_clock = clock;
}

void profile_finish(Profile *profile)
{
    assert(profile->monitor->profile == profile);
    while (profile->activations.count)
        deactivate(profile);
    for (GuestAddress address = 0; address < profile->monitor->program->address_count; address++)
        if (profile->at[address].cycles)
            routine_for(profile, address, NULL)->own += profile->at[address].cycles;
    profile->monitor->profile = NULL;
}
