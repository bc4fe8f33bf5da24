/* Sectors, through Disk BASIC's DSKCON. */
#include <dskcon-standalone.h>

#include "cmoc/coco/directory.h"

enum { NOT_READY = 0x80 };

typedef struct {
    SectorRequest request;
    byte status;
} DskconBlock;

/* Returns NULL if there is no Disk BASIC. */
static volatile DskconBlock *dskcon_block(void)
{
    bool has_disk_basic = WORD_AT(CARTRIDGE) == ('D' << 8 | 'K');
    return has_disk_basic ? (DskconBlock *)WORD_AT(DSKCON_BLOCK_POINTER) : NULL;
}

byte __disk_sector(const SectorRequest *request)
{
    volatile DskconBlock *block = dskcon_block();
    if (!block)
        return NOT_READY;
    block->request = *request;
    __basic_dskcon();
    return block->status;
}

byte getLastBasicDriveNo(void)
{
    volatile DskconBlock *block = dskcon_block();
    return block ? block->request.drive : 0;
}

static BOOL transfer(byte operation, byte *buffer, byte drive, byte track, byte sector)
{
    return (operation == DSKCON_READ || operation == DSKCON_WRITE) && buffer && drive < DRIVES &&
           track < TRACKS && sector >= 1 && sector <= SIDE_SECTORS &&
           !__disk_sector(&(SectorRequest){operation, drive, track, sector, buffer});
}

BOOL dskcon(byte operation, byte *buffer, byte drive, byte track, byte sector)
{
    return transfer(operation, buffer, drive, track, sector);
}

BOOL readDiskSector(byte *buffer, byte drive, byte track, byte sector)
{
    return transfer(DSKCON_READ, buffer, drive, track, sector);
}

BOOL writeDiskSector(byte *buffer, byte drive, byte track, byte sector)
{
    return transfer(DSKCON_WRITE, buffer, drive, track, sector);
}

/* The rest of <dskcon-standalone.h> is in standalone.s. */

unsigned long dskcon_init(dskcon_NmiServiceFunctionPointer handler)
{
    (void)handler;
    return 0;
}

void dskcon_shutdown(unsigned long state)
{
    (void)state;
    __stop_motor();
}
