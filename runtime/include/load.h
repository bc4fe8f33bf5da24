/* Whole files, read into memory by one call. */
#ifndef __LOAD_H
#define __LOAD_H

#include <stddef.h>

/* Returns the file's size. If that is 0, errno says why: EFBIG for a file that is larger than the
 * room, EIO for an empty one, and otherwise as for fopen and fread. */
size_t load_file(const char *__name, void *__to, size_t __room);

/* The same for a file that is a packed stream, but returns the size that it unpacks to. It trusts
 * the stream, and that the room is at least the NAME_SIZE of the file's header. */
size_t load_packed(const char *__name, void *__to, size_t __room);

#endif
