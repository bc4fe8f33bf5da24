/* Copies sectors about the disk, and leaves each call's status at RESULTS, then the NMI's jump. */
#include <string.h>

#include "disk/sector.h"

#define RESULTS ((unsigned char *)0x0500)
#define NMI_JUMP ((void *)0x0109)

#ifdef __DRAGON__
#define LAST_SECTOR (2 * SIDE_SECTORS)
#else
#define LAST_SECTOR SIDE_SECTORS
#endif

static unsigned char buffer[SECTOR_SIZE], *result = RESULTS;

static void copy(unsigned from, unsigned to)
{
    *result++ = __read_sector(from, buffer);
    *result++ = __write_sector(to, buffer);
}

int main(void)
{
    char jump[3];
#ifdef AS_HDB_DOS
    *(unsigned char *)0x014E = 0; /* no drive is a floppy */
#endif
    memcpy(jump, NMI_JUMP, sizeof jump);
    copy(SECTOR_PLACE(0, 1), SECTOR_PLACE(3, 18));
#ifndef ONCE
    copy(SECTOR_PLACE(25, 7), SECTOR_PLACE(25, 8));
    copy(SECTOR_PLACE(17, LAST_SECTOR), SECTOR_PLACE(16, 2));
    *result++ = __read_sector(SECTOR_PLACE(1, 37), buffer);
    copy(SECTOR_PLACE(2, 2), SECTOR_PLACE(1, LAST_SECTOR));
#endif
    *result = memcmp(jump, NMI_JUMP, sizeof jump) != 0;
    return 0;
}
