/* Images, and the memory that readers load them into. */
#include <assert.h>
#include <inttypes.h>

#include "formats/codecs.h"
#include "support/number.h"

bool image_can_hold(uint64_t address, uint64_t size)
{
    return address + size <= (address < FAR_MEMORY ? ADDRESS_SPACE : FAR_MEMORY + FAR_SIZE);
}

void image_add(Arena *arena, Image *image, unsigned address, const void *bytes, size_t size)
{
    assert(image_can_hold(address, size));
    if (!size)
        return;
    Segment segment = {address, (unsigned)size, arena_copy(arena, bytes, size)};
    if (address >= FAR_MEMORY)
        PUSH(arena, &image->far, segment);
    else
        PUSH(arena, &image->segments, segment);
}

SegmentVector segments_joined(Arena *arena, const SegmentVector *segments)
{
    SegmentVector joined = {0};
    const Segment *items = segments->items;
    for (int i = 0; i < segments->count;) {
        unsigned start = items[i].address;
        Buffer run = buffer_new(arena);
        for (; i < segments->count && items[i].address == start + run.size; i++)
            buffer_add(&run, items[i].bytes, items[i].size);
        PUSH(arena, &joined, (Segment){start, (unsigned)run.size, (uint8_t *)run.bytes});
    }
    return joined;
}

Image image_joined(Arena *arena, const Image *image)
{
    Image joined = *image;
    joined.segments = segments_joined(arena, &image->segments);
    return joined;
}

size_t image_size(const Image *image)
{
    size_t size = 0;
    EACH(i, &image->segments)
        size += image->segments.items[i].size;
    EACH(i, &image->far)
        size += image->far.items[i].size;
    return size;
}

unsigned image_start(const Image *image)
{
    assert(image->segments.count > 0);
    return image->has_entry ? image->entry : image->segments.items[0].address;
}

AddressRange image_range(const Image *image)
{
    AddressRange loaded = {ADDRESS_SPACE, 0};
    EACH(i, &image->segments) {
        const Segment *segment = &image->segments.items[i];
        loaded.start = smaller(loaded.start, (int)segment->address);
        loaded.end = larger(loaded.end, (int)(segment->address + segment->size));
    }
    return loaded;
}

bool image_overlaps(const Image *image, unsigned start, unsigned end)
{
    EACH(i, &image->segments) {
        const Segment *segment = &image->segments.items[i];
        if (segment->address < end && segment->address + segment->size > start)
            return true;
    }
    return false;
}

bool reader_load(ImageReader *reader, int line, uint64_t address, ByteSpan data)
{
    if (address + data.size > ADDRESS_SPACE)
        return report_error(reader->diagnostics, (Location){reader->file, line, .column = 0},
                            "data at $%04" PRIX64 " reaches past $FFFF, the 6809's last address",
                            address);
    for (size_t i = 0; i < data.size; i++)
        reader_store(reader, (unsigned)(address + i), data.bytes[i]);
    return true;
}

bool reader_set_entry(ImageReader *reader, int line, uint64_t address)
{
    if (address >= ADDRESS_SPACE)
        return report_error(reader->diagnostics, (Location){reader->file, line, .column = 0},
                            "the entry $%" PRIX64 " is past $FFFF, the 6809's last address",
                            address);
    reader->entry = (unsigned)address;
    reader->has_entry = address || reader->is_loaded[0]; /* tools write 0 for "none" */
    return true;
}

bool reader_fail(ImageReader *reader, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(reader->diagnostics, SEVERITY_ERROR, (Location){.source = reader->file}, format,
           arguments);
    va_end(arguments);
    return false;
}

static void add_runs(Arena *arena, Image *image, AddressRange range, const uint8_t *memory,
                     const bool *is_loaded)
{
    for (int start = 0, end; start < range_size(range); start = end + 1) {
        for (end = start; end < range_size(range) && is_loaded[end];)
            end++;
        image_add(arena, image, range.start + start, memory + start, end - start);
    }
}

Image *reader_image(const ImageReader *reader)
{
    Image *image = NEW(reader->arena, Image);
    *image = (Image){.entry = reader->entry,
                     .has_entry = reader->has_entry,
                     .rest_of_tape = reader->rest_of_tape};
    add_runs(reader->arena, image, (AddressRange){0, ADDRESS_SPACE}, reader->memory,
             reader->is_loaded);
    for (size_t start = 0; start < reader->banks.size; start += BANK_SIZE) {
        size_t size = smaller_size(reader->banks.size - start, CARTRIDGE_END - CARTRIDGE_START);
        PUSH(reader->arena, &image->banks,
             (Segment){CARTRIDGE_START, (unsigned)size,
                       arena_copy(reader->arena, reader->banks.bytes + start, size)});
    }
    if (reader->far)
        add_runs(reader->arena, image, (AddressRange){FAR_MEMORY, FAR_MEMORY + FAR_SIZE},
                 reader->far->memory, reader->far->is_loaded);
    return image;
}

ByteSpan bytes_of_source(const Source *source)
{
    return (ByteSpan){(const uint8_t *)source->text, source->size};
}

ByteSpan bytes_of_buffer(const Buffer *buffer)
{
    return (ByteSpan){(const uint8_t *)buffer->bytes, buffer->size};
}

unsigned byte_sum(ByteSpan data)
{
    unsigned sum = 0;
    for (size_t i = 0; i < data.size; i++)
        sum += data.bytes[i];
    return sum & 0xFF;
}
