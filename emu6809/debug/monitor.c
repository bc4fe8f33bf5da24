/* The CPU's calls to its observer, each passed on by the bits of its trap. */
#include "emu6809/debug/monitor.h"

#include <assert.h>
#include <ctype.h>

#include "emu6809/debug/breaks.h"
#include "emu6809/debug/faults.h"
#include "emu6809/debug/profile.h"

void set_traps(uint8_t *traps, AddressRange addresses, uint8_t bit)
{
    assert(addresses.start >= 0 && addresses.end <= ADDRESS_COUNT);
    for (int address = addresses.start; address < addresses.end; address++)
        traps[address] |= bit;
}

void clear_traps(uint8_t *traps, AddressRange addresses, uint8_t bit)
{
    assert(addresses.start >= 0 && addresses.end <= ADDRESS_COUNT);
    for (int address = addresses.start; address < addresses.end; address++)
        traps[address] &= ~bit;
}

int monitor_home_of(const Monitor *monitor, uint16_t address)
{
    if (range_holds(monitor->switched, address))
        return switched_physical_of(monitor->board->map, address);
    if (monitor->has_upper_blocks && address >= UPPER_RAM && address < PORTS_START)
        return place_in_block(UPPER_RAM_BLOCK, address - UPPER_RAM);
    return address;
}

/* Whether an MMU now has other memory at an address than the program was linked to find there. The
 * program's symbols, its breakpoints and its guards do not apply to that. Beyond what can be
 * loaded, a program has whichever blocks it likes. */
static bool is_displaced(const Monitor *monitor, uint16_t address)
{
    bool has_home = address < UPPER_RAM || range_holds(monitor->switched, address) ||
                    monitor->program->use_at[address] == USE_FIXED;
    return has_home &&
           board_place_of(monitor->board, address) != monitor_home_of(monitor, address) &&
           !monitor_overlay_at(monitor, address);
}

/* An address that is given as a number means whatever is there. */
bool monitor_is_other_code(const Monitor *monitor)
{
    uint16_t pc = monitor->board->cpu.registers.pc;
    return monitor->program->symbol_at[pc] && is_displaced(monitor, pc);
}

static uint8_t heeded_traps(const Monitor *monitor)
{
    uint8_t unheeded = monitor->breaks ? 0 : TRAP_BREAK;
    if (monitor->is_replaying)
        unheeded |= TRAP_FRESH | TRAP_UNTIL | TRAP_LOG;
    return ~unheeded;
}

static bool arrive(void *context)
{
    Monitor *monitor = context;
    Board *board = monitor->board;
    uint8_t traps = board->cpu.on_execute[board->cpu.registers.pc];
    traps &= heeded_traps(monitor);
    if (board->cpu.cycles != monitor->passed_at) {
        if (traps & TRAP_FRESH)
            faults_check_execution(monitor);
        if (traps & TRAP_UNTIL && monitor_is_at(monitor, monitor->until) &&
            !monitor_is_other_code(monitor))
            board_stop(board, STOP_UNTIL);
        if (traps & TRAP_BREAK)
            breaks_arrive(monitor->breaks);
    }
    if (board->stop) {
        monitor->passed_at = board->cpu.cycles;
        return false;
    }
    if (traps & TRAP_LOG)
        monitor->tracer.instruction(monitor->tracer.context);
    if (traps & TRAP_SEARCH)
        monitor->searcher.instruction(monitor->searcher.context);
    return true;
}

static void after_read(void *context, uint16_t address, uint8_t value)
{
    Monitor *monitor = context;
    if (!monitor->is_replaying)
        monitor->tracer.access(monitor->tracer.context,
                               (BusAccess){false, address, value, monitor->board->cpu.cycles - 1});
}

static const char *text_at(Monitor *monitor, uint16_t address)
{
    enum { LONGEST = 512 };
    Buffer text = buffer_new(monitor->arena);
    for (int c; text.size < LONGEST && (c = board_peek(monitor->board, address++)) != 0;)
        buffer_add_byte(&text, isprint(c) ? c : ' ');
    return text.bytes;
}

static void take_statement(Monitor *monitor, uint16_t address, uint8_t value)
{
    uint16_t word = monitor->high_byte << 8 | value;
    monitor->high_byte = address % 2 ? 0 : value;
    if (address == PORT_REFUSAL + 1 && monitor->program->stamp.kind != STAMP_NONE)
        monitor->refusal = text_at(monitor, word);
    else if (address == PORT_FIELDS_ASKED + 1 && monitor->profile)
        profile_ask_for_fields(monitor->profile, word);
}

