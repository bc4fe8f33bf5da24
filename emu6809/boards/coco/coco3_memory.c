/* The CoCo 3's memory as the GIME maps it. */
#include <assert.h>
#include <string.h>

#include "emu6809/boards/coco/coco3.h"

enum { FIRST_ROM_BLOCK = 0x3C, ROM_ALL_INSIDE = 2, ROM_ALL_CARTRIDGE = 3 };

static unsigned fitted_block(const Coco3 *coco3, unsigned block)
{
    unsigned count = coco3->coco.ram_size / BLOCK_SIZE;
    return BLOCK_COUNT - count + (block & (count - 1));
}

uint8_t *coco3_block(Coco3 *coco3, unsigned block)
{
    block = fitted_block(coco3, block);
    if (block >= BASIC_FIRST_BLOCK)
        return coco3->coco.ram + (block - BASIC_FIRST_BLOCK) * BLOCK_SIZE;
    return coco3->more_ram[block];
}

static bool is_in_fixed_page(const Coco3 *coco3, unsigned address)
{
    return address >= COCO3_VECTOR_PAGE && coco3->gime.registers[GIME_CONTROL] & CONTROL_FIXED_PAGE;
}

static unsigned block_at(const Coco3 *coco3, unsigned address)
{
    if (is_in_fixed_page(coco3, address))
        return BLOCK_COUNT - 1;
    return gime_block(&coco3->gime, (int)(address / BLOCK_SIZE));
}

uint8_t *coco3_ram_at(Board *board, uint16_t address)
{
    Coco3 *coco3 = (Coco3 *)board;
    unsigned block = block_at(coco3, address);
    bool is_rom = block >= FIRST_ROM_BLOCK && !(coco3->coco.sam.bits & SAM_ALL_RAM) &&
                  !is_in_fixed_page(coco3, address);
    if (is_rom || address >= PORTS_START)
        return NULL;
    return coco3_block(coco3, block) + address % BLOCK_SIZE;
}

int coco3_place_of(Board *board, uint16_t address)
{
    const Coco3 *coco3 = (Coco3 *)board;
    if (address >= PORTS_START)
        return address;
    return place_in_block((int)fitted_block(coco3, block_at(coco3, address)), address % BLOCK_SIZE);
}

/* Where there is room for 32K of cartridge, the half after the usual one comes first. */
static const uint8_t *rom_at(const Coco3 *coco3, unsigned address)
{
    unsigned offset =
        (block_at(coco3, address) - FIRST_ROM_BLOCK) * BLOCK_SIZE + address % BLOCK_SIZE;
    unsigned map = coco3->gime.registers[GIME_CONTROL] & CONTROL_ROM_MAP;
    assert(offset < ROM_SIZE);
    if (map == ROM_ALL_CARTRIDGE && offset < BANK_SIZE && coco3->coco.slot.bank_count == 2)
        return slot_bank(&coco3->coco, 1) + offset;
    if (map == ROM_ALL_CARTRIDGE)
        offset |= SUPER_ROM_SIZE;
    if (map == ROM_ALL_INSIDE && offset >= SUPER_ROM_SIZE)
        return coco3->super_rom + (offset - SUPER_ROM_SIZE);
    return coco3->coco.rom + offset;
}

/* The addresses lie in one block. */
static void map_range(Coco3 *coco3, unsigned start, unsigned end)
{
    Cpu *cpu = &coco3->coco.board.cpu;
    uint8_t *ram = coco3_ram_at(&coco3->coco.board, start);
    const uint8_t *bytes = ram ? ram : rom_at(coco3, start);
    for (unsigned page = start / PAGE_BYTES, at = 0; page < end / PAGE_BYTES;
         page++, at += PAGE_BYTES) {
        cpu->readable[page] = bytes + at;
        cpu->writable[page] = ram ? ram + at : NULL;
    }
}

void coco3_map_slot(Coco3 *coco3, int slot)
{
    unsigned start = slot * BLOCK_SIZE;
    if (slot < GIME_SLOTS - 1) {
        map_range(coco3, start, start + BLOCK_SIZE);
        return;
    }
    map_range(coco3, start, COCO3_VECTOR_PAGE);
    map_range(coco3, COCO3_VECTOR_PAGE, PORTS_START);
}

void coco3_map_memory(Board *board)
{
    for (int slot = 0; slot < GIME_SLOTS; slot++)
        coco3_map_slot((Coco3 *)board, slot);
}

/* BASIC runs from a copy of its ROMs in RAM, but starts a cartridge with the ROMs switched in. */
void coco3_set_up_as_basic_does(Coco3 *coco3)
{
    static const uint8_t registers[GIME_END - GIME_START] = {
        /* clang-format off */
        0xCC, 0x00, 0x00, 0x00, 0xFF, 0xFF, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x0F, 0xE0, 0x00, 0x00,
        0x38, 0x39, 0x3A, 0x3B, 0x3C, 0x3D, 0x3E, 0x3F, 0x38, 0x30, 0x31, 0x32, 0x33, 0x3D, 0x35, 0x3F,
        18,   36,   11,   7,    63,   31,   9,    38,   0,    18,   0,    63,   0,    18,   0,    38,
        /* clang-format on */
    };
    Coco *coco = &coco3->coco;
    for (int which = sizeof registers - 1; which >= 0; which--)
        gime_write(&coco3->gime, which, registers[which]);
    if (coco_timing(coco)->is_pal)
        gime_write(&coco3->gime, GIME_MODE, GIME_50_HZ);
    memcpy(coco->ram + ROM_START, coco->rom, ROM_SIZE - BLOCK_SIZE);
    memcpy(coco->ram + ADDRESS_COUNT - BLOCK_SIZE, coco3->super_rom + BLOCK_SIZE, BLOCK_SIZE);
    if (!coco->pulses_cart)
        coco->sam.bits |= SAM_ALL_RAM;
    coco3_map_memory(&coco->board);
}

bool coco3_load_far(Coco3 *coco3, const Segment *segment)
{
    for (unsigned offset = 0; offset < segment->size; offset++) {
        unsigned physical = segment->address - FAR_MEMORY + offset, block = physical / BLOCK_SIZE;
        if (fitted_block(coco3, block) != block)
            return false;
        coco3_block(coco3, block)[physical % BLOCK_SIZE] = segment->bytes[offset];
    }
    return true;
}
