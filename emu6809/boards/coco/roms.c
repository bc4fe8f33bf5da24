/* The ROMs: installing them, and stopping where one is missing. */
#include "emu6809/boards/coco/roms.h"

#include <assert.h>
#include <string.h>

#include "emu6809/boards/coco/coco3.h"
#include "emu6809/boards/coco/own_rom.h"
#include "support/text.h"

enum { ROM_BANK = 0x2000, COLOR_BASIC = 0xA000 };

const char *rom_title(const Coco *coco, uint16_t address)
{
    if (coco->is_dragon)
        return address < CARTRIDGE_START ? "Dragon BASIC" : "DragonDOS or a cartridge";
    if (address < COLOR_BASIC)
        return "Extended BASIC";
    if (address < CARTRIDGE_START)
        return "Color BASIC";
    if (coco->is_coco3 && address >= CARTRIDGE_START + ROM_BANK)
        return "Super Extended BASIC";
    return "Disk BASIC or a cartridge";
}

const char *describe_missing_rom(Arena *arena, Board *board)
{
    uint16_t pc = board->cpu.registers.pc;
    const Coco *coco = (Coco *)board;
    const char *gap = coco->has_own_rom ? describe_own_rom_gap(arena, coco, pc) : NULL;
    return gap ? gap : arena_printf(arena, "%s, " BRING_YOUR_OWN, rom_title(coco, pc));
}

static uint8_t *rom_at(Coco *coco, unsigned address)
{
    assert(address >= ROM_START && address < ROM_START + ROM_SIZE);
    return coco->rom + (address - ROM_START);
}

void mark_as_present(Coco *coco, unsigned start, unsigned end)
{
    memset(coco->board.cpu.on_execute + start, 0, end - start);
}

bool arrive_in_missing_rom(Cpu *cpu)
{
    Coco *coco = (Coco *)cpu;
    uint16_t pc = cpu->registers.pc;
    const uint8_t *page = cpu->readable[pc / PAGE_BYTES];
    bool is_ram = page != rom_at(coco, pc - pc % PAGE_BYTES);
    bool may_be_copy = coco->has_own_rom && page == coco->ram + (pc - pc % PAGE_BYTES);
    if (is_ram && !(may_be_copy && is_copy_of_own_rom(coco, pc)))
        return true;
    if (coco->has_own_rom && is_under_way_in_own_rom(coco))
        return true;
    bool has_returned = coco->has_own_rom && pc == own_rom_way_out(coco);
    board_stop(&coco->board, has_returned ? STOP_RETURNED : STOP_MISSING_ROM);
    return false;
}

/* The ROMs tell themselves apart by their first bytes. A Dragon's BASIC opens with a JMP. */
static unsigned address_of_rom(const Source *rom)
{
    if (starts_with(rom->text, "DK"))
        return CARTRIDGE_START;
    if (starts_with(rom->text, "EX") || starts_with(rom->text, "\x7E") || rom->size > ROM_BANK)
        return ROM_START;
    return COLOR_BASIC;
}

static bool install_rom(Coco *coco, const BootJob *job, const Source *rom)
{
    unsigned address = address_of_rom(rom);
    if (!rom->size || rom->size % ROM_BANK || rom->size > ADDRESS_COUNT - address)
        return refuse_boot(job, (Location){.source = rom},
                           "this is no BASIC ROM: it has %zu bytes, and a ROM has 8,192 or, "
                           "joined with others, a multiple of that",
                           rom->size);
    size_t size = rom->size;
    if (coco->is_coco3 && size == ROM_SIZE) {
        size -= SUPER_ROM_SIZE;
        memcpy(((Coco3 *)coco)->super_rom, rom->text + size, SUPER_ROM_SIZE);
    }
    memcpy(rom_at(coco, address), rom->text, size);
    mark_as_present(coco, address, address + rom->size);
    return true;
}

bool install_roms(Coco *coco, const BootJob *job)
{
    const SourceVector *roms = &job->plan->roms;
    uint8_t *traps = coco->board.cpu.on_execute;
    memset(traps + ROM_START, TRAP_BUS, PORTS_START - ROM_START);
    if (!roms->count) {
        install_own_rom(coco);
        if (coco->is_coco3)
            memcpy(((Coco3 *)coco)->super_rom, rom_at(coco, CARTRIDGE_START), SUPER_ROM_SIZE);
        return true;
    }
    EACH(index, roms)
        if (!install_rom(coco, job, roms->items[index]))
            return false;
    if (coco->is_coco3 && traps[COCO3_VECTOR_PAGE])
        return refuse_boot(job, NOWHERE, "none of the ROMs is a CoCo 3's, which has 32,768 bytes");
    return !traps[COLOR_BASIC] ||
           refuse_boot(job, NOWHERE,
                       "none of the ROMs is %s, which the others need; add it with --rom",
                       rom_title(coco, COLOR_BASIC));
}
