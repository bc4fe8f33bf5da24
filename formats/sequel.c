/* A program that BASIC cannot load is stored as a loader, which it can, and a sequel, which that
 * reads. runtime/load/sequel.h is the loader.
 *
 * A sequel is CC 68 09, a word that tells it from other programs', and then a file of LOADM. On a
 * tape it is the next file. In a file of a disk it starts the first sector after the loader. */
#include <assert.h>
#include <string.h>

#include "formats/codecs.h"
#include "support/number.h"

enum { SECTOR = 256, SIGNATURE_SIZE = 5 };
enum { NAME_AT = MARK_SIZE + 2, SIGNATURE_AT = NAME_AT + NAME_LENGTH + EXTENSION_LENGTH };

static const uint8_t opening[] = {0xCC, 0x68, 0x09};

static unsigned hash_of(ByteSpan data)
{
    unsigned hash = 0;
    for (size_t i = 0; i < data.size; i++)
        hash = hash * 31 + data.bytes[i];
    return hash;
}

Image image_as_sequel(Arena *arena, const Image *image, const Image *loader, const char *name)
{
    assert(loader->segments.count == 1 && !image->far.count);
    Buffer *sequel = NEW(arena, Buffer);
    *sequel = buffer_new(arena);
    ByteSpan file = bin_file(&(ImageWriter){.image = image_joined(arena, image), .out = sequel});
    buffer_add(sequel, opening, sizeof opening);
    buffer_add_word(sequel, hash_of(file));
    buffer_add(sequel, file.bytes, file.size);

    Segment code = loader->segments.items[0];
    uint8_t *bytes = arena_copy(arena, code.bytes, code.size);
    pad_name(bytes + NAME_AT, NAME_LENGTH, name, ' ');
    pad_name(bytes + NAME_AT + NAME_LENGTH, EXTENSION_LENGTH, "BIN", ' ');
    memcpy(bytes + SIGNATURE_AT, sequel->bytes, SIGNATURE_SIZE);
    Image first = {.entry = loader->entry,
                   .has_entry = true,
                   .machine = image->machine,
                   .files = image->files,
                   .sequel = sequel};
    image_add(arena, &first, code.address, bytes, code.size);
    return first;
}

void append_sequel(Buffer *file, const Image *image)
{
    if (!image->sequel)
        return;
    while (file->size % SECTOR)
        buffer_add_byte(file, 0);
    buffer_add(file, image->sequel->bytes, image->sequel->size);
}

bool reader_has_loader(const ImageReader *reader)
{
    return reader->entry == AFTER_DISK_BUFFERS &&
           memcmp(reader->memory + reader->entry + SIGNATURE_AT, opening, sizeof opening) == 0;
}

bool read_sequel(ImageReader *reader, ByteSpan sequel)
{
    if (sequel.size < SIGNATURE_SIZE ||
        memcmp(sequel.bytes, reader->memory + reader->entry + SIGNATURE_AT, SIGNATURE_SIZE) != 0)
        return reader_fail(reader, "the program is cut short: only its loader is there");
    memset(reader->memory, 0, sizeof reader->memory);
    memset(reader->is_loaded, false, sizeof reader->is_loaded);
    return read_bin_segments(
        reader, (ByteSpan){sequel.bytes + SIGNATURE_SIZE, sequel.size - SIGNATURE_SIZE},
        &(size_t){0});
}

bool read_appended_sequel(ImageReader *reader, ByteSpan file, size_t loader_end)
{
    size_t start = smaller_size((size_t)rounded_up((int)loader_end, SECTOR), file.size);
    return !reader_has_loader(reader) ||
           read_sequel(reader, (ByteSpan){file.bytes + start, file.size - start});
}
