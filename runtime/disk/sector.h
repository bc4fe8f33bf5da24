/* Sectors of a floppy disk, on the CoCo, the CoCo 3 and the Dragon.
 *
 * The driver works the controller itself, so it needs no ROM, and it and the buffer may be anywhere
 * in memory. Every call ends: one that finds no disk takes about three seconds. Interrupts are
 * masked while a sector comes round, which takes up to a fifth of a second. An interrupt handler
 * must not call it. On a CoCo, a drive that is not the controller's but HDB-DOS's, as on DriveWire,
 * is reached through DSKCON.
 *
 * The motor starts by itself, and stops 120 fields after the last call or when the program ends. A
 * read does not wait for it to come to speed. The first write after it has started does. */
#ifndef DISK_SECTOR_H
#define DISK_SECTOR_H

#define SECTOR_SIZE 256
#define SIDE_SECTORS 18

/* A status is 0, or has one of these bits, or else means that the sector is unreadable. */
#define SECTOR_NOT_READY 0x80 /* no disk, no such drive or no controller */
#define SECTOR_PROTECTED 0x40

/* Tracks count from 0 and sectors from 1. On a Dragon, sectors 19-36 are on the second side. */
#define SECTOR_PLACE(track, sector) ((unsigned)(track) << 8 | (sector))

/* From 0, on a Dragon too. Before main it is set to the one that the program was loaded from. */
extern unsigned char __disk_drive;

/* Each returns a status. A read that fails may have changed the buffer. */
unsigned char __read_sector(unsigned place, void *buffer);
unsigned char __write_sector(unsigned place, const void *buffer);

/* Stops it now. Only a program that masks the IRQ or takes it over has need to. */
void __stop_motor(void);

#endif
