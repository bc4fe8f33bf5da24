/* What is the same for every board, and the table that leads to the rest. */
#include "emu6809/boards/board.h"

#include <assert.h>
#include <string.h>

#include "emu6809/boards/model.h"
#include "support/number.h"

static const BoardModel *const models[] = {[BOARD_COCO] = &coco_model,
                                           [BOARD_COCO3] = &coco3_model,
                                           [BOARD_DRAGON] = &coco_model,
                                           [BOARD_SIM] = &sim_model};

static void flush(Board *board)
{
    if (board->model->flush)
        board->model->flush(board);
}

uint8_t *board_disk(Board *board, int drive)
{
    assert(drive >= 0 && drive < DRIVE_COUNT);
    return (uint8_t *)board + board->model->size + board->disk_starts[drive];
}

static Board *board_with_disks(Arena *arena, const BoardModel *model, const BoardDisk *disks)
{
    size_t size = model->size;
    for (int drive = 0; drive < DRIVE_COUNT; drive++)
        size += floppy_size(&disks[drive].shape);
    Board *board = arena_allocate(arena, size);
    board->model = model;
    for (int drive = 0; drive < DRIVE_COUNT; drive++) {
        size = floppy_size(&disks[drive].shape);
        board->disk_starts[drive] = board->disks_size;
        board->disks_size += size;
        if (size)
            memcpy(board_disk(board, drive), disks[drive].contents, size);
    }
    return board;
}

Board *board_start(Arena *arena, const BoardPlan *plan, BootProblem *problem)
{
    assert((int)plan->machine->board < COUNT_OF(models));
    const BoardModel *model = models[plan->machine->board];
    assert(has_display(plan->machine) == (model->screen != NULL));
    Board *board = board_with_disks(arena, model, plan->disks);
    board->cpu.bus = model->bus;
    board->cpu.registers.is_6309 = plan->has_6309;
    board->failing_write = plan->failing_write;
    board->machine = plan->machine;
    board->map = plan->map;
    board->streams = plan->streams;
    if (plan->image)
        board->tape = plan->image->rest_of_tape;
    board->artifacts = plan->artifacts;
    board->controls = CONTROLS_AT_REST;
    board->sound.ticks_per_second = plan->machine->field.ticks_per_second;
    board->serial.ticks_per_second = plan->machine->field.ticks_per_second;
    if (!model->start(board, &(BootJob){arena, plan, problem}))
        return NULL;
    flush(board);
    board->sound.is_enabled = plan->makes_sound;
    return board;
}

bool refuse_boot(const BootJob *job, Location where, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    *job->problem = (BootProblem){where, arena_vprintf(job->arena, format, arguments)};
    va_end(arguments);
    return false;
}

void board_run(Board *board, uint64_t limit)
{
    Cpu *cpu = &board->cpu;
    long fields = board->fields;
    assert(limit <= NEVER);
    for (;;) {
        uint64_t deadline = board->model->advance(board);
        if (board->stop || board->fields != fields || cpu->cycles >= limit)
            break;
        assert(deadline > cpu->cycles);
        cpu->deadline = lesser(deadline, limit);
        cpu_run(cpu);
    }
    flush(board);
}

void board_stop(Board *board, StopReason stop)
{
    assert(stop != STOP_NONE);
    if (board->stop == STOP_NONE || board->stop == STOP_BREAK)
        board->stop = stop;
    board->cpu.deadline = 0;
}

void write_debug_port(Board *board, uint16_t address, uint8_t value)
{
    if (address == PORT_DEBUG_TEXT && board->streams.write_error)
        board->streams.write_error(board->streams.context, value);
    else if (address == PORT_ABORT)
        board_stop(board, STOP_ABORT);
}

uint8_t board_peek(Board *board, uint16_t address)
{
    const uint8_t *page = board->cpu.readable[address / PAGE_BYTES];
    return page ? page[address % PAGE_BYTES] : board->model->peek(board, address);
}

uint16_t board_peek_word(Board *board, uint16_t address)
{
    return board_peek(board, address) << 8 | board_peek(board, address + 1);
}

int starting_physical(const MemoryMap *map, int address)
{
    const MemoryRegion *region = map_region_at(map, address);
    return region ? physical_of(region, address) : address;
}

uint8_t *board_ram_at(Board *board, uint16_t address)
{
    return board->model->ram_at(board, address);
}

bool board_has_mmu(const Board *board)
{
    return board->model->place_of != NULL;
}

int board_place_of(Board *board, uint16_t address)
{
    return board_has_mmu(board) ? board->model->place_of(board, address) : address;
}

FieldTiming board_timing(const Board *board)
{
    FieldTiming timing = board->machine->field;
    if (board->is_fast) {
        timing.cycles_per_line *= timing.ticks_per_cycle;
        timing.ticks_per_cycle = 1;
    }
    return timing;
}

const char *board_missing_rom(Arena *arena, Board *board)
{
    assert(board->stop == STOP_MISSING_ROM);
    return board->model->missing_rom(arena, board);
}

/* A snapshot is the CPU's state, and then all of the model's struct from here on, with the disks.
 */
enum { STATE_START = offsetof(Board, stop) };

static size_t state_size(const Board *board)
{
    return board->model->size - STATE_START + board->disks_size;
}

BoardSnapshot board_save(Arena *arena, const Board *board)
{
    size_t size = CPU_STATE_SIZE + state_size(board);
    uint8_t *bytes = arena_allocate(arena, size);
    memcpy(bytes, &board->cpu, CPU_STATE_SIZE);
    memcpy(bytes + CPU_STATE_SIZE, (const char *)board + STATE_START, state_size(board));
    return (BoardSnapshot){size, bytes};
}

void board_restore(Board *board, BoardSnapshot snapshot)
{
    assert(snapshot.size == CPU_STATE_SIZE + state_size(board));
    memcpy(&board->cpu, snapshot.bytes, CPU_STATE_SIZE);
    memcpy((char *)board + STATE_START, snapshot.bytes + CPU_STATE_SIZE, state_size(board));
    board->model->map_memory(board);
}

static const BoardModel *display_model(const Board *board)
{
    assert(has_display(board->machine));
    return board->model;
}

uint64_t board_now(const Board *board)
{
    return display_model(board)->now(board);
}

Screen board_screen(const Board *board)
{
    return display_model(board)->screen(board);
}

Screen board_photograph(Arena *arena, const Board *board, bool afresh)
{
    return display_model(board)->photograph(arena, board, afresh);
}

int board_row_of_line(const Board *board, int line)
{
    assert(line >= 0 && line < board->machine->field.lines_per_field);
    return display_model(board)->row_of_line(board, line);
}
