/* How Disk BASIC lays out a disk. A file is a chain of granules, of which a track has two. */
#ifndef DISK_BASIC_LAYOUT_H
#define DISK_BASIC_LAYOUT_H

#define DIRECTORY_TRACK 17
#define FAT_SECTOR 2
#define FIRST_DIRECTORY_SECTOR 3
#define SECTOR_SLOTS 8
#define SLOTS 72
#define GRANULE_SECTORS 9
#define USUAL_GRANULES 68

/* In the FAT, a granule has the next one's number, or one of these. */
#define LAST_GRANULE 0xC0 /* plus how many of its sectors are used */
#define FREE_GRANULE 0xFF

/* The first byte of an entry without a file. BASIC looks no further than one that was never used.
 */
#define DELETED 0x00
#define NEVER_USED 0xFF

#define ENTRY_FIRST_GRANULE 13
#define ENTRY_LAST_BYTES 14
#define ENTRY_SIZE 32

/* The half of an entry that is used. */
typedef struct {
    char name[11];
    unsigned char type, is_text, first_granule;
    unsigned last_sector_bytes;
} DirectoryEntry;

#endif
