/* Reads numbers and runs of bytes from memory that may end too soon. */
#ifndef SUPPORT_CURSOR_H
#define SUPPORT_CURSOR_H

#include "support/buffer.h"
#include "support/number.h"

typedef struct {
    const uint8_t *next;
    size_t left;
    bool has_overrun;
} Cursor;

/* Returns NULL past the end. */
static inline const uint8_t *cursor_take(Cursor *cursor, size_t size)
{
    cursor->has_overrun |= size > cursor->left;
    if (cursor->has_overrun)
        return NULL;
    cursor->next += size;
    cursor->left -= size;
    return cursor->next - size;
}

/* Adds 32 bits, for cursor_take_long. */
static inline void buffer_add_long(Buffer *buffer, uint32_t number)
{
    buffer_add_word(buffer, number >> 16);
    buffer_add_word(buffer, number & 0xFFFF);
}

/* Returns 0 past the end. */
static inline uint32_t cursor_take_long(Cursor *cursor)
{
    const uint8_t *bytes = cursor_take(cursor, sizeof(uint32_t));
    return bytes ? big_endian(bytes, sizeof(uint32_t)) : 0;
}

#endif
