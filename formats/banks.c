/* Shares out the banks of a cartridge, each time from the first that has room. */
#include "formats/banks.h"

#include <assert.h>
#include <string.h>

#include "formats/codecs.h"
#include "support/number.h"

enum { ERASED = 0xFF };

/* Eight NOPs and CLR $FF40, after which the CPU goes on in the first bank, just past its mark. */
static const uint8_t turn_to_first[] = {0x12, 0x12, 0x12, 0x12, 0x12, 0x12,
                                        0x12, 0x12, 0x7F, 0xFF, 0x40};

static int first_free(int bank)
{
    return CARTRIDGE_START + (bank ? (int)sizeof turn_to_first : BOOT_ROOM);
}

Banks *banks_new(Arena *arena)
{
    Banks *banks = NEW(arena, Banks);
    memset(banks->rom, ERASED, sizeof banks->rom);
    for (int bank = 0; bank < MOST_BANKS; bank++) {
        memcpy(banks->rom[bank], turn_to_first, sizeof turn_to_first);
        banks->free[bank] = first_free(bank);
    }
    return banks;
}

/* Pieces are copied by words, so only the last of them may be odd. */
static int room_for_piece(const Banks *banks, int bank)
{
    return (BANK_END - banks->free[bank]) & ~1;
}

int banks_room(const Banks *banks)
{
    int room = 0;
    for (int bank = 0; bank < MOST_BANKS; bank++)
        room += room_for_piece(banks, bank);
    return room;
}

static void take(Arena *arena, Banks *banks, BankPiece piece, BankPieceVector *pieces)
{
    assert(piece.address >= banks->free[piece.bank] && piece.address + piece.size <= BANK_END);
    PUSH(arena, pieces, piece);
    banks->free[piece.bank] = piece.address + piece.size;
}

bool banks_take_whole(Arena *arena, Banks *banks, int size, int alignment, BankPieceVector *pieces)
{
    for (int bank = 0; bank < MOST_BANKS; bank++) {
        int address = rounded_up(banks->free[bank], alignment);
        if (address + size <= BANK_END) {
            take(arena, banks, (BankPiece){bank, address, size}, pieces);
            return true;
        }
    }
    return false;
}

bool banks_take_pieces(Arena *arena, Banks *banks, int size, BankPieceVector *pieces)
{
    if (size > banks_room(banks))
        return false;
    for (int bank = 0; size; bank++) {
        int part = smaller(size, room_for_piece(banks, bank));
        if (part)
            take(arena, banks, (BankPiece){bank, banks->free[bank], part}, pieces);
        size -= part;
    }
    return true;
}

void banks_fill(Banks *banks, const BankPieceVector *pieces, const uint8_t *bytes)
{
    EACH(i, pieces) {
        BankPiece piece = pieces->items[i];
        memcpy(banks->rom[piece.bank] + piece.address - CARTRIDGE_START, bytes, (size_t)piece.size);
        bytes += piece.size;
    }
}

void banks_list_copies(Buffer *list, const BankPieceVector *pieces, int address)
{
    EACH(i, pieces) {
        BankPiece piece = pieces->items[i];
        buffer_add_byte(list, piece.bank);
        buffer_add_word(list, (unsigned)piece.address);
        buffer_add_word(list, (unsigned)address);
        address += piece.size;
        buffer_add_word(list, (unsigned)address);
    }
}

void banks_end_list(Buffer *list, int bank)
{
    buffer_add_byte(list, bank);
    buffer_add_word(list, 0);
}

const char *banks_add_program(Arena *arena, Banks *banks, const Segment *boot, const Image *image)
{
    SegmentVector segments = segments_joined(arena, &image->segments);
    int lacking = (int)image_size(image) - banks_room(banks);
    Buffer start = buffer_new(arena);
    buffer_add(&start, boot->bytes, boot->size);
    copy_mark(image, (uint8_t *)start.bytes, CARTRIDGE_START);
    EACH(i, &segments) {
        Segment segment = segments.items[i];
        BankPieceVector pieces = {0};
        if (segment.address + segment.size > UPPER_RAM)
            return "a cartridge whose program runs in RAM can have no 'org' in the ROM";
        if (!banks_take_pieces(arena, banks, (int)segment.size, &pieces))
            return arena_printf(arena,
                                "the program is %d bytes too big for a cartridge of %d banks",
                                larger(lacking, 1), MOST_BANKS);
        banks_fill(banks, &pieces, segment.bytes);
        banks_list_copies(&start, &pieces, (int)segment.address);
    }
    banks_end_list(&start, 0);
    buffer_add_word(&start, image_start(image));
    if (start.size > BOOT_ROOM)
        return "the program is in too many pieces to be copied from a cartridge";
    memcpy(banks->rom[0], start.bytes, start.size);
    return NULL;
}

Buffer banks_rom(Arena *arena, const Banks *banks)
{
    int size = banks->free[0] - CARTRIDGE_START;
    for (int bank = 1; bank < MOST_BANKS; bank++)
        while (banks->free[bank] > first_free(bank) && size <= bank * BANK_SIZE)
            size = 2 * larger(size, BANK_SIZE);
    Buffer rom = buffer_new(arena);
    buffer_add(&rom, banks->rom, (size_t)size);
    return rom;
}
