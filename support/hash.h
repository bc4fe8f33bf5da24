/* A hash of bytes. It never changes, since what pages have saved holds such hashes. */
#ifndef SUPPORT_HASH_H
#define SUPPORT_HASH_H

#include <stddef.h>
#include <stdint.h>

/* FNV-1a, with the high half folded down since a map looks only at the low bits. */
static inline uint32_t hash_bytes(const void *key, size_t size)
{
    uint32_t hash = 2166136261u;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)key)[i]) * 16777619u;
    return hash ^ hash >> 16;
}

#endif
