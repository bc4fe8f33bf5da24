/* Putting a program into a CoCo or a Dragon and starting it, as EXEC or the cartridge port would.
 * With the user's ROMs, BASIC really does that; without, the board is set up as BASIC would have
 * left it. */
#include <assert.h>
#include <string.h>

#include "emu6809/boards/coco/coco3.h"
#include "emu6809/boards/coco/own_rom.h"
#include "emu6809/boards/coco/roms.h"

enum { EXEC_ADDRESS = 0x9D };
enum { TEXT_BLANK = 0x60, INTERRUPT_FRAME = 12 };

/* BASIC's workspace has code of its own from here up to the text screen. */
enum { FIRST_BASIC_HOOK = 0x9F };

/* The end of the RAM that BASIC has for its own use. A CoCo 3's can load all of its addresses. */
static unsigned loadable_end(const Coco *coco)
{
    if (coco->is_coco3)
        return ROM_START;
    unsigned end = map_main_region(coco->board.map)->addresses.end;
    assert(end <= coco->ram_size && end <= ROM_START);
    return end;
}

static bool load_far(Coco *coco, const BootJob *job)
{
    const Image *image = job->plan->image;
    if (image->far.count && !coco->is_coco3)
        return refuse_boot(job, job->plan->where, "this program loads into the blocks of a CoCo 3");
    EACH(index, &image->far)
        if (!coco3_load_far((Coco3 *)coco, &image->far.items[index]))
            return refuse_boot(job, job->plan->where,
                               "this program loads into blocks that a CoCo 3 has only with 512K");
    return true;
}

static void store_segment(Coco *coco, const Segment *segment)
{
    Cpu *cpu = &coco->board.cpu;
    for (unsigned offset = 0; offset < segment->size; offset++) {
        unsigned address = segment->address + offset;
        if (address < PORTS_START)
            coco->ram[address] = segment->bytes[offset];
        else
            cpu->bus.write(cpu, address, segment->bytes[offset]);
    }
}

/* As the program's own loader would. */
static void store_behind_roms(Coco *coco, const Segment *segment)
{
    Segment in_blocks = *segment;
    in_blocks.address = place_in_block(UPPER_RAM_BLOCK, (int)segment->address - UPPER_RAM);
    if (coco->is_coco3)
        coco3_load_far((Coco3 *)coco, &in_blocks);
    else
        store_segment(coco, segment);
}

static bool load(Coco *coco, const BootJob *job)
{
    const BoardPlan *plan = job->plan;
    const char *advice = plan->roms.count ? "" : "; move that with --stack";
    EACH(index, &plan->image->segments) {
        const Segment *segment = &plan->image->segments.items[index];
        unsigned start = segment->address, end = start + segment->size;
        bool has_upper_ram = coco->is_coco3 || map_spare_region(coco->board.map);
        if (plan->image->fills_upper_ram && has_upper_ram && start >= UPPER_RAM) {
            store_behind_roms(coco, segment);
            continue;
        }
        if (end > loadable_end(coco) && !coco->is_coco3)
            return refuse_boot(job, plan->where,
                               "data at $%04X-$%04X is outside the RAM that BASIC can load, "
                               "$0000-$%04X",
                               start, end - 1, loadable_end(coco) - 1);
        if (start < plan->stack + 2 && end + INTERRUPT_FRAME > plan->stack)
            return refuse_boot(job, plan->where,
                               "data at $%04X-$%04X overlaps the stack at $%04X%s", start, end - 1,
                               plan->stack, advice);
        store_segment(coco, segment);
    }
    return load_far(coco, job);
}

static void set_up_as_basic_does(Coco *coco)
{
    static const PiaSide sides[SIDE_COUNT] = {
        {0x00, 0x00, 0x34}, {0xFF, 0xFF, 0x35}, {0x02, 0xFE, 0x34}, {0x00, 0xF8, 0x37}};
    memcpy(coco->sides, sides, sizeof sides);
    sam_write(&coco->sam, 0xFFC9); /* display $0400 */
    if (coco->is_coco3)
        coco3_set_up_as_basic_does((Coco3 *)coco);
    coco->board.shown_at = TEXT_SCREEN;
    install_own_workspace(coco, loadable_end(coco));
    memset(coco->ram + TEXT_SCREEN, TEXT_BLANK, AFTER_TEXT_SCREEN - TEXT_SCREEN);
}

