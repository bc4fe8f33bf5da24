/* The bytes of a tape. A file is a name block, data blocks and an end block; a block is 55 3C, a
 * type, a size, data, a checksum and 55.
 *
 * A program in one piece is stored bare, as any BASIC's CLOADM takes it. One in several pieces is
 * stored as a .bin file with a gap before each block, which needs Extended BASIC. Data files
 * follow.
 *
 * Like the ROM, the reader finds a block at any bit, so it takes what was copied from real tapes.
 */
#include <assert.h>

#include "formats/codecs.h"
#include "support/number.h"

enum { LEADER_BYTE = 0x55, SYNC_BYTE = 0x3C, LEADER_SIZE = 128, LONGEST_BLOCK = 255 };
enum { NAME_BLOCK = 0x00, DATA_BLOCK = 0x01, END_BLOCK = 0xFF };
enum { TYPE_AT = 8, GAP_FLAG_AT = 10, ENTRY_AT = 11, ADDRESS_AT = 13, NAME_BLOCK_SIZE = 15 };
enum { MOST_DATA = 256 << 10 }; /* about 45 minutes, with the gaps */

typedef struct {
    ByteSpan tape;
    size_t bit;
    int blocks;
} Head;

typedef struct {
    int type, size;
    uint8_t data[LONGEST_BLOCK];
    bool is_intact;
} TapeBlock;

/* Past the end, the tape reads as zeros. */
static unsigned next_bit(Head *head)
{
    size_t bit = head->bit++;
    if (bit / 8 >= head->tape.size)
        return 0;
    return head->tape.bytes[bit / 8] >> bit % 8 & 1;
}

static int next_byte(Head *head)
{
    unsigned byte = 0;
    for (int i = 0; i < 8; i++)
        byte |= next_bit(head) << i;
    return (int)byte;
}

static bool is_past_end(const Head *head)
{
    return head->bit > head->tape.size * 8;
}

/* Returns false at the end of the tape. */
static bool next_block(Head *head, TapeBlock *block)
{
    unsigned window = 0;
    while (window != (SYNC_BYTE << 8 | LEADER_BYTE) && !is_past_end(head))
        window = window >> 1 | next_bit(head) << 15;
    block->type = next_byte(head);
    block->size = next_byte(head);
    for (int i = 0; i < block->size; i++)
        block->data[i] = (uint8_t)next_byte(head);
    unsigned sum = block->type + block->size + byte_sum((ByteSpan){block->data, block->size});
    block->is_intact = next_byte(head) == (int)(sum & 0xFF);
    head->blocks++;
    return !is_past_end(head);
}

static bool find_machine_code(ImageReader *reader, Head *head, TapeBlock *name)
{
    const char *cause = "found no file on the tape";
    while (next_block(head, name)) {
        if (name->type != NAME_BLOCK || name->size <= TYPE_AT)
            continue;
        if (!name->is_intact)
            cause = "the tape's name block is damaged: its checksum is wrong";
        else if (name->data[TYPE_AT] != TYPE_MACHINE_CODE)
            cause = "the tape holds BASIC or data, but no machine code";
        else if (name->size >= NAME_BLOCK_SIZE)
            return true;
    }
    return reader_fail(reader, "%s", cause);
}

static bool read_data_blocks(ImageReader *reader, Head *head, Buffer *data)
{
    TapeBlock block;
    while (next_block(head, &block)) {
        if (!block.is_intact)
            return reader_fail(reader, "block %d of the tape is damaged: its checksum is wrong",
                               head->blocks);
        if (block.type == END_BLOCK)
            return true;
        if (block.type != DATA_BLOCK)
            break;
        buffer_add(data, block.data, (size_t)block.size);
    }
    return reader_fail(reader, "the program is cut short: the tape has no end block for it");
}

static bool read_next_file_as_sequel(ImageReader *reader, Head *head)
{
    TapeBlock name;
    Buffer data = buffer_new(reader->arena);
    return (!next_block(head, &name) || read_data_blocks(reader, head, &data)) &&
           read_sequel(reader, bytes_of_buffer(&data));
}

static bool read_program(ImageReader *reader, Head *head)
{
    TapeBlock name;
    Buffer data = buffer_new(reader->arena);
    if (!find_machine_code(reader, head, &name) || !read_data_blocks(reader, head, &data))
        return false;
    if (name.data[GAP_FLAG_AT] == FLAG_SET)
        return read_bin(reader, bytes_of_buffer(&data));
    return reader_load(reader, 0, big_endian(name.data + ADDRESS_AT, 2), bytes_of_buffer(&data)) &&
           reader_set_entry(reader, 0, big_endian(name.data + ENTRY_AT, 2)) &&
           (!reader_has_loader(reader) || read_next_file_as_sequel(reader, head));
}

