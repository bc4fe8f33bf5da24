/* Writes and reads packed streams. Bits come eight to a byte, from the top, and each such byte lies
 * among the others at the place where the reader first needs it. */
#include "formats/pack.h"

#include <assert.h>

#include "formats/pack_parse.h"
#include "support/number.h"

typedef struct {
    Buffer stream;
    size_t bits_at;
    int free_bits;
} Writer;

static void put_bit(Writer *writer, bool bit)
{
    if (!writer->free_bits) {
        writer->bits_at = writer->stream.size;
        writer->free_bits = 8;
        buffer_add_byte(&writer->stream, 0);
    }
    uint8_t *bits = (uint8_t *)writer->stream.bytes + writer->bits_at;
    *bits |= bit << --writer->free_bits;
}

/* All of a number but its first bit, which says whether it is over 1. */
static void put_digits(Writer *writer, int number)
{
    int digits = 0;
    while (number >> digits > 1)
        digits++;
    while (digits--) {
        put_bit(writer, number >> digits & 1);
        put_bit(writer, digits > 0);
    }
}

static void put_number(Writer *writer, int number)
{
    assert(number >= 1);
    put_bit(writer, number > 1);
    put_digits(writer, number);
}

static void put_new_copy(Writer *writer, PackBlock copy)
{
    assert(copy.length >= 2 && copy.offset <= OFFSET_LIMIT);
    int steps = (copy.offset + OFFSET_STEP - 1) / OFFSET_STEP;
    put_number(writer, steps);
    buffer_add_byte(&writer->stream, (steps * OFFSET_STEP - copy.offset) << 1 | (copy.length > 2));
    put_digits(writer, copy.length - 1);
}

Buffer pack_bytes(Arena *arena, const void *bytes, size_t size)
{
    assert(size <= PACK_LIMIT);
    Arena *scratch = arena_new();
    PackBlocks blocks = pack_parse(scratch, bytes, (int)size);
    Writer writer = {.stream = buffer_new(arena)};
    const uint8_t *next = bytes;
    int last_offset = FIRST_OFFSET;
    bool follows_literals = false;
    put_bit(&writer, false);
    EACH(i, &blocks) {
        PackBlock block = blocks.items[i];
        assert(block.offset || !follows_literals);
        bool is_new = block.offset && !(follows_literals && block.offset == last_offset);
        put_bit(&writer, is_new);
        if (is_new) {
            put_new_copy(&writer, block);
            last_offset = block.offset;
        } else {
            put_number(&writer, block.length);
        }
        follows_literals = !block.offset;
        if (follows_literals)
            buffer_add(&writer.stream, next, (size_t)block.length);
        next += block.length;
    }
    put_bit(&writer, true);
    put_number(&writer, END_STEPS);
    arena_free(scratch);
    return writer.stream;
}

/* Once `has_failed` is set, it reads zeros. */
typedef struct {
    const uint8_t *stream;
    size_t size, at;
    int bits, bit_count;
    bool has_failed;
    Buffer *out;
    int lead; /* the most by which the bytes written have outnumbered those read */
} Reader;

static int get_byte(Reader *reader)
{
    reader->has_failed |= reader->at == reader->size;
    if (reader->has_failed)
        return 0;
    return reader->stream[reader->at++];
}

static bool get_bit(Reader *reader)
{
    if (!reader->bit_count) {
        reader->bits = get_byte(reader);
        reader->bit_count = 8;
    }
    return reader->bits >> --reader->bit_count & 1;
}

static int get_digits(Reader *reader, bool has_more)
{
    int number = 1;
    for (; has_more && number <= PACK_LIMIT; has_more = get_bit(reader))
        number = number << 1 | get_bit(reader);
    return number;
}

static int get_number(Reader *reader)
{
    return get_digits(reader, get_bit(reader));
}

static void unpack_block(Reader *reader, PackBlock block)
{
    Buffer *out = reader->out;
    reader->has_failed |= block.offset > (int)out->size;
    reader->has_failed |= block.length > PACK_LIMIT - (int)out->size;
    for (int i = 0; i < block.length && !reader->has_failed; i++) {
        if (block.offset)
            buffer_add_byte(out, out->bytes[out->size - (size_t)block.offset]);
        else
            buffer_add_byte(out, get_byte(reader));
    }
    reader->lead = larger(reader->lead, (int)out->size - (int)reader->at);
}

static void unpack_blocks(Reader *reader)
{
    int offset = FIRST_OFFSET;
    bool follows_literals = false;
    while (!reader->has_failed) {
        if (!get_bit(reader)) {
            unpack_block(reader, (PackBlock){follows_literals ? offset : 0, get_number(reader)});
            follows_literals = !follows_literals;
            continue;
        }
        int steps = get_number(reader);
        if (steps >= END_STEPS) {
            reader->has_failed |= steps > END_STEPS;
            return;
        }
        int byte = get_byte(reader);
        offset = steps * OFFSET_STEP - (byte >> 1);
        unpack_block(reader, (PackBlock){offset, get_digits(reader, byte & 1) + 1});
        follows_literals = false;
    }
}

bool unpack_bytes(Arena *arena, const void *packed, size_t size, Unpacked *unpacked)
{
    *unpacked = (Unpacked){.bytes = buffer_new(arena)};
    Reader reader = {.stream = packed, .size = size, .out = &unpacked->bytes};
    if (get_bit(&reader))
        return false;
    unpack_blocks(&reader);
    if (reader.has_failed)
        return false;
    unpacked->packed_size = reader.at;
    unpacked->margin = (size_t)reader.lead + reader.at - unpacked->bytes.size;
    return true;
}

size_t room_to_unpack(const Buffer *stream)
{
    Unpacked unpacked;
    bool is_valid = unpack_bytes(stream->arena, stream->bytes, stream->size, &unpacked);
    assert(is_valid);
    return unpacked.bytes.size + unpacked.margin;
}
