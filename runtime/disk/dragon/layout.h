/* How DragonDOS lays out a disk. A file is a list of runs of sectors, in a chain of entries. */
#ifndef DISK_DRAGON_LAYOUT_H
#define DISK_DRAGON_LAYOUT_H

#define DIRECTORY_TRACK 20
#define COPY_TRACK 16
#define FIRST_DIRECTORY_SECTOR 3
#define SECTOR_SLOTS 10
#define SLOTS 160

/* The first two sectors have a bit for each of so many, which is set if it is free. The first ends
 * with the number of tracks and that of the sectors in each, and then with their complements. */
#define BITMAP_SECTORS 1440
#define GEOMETRY 0xFC

/* An entry's flags. */
#define IS_FURTHER 0x01 /* not the first of its file */
#define IS_PROTECTED 0x02
#define ENDS_DIRECTORY 0x08
#define GOES_ON 0x20
#define IS_FREE 0x80

#define FIRST_RUNS 4
#define FURTHER_RUNS 7
#define MOST_ENTRIES 5 /* of one file, for MOST_RUNS */

#define ENTRY_RUNS 12
#define ENTRY_LAST 24 /* the next slot if it GOES_ON, or else the bytes in the last sector */
#define ENTRY_SIZE 25

#endif
