/* Data that is stored packed, and unpacked when it is needed. */
#ifndef __UNPACK_H
#define __UNPACK_H

/* Writes the bytes of a packed stream at `to`, and returns their end. It trusts the stream, and
 * that there is room. It takes from 17 to about 45 cycles a byte. */
__attribute__((__convention__("cc6809"))) void *unpack(void *__to, const void *__packed);

#endif
