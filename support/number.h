/* Questions about numbers. */
#ifndef SUPPORT_NUMBER_H
#define SUPPORT_NUMBER_H

#include <assert.h>
#include <stddef.h>
#include <stdint.h>

static inline int smaller(int a, int b)
{
    return a < b ? a : b;
}

static inline int larger(int a, int b)
{
    return a > b ? a : b;
}

static inline size_t smaller_size(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* The first multiple of `step` that is not below a number of 0 or more. */
static inline int rounded_up(int number, int step)
{
    return (number + step - 1) / step * step;
}

/* As smaller and larger, where an int may be too narrow. */
static inline int64_t lesser(int64_t one, int64_t other)
{
    return one < other ? one : other;
}

static inline int64_t greater(int64_t one, int64_t other)
{
    return one > other ? one : other;
}

/* `least` is at most `most`. */
static inline int64_t clamp(int64_t value, int64_t least, int64_t most)
{
    return lesser(greater(value, least), most);
}

/* The ending of a noun in a message: "%d byte%s". */
static inline const char *plural(int count)
{
    return count == 1 ? "" : "s";
}

static inline uint32_t big_endian(const uint8_t *bytes, int size)
{
    assert(size <= (int)sizeof(uint32_t));
    uint32_t value = 0;
    for (int i = 0; i < size; i++)
        value = value << 8 | bytes[i];
    return value;
}

#endif
