/* Finds a sequel on the tape, where it is the next file, and reads it through BASIC. */
#include "coco/hardware.h"
#include "load/sequel.h"

enum { NAME_BLOCK, DATA_BLOCK };

#define BYTE_AT(address) (*(volatile unsigned char *)(address))

static void find_leader(void)
{
    __asm__("pshs y,u\n jsr [$A004]\n puls y,u");
}

/* Returns its type. */
static unsigned char read_block(void)
{
    *(void *volatile *)BLOCK_ADDRESS = chunk;
    __asm__("pshs y,u\n jsr [$A006]\n puls y,u");
    if (BYTE_AT(BLOCK_ERROR))
        _give_up("CANNOT READ THE TAPE");
    return BYTE_AT(BLOCK_TYPE);
}

unsigned read_first_chunk(void)
{
    do
        find_leader();
    while (read_block() == NAME_BLOCK);
    if (!chunk_starts_sequel())
        _give_up("THE TAPE HAS ANOTHER FILE NEXT");
    return BYTE_AT(BLOCK_LENGTH);
}

unsigned read_next_chunk(void)
{
    if (read_block() != DATA_BLOCK)
        _give_up("CANNOT READ THE TAPE");
    return BYTE_AT(BLOCK_LENGTH);
}