bool read_cas(ImageReader *reader, ByteSpan file)
{
    Head head = {.tape = file};
    if (!read_program(reader, &head))
        return false;
    size_t passed = smaller_size(head.bit / 8, file.size);
    reader->rest_of_tape = buffer_new(reader->arena);
    buffer_add(&reader->rest_of_tape, file.bytes + passed, file.size - passed);
    return true;
}

static void start_burst(Arena *arena, Tape *tape)
{
    PUSH(arena, tape, buffer_new(arena));
    for (int i = 0; i < LEADER_SIZE; i++)
        buffer_add_byte(&LAST(tape), LEADER_BYTE);
}

static void add_block(Tape *tape, int type, ByteSpan data)
{
    assert(data.size <= LONGEST_BLOCK);
    uint8_t head[] = {LEADER_BYTE, SYNC_BYTE, type, data.size};
    uint8_t tail[] = {(type + data.size + byte_sum(data)) & 0xFF, LEADER_BYTE};
    buffer_add(&LAST(tape), head, sizeof head);
    buffer_add(&LAST(tape), data.bytes, data.size);
    buffer_add(&LAST(tape), tail, sizeof tail);
}

/* Starts a name block's bytes, up to the addresses. */
static Buffer file_heading(Arena *arena, const char *name, int type, bool has_gaps)
{
    Buffer heading = buffer_new(arena);
    buffer_printf(&heading, "%-*s%c", NAME_LENGTH, name, type);
    buffer_add_byte(&heading, type == TYPE_DATA ? FLAG_SET : FLAG_CLEAR);
    buffer_add_byte(&heading, has_gaps ? FLAG_SET : FLAG_CLEAR);
    return heading;
}

static void add_file(Tape *tape, const Buffer *heading, ByteSpan left)
{
    assert(heading->size == NAME_BLOCK_SIZE);
    bool has_gaps = (uint8_t)heading->bytes[GAP_FLAG_AT] == FLAG_SET;
    start_burst(heading->arena, tape);
    add_block(tape, NAME_BLOCK, bytes_of_buffer(heading));
    start_burst(heading->arena, tape);
    while (left.size) {
        size_t size = smaller_size(left.size, LONGEST_BLOCK);
        add_block(tape, DATA_BLOCK, (ByteSpan){left.bytes, size});
        left = (ByteSpan){left.bytes + size, left.size - size};
        if (has_gaps)
            start_burst(heading->arena, tape);
    }
    add_block(tape, END_BLOCK, (ByteSpan){0});
}

static void add_program(Tape *tape, const ImageWriter *writer)
{
    const Segment *first = writer->image.segments.items;
    bool has_gaps = writer->image.segments.count > 1;
    Buffer heading = file_heading(writer->out->arena, writer->name, TYPE_MACHINE_CODE, has_gaps);
    buffer_add_word(&heading, image_start(&writer->image));
    buffer_add_word(&heading, first->address);
    add_file(tape, &heading, has_gaps ? bin_file(writer) : (ByteSpan){first->bytes, first->size});
}

/* With gaps, it is as BASIC's OPEN "O" writes one. */
static void add_data(Arena *arena, Tape *tape, const char *name, ByteSpan data, bool has_gaps)
{
    Buffer heading = file_heading(arena, name, TYPE_DATA, has_gaps);
    while (heading.size < NAME_BLOCK_SIZE)
        buffer_add_byte(&heading, 0);
    add_file(tape, &heading, data);
}

bool tape_of(const ImageWriter *writer, Tape *tape)
{
    if (!writer_has_tape_names(writer))
        return false;
    size_t total = 0;
    EACH(i, &writer->files)
        total += writer->files.items[i].source->size;
    if (total > MOST_DATA)
        return report_error(writer->diagnostics, writer->where,
                            "the data files have %zu bytes, and a tape takes %d", total, MOST_DATA);
    add_program(tape, writer);
    Arena *arena = writer->out->arena;
    if (writer->image.sequel)
        add_data(arena, tape, writer->name, bytes_of_buffer(writer->image.sequel), false);
    EACH(i, &writer->files) {
        const DataFile *file = &writer->files.items[i];
        add_data(arena, tape, file->name, bytes_of_source(file->source), true);
    }
    return true;
}

bool write_cas(const ImageWriter *writer)
{
    Tape tape = {0};
    if (!tape_of(writer, &tape))
        return false;
    EACH(i, &tape)
        buffer_add(writer->out, tape.items[i].bytes, tape.items[i].size);
    return true;
}
