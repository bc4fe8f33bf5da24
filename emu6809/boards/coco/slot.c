/* What is in the cartridge slot. A ROM of several banks shows the one whose number was last written
 * to $FF40, as the Games Master Cartridge does. */
#include <assert.h>
#include <string.h>

#include "emu6809/boards/coco/roms.h"

enum { PORT_BANK = 0xFF40, PORT_SOUND = 0xFF41, SMALLEST_ROM = 0x800, ERASED = 0xFF };

static bool lies_in_cartridge(const Image *image)
{
    EACH(index, &image->segments) {
        const Segment *segment = &image->segments.items[index];
        if (segment->address < CARTRIDGE_START || segment->address + segment->size > CARTRIDGE_END)
            return false;
    }
    return true;
}

static void burn(uint8_t *bank, const Segment *segment)
{
    assert(segment->address >= CARTRIDGE_START &&
           segment->address + segment->size <= ADDRESS_COUNT);
    memcpy(bank + (segment->address - CARTRIDGE_START), segment->bytes, segment->size);
}

/* A small ROM does not decode the upper address lines, so it shows more than once. */
static void repeat_small_rom(uint8_t *bank, const Image *image)
{
    unsigned size = SMALLEST_ROM;
    EACH(index, &image->segments) {
        const Segment *segment = &image->segments.items[index];
        while (CARTRIDGE_START + size < segment->address + segment->size)
            size *= 2;
    }
    for (unsigned copy = size; copy < BANK_SIZE; copy += size)
        memcpy(bank + copy, bank, size);
}

static const uint8_t *make_rom(Arena *arena, const Image *image)
{
    size_t size = (size_t)(1 + image->banks.count) * BANK_SIZE;
    uint8_t *rom = memset(arena_allocate(arena, size), ERASED, size);
    EACH(index, &image->segments)
        burn(rom, &image->segments.items[index]);
    EACH(index, &image->banks)
        burn(rom + (size_t)(1 + index) * BANK_SIZE, &image->banks.items[index]);
    if (!image->banks.count)
        repeat_small_rom(rom, image);
    return rom;
}

const uint8_t *slot_bank(const Coco *coco, unsigned bank)
{
    assert(coco->slot.bank_count);
    return coco->board.cartridge + (size_t)(bank % MOST_BANKS % coco->slot.bank_count) * BANK_SIZE;
}

/* The CPU's page tables lead to `rom`, and stay as they are. */
static void show_bank(Coco *coco, int bank)
{
    coco->slot.bank = bank;
    memcpy(coco->rom + (CARTRIDGE_START - ROM_START), slot_bank(coco, bank), BANK_SIZE);
}

bool fill_slot(Coco *coco, const BootJob *job)
{
    const Image *image = job->plan->image;
    bool has_rom = image && lies_in_cartridge(image);
    if (has_rom && job->plan->gmc_slot)
        return refuse_boot(job, job->plan->where,
                           "a cartridge has the sound chip with it, and takes no Multi-Pak");
    if (has_rom || job->plan->has_gmc)
        gmc_start(coco, job->plan->gmc_slot);
    if (!gmc_is_chosen(coco)) {
        controller_start(coco, job->plan);
        return true;
    }
    if (coco->board.disks_size)
        return refuse_boot(job, job->plan->where,
                           "a cartridge takes the disk controller's slot, so it can have no disk");
    if (!has_rom)
        return true;
    coco->board.cartridge = make_rom(job->arena, image);
    coco->slot.bank_count = 1 + image->banks.count;
    show_bank(coco, 0);
    mark_as_present(coco, CARTRIDGE_START, PORTS_START);
    coco->pulses_cart = true;
    return true;
}

static bool reaches_controller(const Coco *coco, uint16_t address)
{
    const GamesMaster *gmc = &coco->slot.gmc;
    return address != MULTI_PAK && (!gmc->is_in || (gmc->slot && gmc->switches % 4 == 3));
}

uint8_t slot_peek(Coco *coco, uint16_t address)
{
    if (address == MULTI_PAK)
        return coco->slot.gmc.slot ? coco->slot.gmc.switches : 0;
    return reaches_controller(coco, address) ? controller_peek(coco, address) : 0;
}

void slot_after_read(Coco *coco, uint16_t address)
{
    if (reaches_controller(coco, address))
        controller_after_read(coco, address);
}

void slot_write(Coco *coco, uint16_t address, uint8_t value)
{
    if (reaches_controller(coco, address))
        controller_write(coco, address, value);
    else if (address == MULTI_PAK)
        coco->slot.gmc.switches = value;
    else if (address == PORT_SOUND && gmc_is_chosen(coco))
        gmc_write(coco, value);
    else if (address == PORT_BANK && coco->slot.bank_count && value != coco->slot.bank)
        show_bank(coco, value);
}

void slot_catch_up(Coco *coco)
{
    assert(!coco->slot.bank_count);
    controller_catch_up(coco);
}
