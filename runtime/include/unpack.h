/* Data that is stored packed, and unpacked when it is needed. */
#ifndef __UNPACK_H
#define __UNPACK_H

/* Goes with `static const`, and has the compiler pack the variable's bytes. */
#define STORED_PACKED __attribute__((__stored_packed__))

/* Each takes the name of such a variable, or of an array that is filled by `#embed "FILE"
 * cc6809::packed`. They are constants: a `const void *` for unpack, and a size in bytes. */
#define STREAM_OF(name) __builtin_stream_of(name)
#define UNPACKED_SIZE(name) __builtin_unpacked_size(name)

/* Writes the bytes of a packed stream at `to`, and returns their end. It trusts the stream, and
 * that there is room. It takes from 17 to about 45 cycles a byte. */
__attribute__((__convention__("cc6809"))) void *unpack(void *__to, const void *__packed);

#endif
