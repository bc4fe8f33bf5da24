/* The sim board: a bare 6809 for tests, with 64K of RAM and these ports.
 *
 *   $FF00    write  a byte of standard output
 *   $FF01    write  a byte of standard error
 *   $FF02-3  read   the next byte of standard input, or -1; the read of $FF02 fetches it
 *   $FF04    write  exit with this status
 *   $FF08-B  read   the cycles so far; the read of $FF08 latches them
 *   $FF0C-D  write  IRQ every so many cycles, or 0 for none; a read of $FF0E acknowledges
 *   $FF10-1  write  the same for FIRQ, with $FF12
 *   $FF14    both   a byte of a request about files, or of its answer; see host/folder.h
 *   $FF15    write  the command that ends a request
 *
 * A program starts with both interrupts masked. The vectors are RAM. */
#include <assert.h>
#include <string.h>

#include "emu6809/boards/model.h"
#include "support/number.h"

enum {
    PORT_OUTPUT = 0xFF00,
    PORT_ERROR = 0xFF01,
    PORT_INPUT = 0xFF02,
    PORT_EXIT = 0xFF04,
    PORT_CYCLES = 0xFF08,
    PORT_TIMERS = 0xFF0C,
    PORT_FILE_DATA = 0xFF14,
    PORT_FILE_COMMAND = 0xFF15,
};

/* A timer's ports. The write of the period's low byte starts it. */
enum { TIMER_PERIOD_LOW = 1, TIMER_ACKNOWLEDGE, TIMER_PORTS = 4, TIMER_COUNT = 2 };

static const uint8_t timer_lines[TIMER_COUNT] = {LINE_IRQ, LINE_FIRQ};

typedef struct {
    uint64_t period, due;
} SimTimer;

typedef struct {
    Board board;
    uint8_t ram[ADDRESS_COUNT]; /* by physical address; it holds the ports' latches too */
    SimTimer timers[TIMER_COUNT];
} Sim;

static uint64_t advance(Board *board)
{
    Sim *sim = (Sim *)board;
    uint64_t deadline = NEVER;
    for (int index = 0; index < TIMER_COUNT; index++) {
        SimTimer *timer = &sim->timers[index];
        if (!timer->period)
            continue;
        for (; timer->due <= board->cpu.cycles; timer->due += timer->period)
            board->cpu.lines |= timer_lines[index];
        deadline = lesser(deadline, timer->due);
    }
    return deadline;
}

/* The timer of which `address` is the port `role`, or -1. */
static int timer_at(uint16_t address, int role)
{
    for (int index = 0; index < TIMER_COUNT; index++)
        if (address == PORT_TIMERS + index * TIMER_PORTS + role)
            return index;
    return -1;
}

static void latch(Sim *sim, uint16_t address, uint32_t value, int size)
{
    for (int index = 0; index < size; index++)
        sim->ram[address + index] = value >> 8 * (size - 1 - index);
}

static int next_input(const BoardStreams *streams)
{
    return streams->read_input ? streams->read_input(streams->context) : -1;
}

static uint8_t next_of_files(const BoardStreams *streams)
{
    return streams->read_files ? streams->read_files(streams->context) : UINT8_MAX;
}

static uint8_t read_port(Cpu *cpu, uint16_t address)
{
    Sim *sim = (Sim *)cpu;
    int timer = timer_at(address, TIMER_ACKNOWLEDGE);
    if (address == PORT_INPUT) {
        latch(sim, address, next_input(&sim->board.streams), 2);
    } else if (address == PORT_CYCLES) {
        latch(sim, address, cpu->cycles, 4);
    } else if (address == PORT_FILE_DATA) {
        sim->ram[address] = next_of_files(&sim->board.streams);
    } else if (timer >= 0) {
        advance(&sim->board);
        cpu->lines &= ~timer_lines[timer];
    }
    return sim->ram[address];
}

static void write_port(Cpu *cpu, uint16_t address, uint8_t value)
{
    Sim *sim = (Sim *)cpu;
    const BoardStreams *streams = &sim->board.streams;
    int timer = timer_at(address, TIMER_PERIOD_LOW);
    sim->ram[address] = value;
    if (address == PORT_OUTPUT && streams->write_output) {
        streams->write_output(streams->context, value);
    } else if (address == PORT_ERROR) {
        write_debug_port(&sim->board, PORT_DEBUG_TEXT, value);
    } else if ((address == PORT_FILE_DATA || address == PORT_FILE_COMMAND) &&
               streams->write_files) {
        streams->write_files(streams->context, address == PORT_FILE_COMMAND, value);
    } else if (address == PORT_EXIT) {
        sim->board.exit_status = value;
        board_stop(&sim->board, STOP_EXIT);
    } else if (timer >= 0) {
        uint16_t period = sim->ram[address - 1] << 8 | value;
        sim->timers[timer] = (SimTimer){period, cpu->cycles + period};
        cpu->deadline = 0;
    } else {
        write_debug_port(&sim->board, address, value);
    }
}

static uint8_t peek(Board *board, uint16_t address)
{
    return ((Sim *)board)->ram[address];
}

static uint8_t *ram_at(Board *board, uint16_t address)
{
    int physical = starting_physical(board->map, address);
    assert(physical < ADDRESS_COUNT && physical % PAGE_BYTES == address % PAGE_BYTES);
    return address < PORTS_START ? ((Sim *)board)->ram + physical : NULL;
}

static void map_memory(Board *board)
{
    for (int page = 0; page < PAGE_COUNT; page++)
        board->cpu.readable[page] = board->cpu.writable[page] = ram_at(board, page * PAGE_BYTES);
}

static bool start(Board *board, const BootJob *job)
{
    Sim *sim = (Sim *)board;
    const Image *image = job->plan->image;
    assert(image && !job->plan->roms.count);
    map_memory(board);
    memset(sim->ram, FRESH_RAM, sizeof sim->ram);
    EACH(index, &image->segments) {
        const Segment *segment = &image->segments.items[index];
        assert(segment->address + segment->size <= sizeof sim->ram);
        memcpy(sim->ram + segment->address, segment->bytes, segment->size);
    }
    cpu_start(&board->cpu,
              (Registers){.pc = image->entry, .s = job->plan->stack, .cc = FLAG_I | FLAG_F});
    return true;
}

const BoardModel sim_model = {
    .size = sizeof(Sim),
    .bus = {read_port, write_port, NULL},
    .start = start,
    .map_memory = map_memory,
    .advance = advance,
    .peek = peek,
    .ram_at = ram_at,
};
