#include <string.h>

#include "formats/pack.h"
#include "support/number.h"
#include "tests/unit/unit.h"

static int random_below(uint32_t *seed, int limit)
{
    *seed = *seed * 1664525 + 1013904223;
    return (int)((*seed >> 8) % (unsigned)limit);
}

/* Bytes of a small alphabet, among copies that have a byte changed here and there. */
static uint8_t *sample(Arena *arena, uint32_t *seed, int size)
{
    uint8_t *bytes = NEW_ARRAY(arena, uint8_t, size + 1);
    int alphabet = 2 << random_below(seed, 8), pace = 2 << random_below(seed, 6), offset = 0;
    for (int i = 0; i < size; i++) {
        if (!random_below(seed, pace))
            offset = random_below(seed, 2) * random_below(seed, i + 1);
        bool is_copy = offset && random_below(seed, 2 * pace);
        bytes[i] = is_copy ? bytes[i - offset] : (uint8_t)random_below(seed, alphabet);
    }
    return bytes;
}

static Unpacked round_trip(Arena *arena, const uint8_t *bytes, int size)
{
    Buffer packed = pack_bytes(arena, bytes, (size_t)size);
    Unpacked unpacked;
    CU_ASSERT_FATAL(unpack_bytes(arena, packed.bytes, packed.size, &unpacked));
    CU_ASSERT_EQUAL(unpacked.packed_size, packed.size);
    CU_ASSERT_FATAL(unpacked.bytes.size == (size_t)size);
    CU_ASSERT_EQUAL(memcmp(unpacked.bytes.bytes, bytes, (size_t)size), 0);
    return unpacked;
}

static void samples_come_back(void)
{
    uint32_t seed = 1;
    for (int i = 0; i < 60; i++) {
        Arena *arena = arena_new();
        int size = i < 10 ? i : random_below(&seed, 2000);
        round_trip(arena, sample(arena, &seed, size), size);
        arena_free(arena);
    }
}

static void the_largest_inputs_come_back(void)
{
    Arena *arena = arena_new();
    uint8_t *bytes = NEW_ARRAY(arena, uint8_t, PACK_LIMIT);
    CU_ASSERT(round_trip(arena, bytes, PACK_LIMIT).packed_size <= 8);
    uint32_t seed = 2;
    for (int i = 0; i < PACK_LIMIT; i++)
        bytes[i] = (uint8_t)random_below(&seed, 256);
    CU_ASSERT(round_trip(arena, bytes, PACK_LIMIT).packed_size <= PACK_LIMIT + 7);
    arena_free(arena);
}

static int number_bits(int number)
{
    return number == 1 ? 1 : 2 + number_bits(number / 2);
}

enum { SMALL = 100, NEVER = 1 << 20 };

static void improve(int *bits, int other)
{
    *bits = smaller(*bits, other);
}

/* Tries every block from every position with every last offset. */
static int fewest_bytes(const uint8_t *bytes)
{
    int copied[SMALL + 1][SMALL + 1], literal[SMALL + 1][SMALL + 1], best = NEVER;
    for (int at = 0; at <= SMALL; at++)
        for (int offset = 0; offset <= SMALL; offset++)
            copied[at][offset] = literal[at][offset] = NEVER;
    copied[0][1] = 0;
    for (int at = 0; at <= SMALL; at++) {
        best = NEVER;
        for (int offset = 1; offset <= SMALL; offset++)
            improve(&best, smaller(copied[at][offset], literal[at][offset]));
        for (int offset = 1; offset <= SMALL; offset++) {
            bool agrees = offset <= at;
            for (int end = at + 1; end <= SMALL; end++) {
                int length = end - at, count = 1 + number_bits(length);
                improve(&literal[end][offset], copied[at][offset] + count + 8 * length);
                agrees = agrees && bytes[end - 1] == bytes[end - 1 - offset];
                if (agrees)
                    improve(&copied[end][offset], literal[at][offset] + count);
                if (agrees && length > 1)
                    improve(&copied[end][offset], best + 9 + number_bits(length - 1));
            }
        }
    }
    return (1 + best + 1 + number_bits(256) + 7) / 8;
}

static void the_parse_is_as_good_as_trying_everything(void)
{
    uint32_t seed = 3;
    int packed = 0, fewest = 0;
    for (int i = 0; i < 40; i++) {
        Arena *arena = arena_new();
        const uint8_t *bytes = sample(arena, &seed, SMALL);
        packed += (int)round_trip(arena, bytes, SMALL).packed_size;
        fewest += fewest_bytes(bytes);
        arena_free(arena);
    }
    CU_ASSERT(packed >= fewest && packed <= fewest + fewest / 500);
}

/* The stream is first a long run, and then bytes that do not pack. */
static void the_margin_is_what_the_last_blocks_add(void)
{
    Arena *arena = arena_new();
    uint8_t bytes[1000 + 200] = {0};
    for (int i = 0; i < 200; i++)
        bytes[1000 + i] = (uint8_t)(i + 1);
    Unpacked unpacked = round_trip(arena, bytes, sizeof bytes);
    /* A bit, then 1 literal, a copy of 999, 200 literals and the end: 1 + 2 + 20 + 16 + 18 bits. */
    CU_ASSERT_EQUAL(unpacked.packed_size, 201 + 8);
    /* Once the copy is made, 23 bits have been read: all of three bytes, and five are left. */
    CU_ASSERT_EQUAL(unpacked.margin, 5);
    arena_free(arena);
}

static void broken_streams_are_refused(void)
{
    Arena *arena = arena_new();
    uint32_t seed = 4;
    Buffer packed = pack_bytes(arena, sample(arena, &seed, 300), 300);
    Unpacked unpacked;
    for (size_t size = 0; size < packed.size; size++)
        CU_ASSERT_FALSE(unpack_bytes(arena, packed.bytes, size, &unpacked));
    /* One literal, a copy of two, and the end; the copy is from one back, and then from two. */
    CU_ASSERT(unpack_bytes(arena, "\x16x\xFE\xAA\xA8", 5, &unpacked));
    CU_ASSERT_STRING_EQUAL(unpacked.bytes.bytes, "xxx");
    CU_ASSERT_FALSE(unpack_bytes(arena, "\x16x\xFC\xAA\xA8", 5, &unpacked));
    /* One literal, and a copy whose length never ends. */
    CU_ASSERT_FALSE(unpack_bytes(arena, "\x0Fx\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF", 10, &unpacked));
    arena_free(arena);
}

UNIT_TESTS(TEST(samples_come_back), TEST(the_largest_inputs_come_back),
           TEST(the_parse_is_as_good_as_trying_everything),
           TEST(the_margin_is_what_the_last_blocks_add), TEST(broken_streams_are_refused));
