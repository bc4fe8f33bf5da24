/* The fault checks.
 *
 * The hard part is not to cry wolf. Code may be built in RAM, so memory counts as loaded once
 * anything has written it. S may be borrowed as a pointer or moved to a stack of the program's
 * own, so only a stack that grows across its limit has overflowed. And assembly may patch itself,
 * so long as the instruction names the place outright: a stray write goes through a pointer. A
 * function that patches through one says so by a name that starts with __patch_. */
#include "emu6809/debug/faults.h"

#include <assert.h>

#include "support/number.h"
#include "support/text.h"

/* A null pointer, with room for the offset of a member. The program's variables begin above. */
enum { NULL_END = 0x20 };

static void find_heap(Monitor *monitor)
{
    const GuestProgram *program = monitor->program;
    const GuestSymbol *start = program_symbol(program, "__heap_start");
    const GuestSymbol *end = program_symbol(program, "__heap_end");
    const GuestSymbol *used = program_symbol(program, "___heap_used");
    if (!start || !end || !used || start->address != program->stamp.stack_limit)
        return;
    monitor->heap_start = start;
    monitor->heap_end = end;
    monitor->heap_used = used;
    monitor->board->cpu.on_write[(uint16_t)(used->address + 1)] |= TRAP_GUARD;
}

/* A segment's address is a physical one, which a region may show somewhere else. */
static void mark_as_loaded(Board *board, const Segment *segment)
{
    int start = (int)segment->address, end = start + (int)segment->size;
    clear_traps(board->cpu.on_execute, (AddressRange){start, end}, TRAP_FRESH);
    for (int index = 0; index < MOST_REGIONS; index++) {
        const MemoryRegion *region = &board->map->regions[index];
        int shift = region->addresses.start - region->physical;
        AddressRange shown = {greater(start + shift, region->addresses.start),
                              lesser(end + shift, region->addresses.end)};
        clear_traps(board->cpu.on_execute, shown, TRAP_FRESH);
    }
}

static void mark_far_as_loaded(Monitor *monitor, const Segment *segment)
{
    AddressRange switched = monitor->switched;
    int start = (int)segment->address - monitor->board->map->switched_physical + switched.start;
    AddressRange shown = {greater(start, switched.start),
                          lesser(start + (int)segment->size, switched.end)};
    clear_traps(monitor->board->cpu.on_execute, shown, TRAP_FRESH);
}

static void guard_memory(Cpu *cpu, const GuestProgram *program)
{
    for (int address = 0; address < PORTS_START; address++) {
        AddressUse use = program->use_at[address];
        if (use == USE_FIXED || (address < NULL_END && use == USE_NONE))
            cpu->on_write[address] |= TRAP_GUARD;
    }
    set_traps(cpu->on_write, program->overlaid, TRAP_GUARD);
    if (program->image.fills_upper_ram) /* those bytes and BASIC's stack change places */
        clear_traps(cpu->on_write, (AddressRange){BASIC_TOP, UPPER_RAM}, TRAP_GUARD);
    cpu->observer.stack_floor = program->stamp.stack_limit;
}

void faults_enable(Monitor *monitor)
{
    Cpu *cpu = &monitor->board->cpu;
    const GuestProgram *program = monitor->program;
    assert(program->stamp.kind != STAMP_NONE);
    cpu->strict = true;
    set_traps(cpu->on_write, (AddressRange){0, PORTS_START}, TRAP_FRESH);
    set_traps(cpu->on_execute, (AddressRange){0, PORTS_START}, TRAP_FRESH);
    clear_traps(cpu->on_execute, monitor->board->own_code, TRAP_FRESH);
    EACH(index, &program->image.segments)
        mark_as_loaded(monitor->board, &program->image.segments.items[index]);
    EACH(index, &program->image.far)
        mark_far_as_loaded(monitor, &program->image.far.items[index]);
    EACH(index, &program->overlays)
        if (program->overlays.items[index].physical >= 0)
            clear_traps(cpu->on_execute, program->overlays.items[index].addresses, TRAP_FRESH);
    if (program->stamp.is_put_in_place) /* through another slot, perhaps */
        clear_traps(cpu->on_execute, monitor->switched, TRAP_FRESH);
    if (program->stamp.has_runtime)
        guard_memory(cpu, program);
    find_heap(monitor);
}

static void blame_step(Monitor *monitor, const char *fault)
{
    if (monitor->fault)
        return;
    monitor->fault = fault;
    monitor->fault_pc = monitor_locate(monitor, monitor->board->cpu.step_pc);
    board_stop(monitor->board, STOP_FAULT);
}

/* The step to blame is over, so the call stack is put back to what it was then. */
static void blame_jump(Monitor *monitor, const char *fault)
{
    if (monitor->board->cpu.step_kind != STEP_PLAIN)
        monitor->stack.depth = monitor->stack.earlier_depth;
    blame_step(monitor, fault);
}

static const char *how_it_went(Monitor *monitor)
{
    const Cpu *cpu = &monitor->board->cpu;
    if (cpu->step_kind == STEP_CALL)
        return "call";
    if (cpu->step_kind == STEP_INTERRUPT)
        return "interrupt";
    if (cpu->step_kind == STEP_RETURN && monitor->stack.depth < monitor->stack.earlier_depth)
        return "return";
    return "jump";
}