static bool start_without_basic(Coco *coco, const BootJob *job)
{
    Cpu *cpu = &coco->board.cpu;
    unsigned stack = job->plan->stack;
    if (stack < INTERRUPT_FRAME || stack > loadable_end(coco) - 2)
        return refuse_boot(job, NOWHERE, "the stack at $%04X is outside RAM", stack);
    set_up_as_basic_does(coco);
    put_word(coco->ram + stack, own_rom_way_out(coco));
    cpu_start(cpu, (Registers){.pc = job->plan->image->entry, .s = stack, .cc = FLAG_E});
    if (!coco->pulses_cart)
        return load(coco, job);
    cpu->registers.cc |= FLAG_I | FLAG_F;
    coco->sides[SIDE_COLUMNS].control = coco->sides[SIDE_VIDEO].control = 0x34;
    return true;
}

enum { BOOT_FIELDS = 180, KEY_FIELDS = 4 };

static void run_fields(Board *board, int fields)
{
    for (; fields > 0 && !board->stop; fields--)
        board_run(board, NEVER);
}

/* Loads the program once BASIC is ready, types EXEC, and leaves ENTER held. */
static bool type_exec(Coco *coco, const BootJob *job)
{
    Board *board = &coco->board;
    run_fields(board, BOOT_FIELDS);
    if (!load(coco, job))
        return false;
    put_word(coco->ram + EXEC_ADDRESS, job->plan->image->entry);
    for (const char *letter = "EXEC"; *letter; letter++) {
        board->controls.keys = key_named((char[]){*letter, 0});
        run_fields(board, KEY_FIELDS);
        board->controls.keys = 0;
        run_fields(board, KEY_FIELDS);
    }
    board->controls.keys = key_named("ENTER");
    return true;
}

static bool arrive_at_entry(void *board)
{
    board_stop(board, STOP_UNTIL);
    return false;
}

/* Returns whether the PC got there in a reasonable time. */
static bool run_to(Board *board, uint16_t entry)
{
    enum { TRAP_ENTRY = TRAP_BUS << 1 };
    Cpu *cpu = &board->cpu;
    cpu->observer = (Observer){.context = board, .arrive = arrive_at_entry};
    cpu->on_execute[entry] |= TRAP_ENTRY;
    run_fields(board, 2 * BOOT_FIELDS);
    cpu->on_execute[entry] &= ~TRAP_ENTRY;
    cpu->observer = (Observer){0};
    return board->stop == STOP_UNTIL;
}

/* Lets the user's BASIC start the program: by itself if it is a cartridge, else at a typed EXEC. */
static bool start_from_basic(Coco *coco, const BootJob *job)
{
    if (!coco->pulses_cart && !type_exec(coco, job))
        return false;
    if (!run_to(&coco->board, job->plan->image->entry))
        return refuse_boot(job, job->plan->where,
                           "the ROMs did not start the program; are they BASIC for %s?",
                           coco->board.machine->board == BOARD_COCO ? "a CoCo 1 or 2"
                                                                    : coco->board.machine->title);
    coco->board.controls.keys = 0;
    coco->board.stop = STOP_NONE;
    coco_restart_counts(coco);
    return true;
}

bool coco_boot(Coco *coco, const BootJob *job)
{
    const BoardPlan *plan = job->plan;
    assert(plan->image || plan->roms.count);
    if (!install_roms(coco, job) || !fill_slot(coco, job))
        return false;
    if (!plan->roms.count)
        return start_without_basic(coco, job);
    coco->board.own_code = (AddressRange){FIRST_BASIC_HOOK, TEXT_SCREEN};
    cpu_reset(&coco->board.cpu);
    return !plan->image || start_from_basic(coco, job);
}
