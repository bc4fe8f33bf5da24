/* Reads the image of our ROM, whose directory is laid out by rom/directory.inc. */
#include "emu6809/boards/coco/own_rom.h"

#include <assert.h>
#include <string.h>

#include "emu6809/boards/coco/roms.h"

enum { DIRECTORY = 0x4000, SUPER_BASIC = 0xE000 };

typedef enum {
    PLACE_NONE,
    PLACE_ENTRY,
    PLACE_WAY_OUT,
    PLACE_MISSING,
    PLACE_ON_TAPE,
    PLACE_ON_DISK,
    PLACE_DISK_WORD
} PlaceKind;

/* A record of the directory. */
typedef struct {
    PlaceKind kind;
    uint16_t address;
    uint16_t word; /* of PLACE_DISK_WORD */
    const char *name;
} RomPlace;

typedef struct {
    const uint8_t *image;
    const bool *is_assembled;
    const char *machine;
} OwnRom;

/* By BoardKind. */
static const OwnRom own_roms[] = {
    [BOARD_COCO] = {coco_rom_image, coco_rom_is_assembled, "coco"},
    [BOARD_COCO3] = {coco3_rom_image, coco3_rom_is_assembled, "coco3"},
    [BOARD_DRAGON] = {dragon_rom_image, dragon_rom_is_assembled, "dragon"}};

static const OwnRom *own_rom(const Coco *coco)
{
    return &own_roms[coco->board.machine->board];
}

static uint16_t word_at(const uint8_t *bytes)
{
    return bytes[0] << 8 | bytes[1];
}

static RomPlace place_at(const uint8_t *record)
{
    return (RomPlace){record[0], word_at(record + 1), word_at(record + 3),
                      (const char *)record + 5};
}

static RomPlace first_place(const OwnRom *rom)
{
    return place_at(rom->image + DIRECTORY);
}

static RomPlace place_after(RomPlace place)
{
    assert(place.kind != PLACE_NONE);
    return place_at((const uint8_t *)place.name + strlen(place.name) + 1);
}

/* A CoCo 3's last 8K are kept in the place of a cartridge's until one goes in. */
static bool is_in_rom(const Coco *coco, unsigned address)
{
    return (address >= ROM_START &&
            address < (coco->has_own_dos ? SUPER_BASIC : CARTRIDGE_START)) ||
           (coco->is_coco3 && address >= SUPER_BASIC && address < COCO3_VECTOR_PAGE);
}

/* Programs read BASIC as a source of noise, so that is what fills the gaps. */
static void fill_rom(Coco *coco)
{
    uint32_t noise = 0;
    for (unsigned address = ROM_START; address < COCO3_VECTOR_PAGE; address++) {
        if (!is_in_rom(coco, address))
            continue;
        noise = noise * 1664525 + 1013904223;
        coco->rom[address - ROM_START] =
            own_rom(coco)->is_assembled[address] ? own_rom(coco)->image[address] : noise >> 24;
    }
}

/* Makes those of Disk BASIC's changes that lie in `bytes`, which are at a range of addresses. */
static void change_for_disk(const Coco *coco, uint8_t *bytes, AddressRange range)
{
    for (RomPlace place = first_place(own_rom(coco)); place.kind; place = place_after(place))
        if (place.kind == PLACE_DISK_WORD && coco->has_own_dos && range_holds(range, place.address))
            put_word(bytes + (place.address - range.start), place.word);
}

void install_own_rom(Coco *coco)
{
    coco->has_own_dos = coco->board.disks_size && !coco->is_dragon;
    memcpy(coco->rom, own_rom(coco)->image + ROM_START, ROM_SIZE);
    fill_rom(coco);
    change_for_disk(coco, coco->rom, (AddressRange){ROM_START, ADDRESS_COUNT});
    coco->has_own_rom = true;
    for (RomPlace place = first_place(own_rom(coco)); place.kind; place = place_after(place))
        if (place.kind == PLACE_ENTRY || (place.kind == PLACE_ON_DISK && coco->has_own_dos))
            coco->board.cpu.on_execute[place.address] = 0;
}

void install_own_workspace(Coco *coco, unsigned top)
{
    enum { RAM_TOP = 0x74, HOOKS_END = 0x1A9 };
    memcpy(coco->ram, own_rom(coco)->image, TEXT_SCREEN);
    if (coco->has_own_dos)
        memset(coco->ram + AFTER_TEXT_SCREEN, 0, AFTER_DISK_BUFFERS - AFTER_TEXT_SCREEN);
    change_for_disk(coco, coco->ram, (AddressRange){0, TEXT_SCREEN});
    put_word(coco->ram + RAM_TOP, top - 2);
    coco->board.own_code = (AddressRange){coco->board.machine->vectors.start, HOOKS_END};
}

uint16_t own_rom_way_out(const Coco *coco)
{
    RomPlace place = first_place(own_rom(coco));
    while (place.kind != PLACE_WAY_OUT)
        place = place_after(place);
    return place.address;
}

bool is_copy_of_own_rom(const Coco *coco, uint16_t address)
{
    enum { ENOUGH_TO_TELL = 8 };
    bool is_disk_basic = coco->is_coco3 && address >= CARTRIDGE_START && address < SUPER_BASIC;
    return (is_in_rom(coco, address) || is_disk_basic) &&
           !memcmp(coco->ram + address, coco->rom + (address - ROM_START), ENOUGH_TO_TELL);
}

/* Its code is also returned to, from a hook or an interrupt. */
bool is_under_way_in_own_rom(const Coco *coco)
{
    const Cpu *cpu = &coco->board.cpu;
    uint16_t pc = cpu->registers.pc;
    return is_in_rom(coco, pc) && own_rom(coco)->is_assembled[pc] &&
           (is_in_rom(coco, cpu->step_pc) || cpu->step_kind == STEP_RETURN);
}

/* Its kind is PLACE_NONE if the directory has no such place. */
static RomPlace find_place(const OwnRom *rom, uint16_t address)
{
    RomPlace place = first_place(rom);
    while (place.kind && place.address != address)
        place = place_after(place);
    return place;
}

const char *describe_own_rom_gap(Arena *arena, const Coco *coco, uint16_t address)
{
    const char *title = rom_title(coco, address);
    if (address >= CARTRIDGE_START && address < SUPER_BASIC)
        title = "Disk BASIC";
    RomPlace place = find_place(own_rom(coco), address);
    if (place.kind == PLACE_ON_TAPE)
        return arena_printf(arena, "%s's %s, which needs a tape recorder, and there is none", title,
                            place.name);
    if (place.kind == PLACE_ON_DISK)
        return arena_printf(arena, "%s's %s, which comes with a disk; attach one with --disk",
                            title, place.name);
    if (place.kind == PLACE_MISSING)
        return arena_printf(arena, "%s's %s, " BRING_YOUR_OWN, title, place.name);
    for (const OwnRom *other = own_roms; other < own_roms + COUNT_OF(own_roms); other++)
        if (find_place(other, address).kind == PLACE_ENTRY)
            return arena_printf(arena, "%s, " BRING_YOUR_OWN ", or try --machine=%s, which has it",
                                title, other->machine);
    return NULL;
}