/* What was written is only noted by address, so other blocks are taken on trust. So is BASIC. */
static bool is_known_memory(Monitor *monitor, uint16_t address)
{
    Board *board = monitor->board;
    int home = monitor_home_of(monitor, address);
    return board_place_of(board, address) == home && !range_holds(board->basic_in_ram, home);
}

void faults_check_execution(Monitor *monitor)
{
    uint16_t pc = monitor->board->cpu.registers.pc;
    if (!board_ram_at(monitor->board, pc) || !is_known_memory(monitor, pc))
        return;
    blame_jump(monitor, arena_printf(monitor->arena, "%s to $%04X, where nothing was ever loaded%s",
                                     how_it_went(monitor), pc, pc ? "" : " (a null pointer)"));
}

static bool is_deliberate(Monitor *monitor, uint16_t address)
{
    const GuestProgram *program = monitor->program;
    GuestAddress pc = monitor_locate(monitor, monitor->board->cpu.step_pc);
    const GuestSymbol *function = program->symbol_at[pc];
    if (function && starts_with(function->label, "__patch_") &&
        program->use_at[monitor_locate(monitor, address)])
        return true;
    Disassembly instruction = monitor_disassemble(monitor, pc);
    int target = instruction.target, reach = starts_with(instruction.text, "stq") ? 4 : 2;
    if (target < 0 || address < target || address >= target + reach)
        return false;
    const GuestLine *line = program->line_at[pc];
    GuestAddress patched = monitor_locate(monitor, target);
    return !line || line->file->is_assembly ||
           (function && function == program->symbol_at[patched] && function->address != patched);
}

/* The stack's limit moves with the top of the heap. */
static void follow_heap(Monitor *monitor, uint8_t low_byte)
{
    Cpu *cpu = &monitor->board->cpu;
    unsigned used = board_peek(monitor->board, monitor->heap_used->address) << 8 | low_byte;
    unsigned top = monitor->heap_start->address + used, before = cpu->observer.stack_floor;
    if ((int)top > monitor->heap_end->address)
        return;
    cpu->observer.stack_floor = top;
    if (cpu->registers.s >= before && cpu->registers.s < top)
        faults_check_stack(monitor);
}

void faults_check_write(Monitor *monitor, uint16_t address, uint8_t value)
{
    const GuestProgram *program = monitor->program;
    if (monitor->heap_used && address == (uint16_t)(monitor->heap_used->address + 1)) {
        follow_heap(monitor, value);
        return;
    }
    const Cpu *cpu = &monitor->board->cpu;
    GuestAddress written = monitor_locate(monitor, address);
    if (range_holds(program->overlaid, address) &&
        (written == address || monitor_is_switching(monitor)))
        return;
    if (program->use_at[monitor_locate(monitor, cpu->step_pc)] == USE_NONE ||
        is_deliberate(monitor, address))
        return;
    if (cpu->registers.s < cpu->observer.stack_floor && !monitor->is_on_own_stack) {
        faults_check_stack(monitor); /* one push has gone through all the variables */
    } else if (program->use_at[written] == USE_NONE) {
        blame_step(monitor,
                   arena_printf(monitor->arena, "write through a null pointer, to $%04X", address));
    } else if (value != board_peek(monitor->board, address)) {
        const GuestSymbol *symbol = program->symbol_at[written];
        Buffer fault = buffer_new(monitor->arena);
        bool is_code = program->stamp.kind == STAMP_MARK || (symbol && symbol->is_code);
        buffer_printf(&fault, "write into %s, at ", is_code ? "code" : "a constant");
        program_add_address(program, &fault, written);
        blame_step(monitor, fault.bytes);
    }
}

void faults_check_stack(Monitor *monitor)
{
    const Cpu *cpu = &monitor->board->cpu;
    if (cpu->step_kind == STEP_SWITCH_STACK || monitor->is_on_own_stack)
        return;
    blame_step(monitor,
               arena_printf(monitor->arena,
                            "stack overflow: S is $%04X, and the program's data reach to $%04X",
                            cpu->registers.s, cpu->observer.stack_floor - 1));
}

void faults_refuse_instruction(Monitor *monitor)
{
    uint16_t pc = monitor->board->cpu.step_pc;
    if (starts_with(monitor_disassemble(monitor, pc).text, "div"))
        blame_step(monitor, "division by zero");
    else
        blame_step(monitor, arena_printf(monitor->arena, "illegal opcode at $%04X: $%02X $%02X", pc,
                                         board_peek(monitor->board, pc),
                                         board_peek(monitor->board, pc + 1)));
}

void faults_explain(Monitor *monitor)
{
    uint16_t pc = monitor->board->cpu.registers.pc;
    if (monitor->board->stop == STOP_ABORT)
        blame_step(monitor, "the program aborted");
    else if (monitor->board->stop == STOP_MISSING_ROM)
        blame_jump(monitor, arena_printf(monitor->arena, "%s to $%04X, in %s", how_it_went(monitor),
                                         pc, board_missing_rom(monitor->arena, monitor->board)));
    assert(monitor->fault);
}
