/* The room in a banked cartridge, which shows one bank at a time.
 *
 * What runs in place lies whole in a bank. What is copied to RAM may lie in pieces, in whatever
 * room is left. A reset may find any bank showing, so each opens with code that turns to the first.
 */
#ifndef FORMATS_BANKS_H
#define FORMATS_BANKS_H

#include "formats/formats.h"

enum { BANK_END = COCO3_VECTOR_PAGE }; /* of what every machine sees */
enum { BOOT_ROOM = 256 }; /* at the start of the first bank, for the code that copies the program */

typedef struct Banks {
    uint8_t rom[MOST_BANKS][BANK_SIZE];
    int free[MOST_BANKS]; /* the first free address in each */
} Banks;

typedef struct {
    int bank, address, size;
} BankPiece;

typedef VECTOR(BankPiece) BankPieceVector;

Banks *banks_new(Arena *arena);
int banks_room(const Banks *banks);
/* Each adds to `pieces` the room that it has found for so many bytes, or takes none and fails. */
bool banks_take_whole(Arena *arena, Banks *banks, int size, int alignment, BankPieceVector *pieces);
bool banks_take_pieces(Arena *arena, Banks *banks, int size, BankPieceVector *pieces);
void banks_fill(Banks *banks, const BankPieceVector *pieces, const uint8_t *bytes);

/* The list that runtime/load/pieces.inc follows. It copies the pieces to an address, one after the
 * other, and at its end leaves a bank showing. */
void banks_list_copies(Buffer *list, const BankPieceVector *pieces, int address);
void banks_end_list(Buffer *list, int bank);

/* Stores a program for RAM, and at the start `boot`, which is runtime/load/cartridge.s. Returns
 * what is wrong, or NULL. */
const char *banks_add_program(Arena *arena, Banks *banks, const Segment *boot, const Image *image);

/* As much of the ROM as is used, in a size that chips have if that is more than a bank. */
Buffer banks_rom(Arena *arena, const Banks *banks);

#endif