static void before_write(void *context, uint16_t address, uint8_t value)
{
    Monitor *monitor = context;
    Cpu *cpu = &monitor->board->cpu;
    uint8_t traps = cpu->on_write[address] & heeded_traps(monitor);
    if (traps & (TRAP_GUARD | TRAP_BREAK) && is_displaced(monitor, address))
        traps &= monitor->program->use_at[address] ? ~(TRAP_GUARD | TRAP_BREAK) : ~TRAP_GUARD;
    cpu->on_write[address] &= ~TRAP_FRESH;
    cpu->on_execute[address] &= ~TRAP_FRESH;
    if (traps & TRAP_LOG)
        monitor->tracer.access(monitor->tracer.context,
                               (BusAccess){true, address, value, cpu->cycles});
    if (traps & TRAP_GUARD)
        faults_check_write(monitor, address, value);
    if (traps & TRAP_BREAK)
        breaks_write(monitor->breaks, address, value);
    if (traps & TRAP_STATEMENT)
        take_statement(monitor, address, value);
}

/* Kept apart, so that a plain step does not pay for the registers that it needs. */
static __attribute__((noinline)) void after_other_step(Monitor *monitor, StepKind kind)
{
    const Cpu *cpu = &monitor->board->cpu;
    if (kind == STEP_SWITCH_STACK)
        monitor->is_on_own_stack = cpu->registers.s <= cpu->observer.stack_floor;
    if (kind == STEP_ILLEGAL)
        faults_refuse_instruction(monitor);
    if (!monitor->fault)
        calls_follow(&monitor->stack, cpu, kind, monitor_locate(monitor, cpu->step_pc));
    if (monitor->profile)
        profile_step(monitor->profile, kind);
}

static void after_step(void *context, StepKind kind)
{
    Monitor *monitor = context;
    if (kind != STEP_PLAIN)
        after_other_step(monitor, kind);
    else if (monitor->profile)
        profile_step(monitor->profile, kind);
}

static void after_overflow(void *context)
{
    faults_check_stack(context);
}

static void find_overlay_runtime(Monitor *monitor)
{
    const GuestSymbol *way_back = program_symbol(monitor->program, "__overlay_return");
    monitor->present = program_symbol(monitor->program, "__overlay_present");
    monitor->stack.way_back = way_back ? way_back->address : -1;
}

Monitor *monitor_new(Arena *arena, Board *board, GuestProgram *program)
{
    assert(!board->cpu.observer.context);
    Monitor *monitor = NEW(arena, Monitor);
    monitor->arena = arena;
    monitor->board = board;
    monitor->program = program;
    if (program->stamp.has_runtime && program->stamp.machine == board->machine->number)
        monitor->switched = board->map->switched;
    monitor->has_upper_blocks = program->image.fills_upper_ram && board_has_mmu(board);
    find_overlay_runtime(monitor);
    board->cpu.observer = (Observer){.context = monitor,
                                     .arrive = arrive,
                                     .read = after_read,
                                     .write = before_write,
                                     .step = after_step,
                                     .overflow = after_overflow};
    set_traps(board->cpu.on_write, (AddressRange){PORT_REFUSAL, STATEMENT_PORTS_END},
              TRAP_STATEMENT);
    return monitor;
}

void monitor_stop_at(Monitor *monitor, GuestAddress address)
{
    monitor->until = address;
    monitor->board->cpu.on_execute[cpu_address(monitor->program, address)] |= TRAP_UNTIL;
}

void monitor_trace_instructions(Monitor *monitor)
{
    assert(monitor->tracer.instruction);
    set_traps(monitor->board->cpu.on_execute, ALL_ADDRESSES, TRAP_LOG);
}

void monitor_trace_accesses(Monitor *monitor, AddressRange addresses)
{
    assert(monitor->tracer.access);
    set_traps(monitor->board->cpu.on_read, addresses, TRAP_LOG);
    set_traps(monitor->board->cpu.on_write, addresses, TRAP_LOG);
}

GuestAddress monitor_pc(const Monitor *monitor)
{
    if (monitor->fault)
        return monitor->fault_pc;
    return monitor_locate(monitor, monitor->board->cpu.registers.pc);
}
