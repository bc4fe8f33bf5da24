/* The files of the sim machine, which are those of one folder of the host.
 *
 * Only plain files that lie in the folder itself can be reached: no name has a slash or starts with
 * a dot, and no symbolic link is followed. An open file is a copy, which a commit puts in the
 * file's place, whole or not at all.
 *
 * The program sends a request a byte at a time, then a command, and then reads the answer, whose
 * first byte is 0 or a number from its own <errno.h>. Names end with a zero, numbers have their
 * high byte first, and the bits of a mode are those of runtime/libc/stream.h.
 *
 *   Command    Request                            Rest of the answer
 *   1 open     mode, name                         handle, size (4), whether it starts afresh
 *   2 fetch    handle, sector (2)                 256 bytes
 *   3 store    handle, sector (2), 256 bytes
 *   4 commit   handle, size (4)
 *   5 close    handle
 *   6 remove   name
 *   7 rename   name, name */
#ifndef EMU6809_HOST_FOLDER_H
#define EMU6809_HOST_FOLDER_H

#include <stdint.h>

#include "support/diagnostics.h"

typedef struct Folder Folder;

/* With a NULL path every request fails. Reports it and returns NULL if the path is no folder's. */
Folder *folder_new(Arena *arena, Diagnostics *diagnostics, const char *path);
/* What was not committed is lost. It takes NULL too. */
void folder_free(Folder *folder);

/* For BoardStreams. The context is the folder. */
void folder_write(void *context, bool is_command, uint8_t byte);
uint8_t folder_read(void *context);

#endif
