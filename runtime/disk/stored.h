/* What the parts of the storage on disks share.
 *
 * A change is a row of steps. The first that fails leaves its error in __disk_fault, and from then
 * on nothing is read or written, so the steps need not look at each other's results.
 *
 * The disk's table of free room knows nothing of a file until that is committed. Till then its
 * sectors are safe because whatever looks for room leaves out those of every open stream. A commit
 * takes the room in the table, then writes the one sector that has the file's entry, and only then
 * frees the room of the file that is replaced. So a power cut can lose room, but never a file. */
#ifndef DISK_STORED_H
#define DISK_STORED_H

#include "libc/stream.h"

/* name.c */
Error __parse_name(DiskName *name, const char *text);

/* stored_write.c */
extern Error __disk_fault;
/* The file as the disk has it. If it has none, this has no pieces and the slot is NO_SLOT. */
extern DiskFile __old_file;
/* The sector that was last loaded. */
extern unsigned char __work_sector[SECTOR_SIZE];

enum { NO_SLOT = 0xFF };

void __fail_with(Error error);
void __load_work(unsigned place);
void __save_work(unsigned place);

static inline bool holds_room(const FILE *stream)
{
    return stream->mode && stream->name.drive == __disk_drive;
}

/* basic/change.c or dragon/change.c */
/* Fails unless the disk can be written, its files are whole and share no room, and __old_file is
 * not protected. */
void __check_disk(void);
unsigned char __free_slot(void);
/* Gives an open stream's file room for at least one more sector. */
void __add_room(DiskFile *file);
/* These three work on __old_file. The first may take from `file` what room it does not use. */
void __replace_file(DiskFile *file, const char *name);
void __remove_file(void);
void __rename_file(const char *name);

#endif
