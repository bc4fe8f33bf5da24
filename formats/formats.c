/* The table of formats, and what is the same for all of them. */
#include <assert.h>
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "formats/codecs.h"
#include "support/file.h"

static const struct {
    const char *extensions[2];
    bool (*read)(ImageReader *reader, ByteSpan file);
    bool (*write)(const ImageWriter *writer);
    bool is_loaded_by_basic, is_container, holds_files;
} formats[] = {
    [FORMAT_SREC] = {{".s19", ".srec"}, read_srec, write_srec, .is_loaded_by_basic = false},
    [FORMAT_HEX] = {{".hex"}, read_hex, write_hex, .is_loaded_by_basic = false},
    [FORMAT_BIN] = {{".bin"}, read_bin, write_bin, .is_loaded_by_basic = true},
    [FORMAT_CAS] = {{".cas"}, read_cas, write_cas, .is_loaded_by_basic = true, .holds_files = true},
    [FORMAT_WAV] = {{".wav"}, read_wav, write_wav, .is_loaded_by_basic = true, .holds_files = true},
    [FORMAT_DSK] = {{".dsk"},
                    read_dsk,
                    write_dsk,
                    .is_loaded_by_basic = true,
                    .is_container = true,
                    .holds_files = true},
    [FORMAT_DRAGON_BIN] = {{".bin"}, read_dragon_bin, write_dragon_bin, .is_loaded_by_basic = true},
    [FORMAT_VDK] = {{".vdk"},
                    read_vdk,
                    write_vdk,
                    .is_loaded_by_basic = true,
                    .is_container = true,
                    .holds_files = true},
    [FORMAT_CARTRIDGE] = {{".ccc"}, read_cartridge, write_cartridge, .is_loaded_by_basic = false},
    [FORMAT_RAW] = {.write = write_raw},
};

static Format first_with_extension(const char *extension, FormatSet among)
{
    for (int format = 0; format < COUNT_OF(formats); format++)
        for (int i = 0; i < COUNT_OF(formats->extensions) && formats[format].extensions[i]; i++)
            if (among & FORMAT_BIT(format) &&
                strcasecmp(extension, formats[format].extensions[i]) == 0)
                return (Format)format;
    return FORMAT_UNKNOWN;
}

Format format_of_path(const char *path)
{
    return first_with_extension(path_extension(path), EVERY_FORMAT);
}

Format format_for_machine(const char *path, const Machine *machine)
{
    Format own = first_with_extension(path_extension(path), machine->formats);
    return own == FORMAT_UNKNOWN ? format_of_path(path) : own;
}

const char *format_extensions(Arena *arena)
{
    Buffer list = buffer_new(arena);
    for (int format = 0; format < COUNT_OF(formats); format++)
        for (int i = 0; i < COUNT_OF(formats->extensions) && formats[format].extensions[i]; i++)
            if (first_with_extension(formats[format].extensions[i], EVERY_FORMAT) == (Format)format)
                buffer_add_item(&list, ", ", "%s", formats[format].extensions[i]);
    return list.bytes;
}

const char *basic_name(Arena *arena, const char *path)
{
    Buffer name = buffer_new(arena);
    const char *extension = path_extension(path);
    for (const char *c = path_name(path); *c && c != extension && name.size < NAME_LENGTH; c++)
        if (isalnum((unsigned char)*c))
            buffer_add_byte(&name, toupper((unsigned char)*c));
    return name.size ? name.bytes : "PROGRAM";
}

Image *image_decode(Arena *arena, Diagnostics *diagnostics, Format format, const Source *file)
{
    assert(formats[format].read);
    ImageReader *reader = NEW(arena, ImageReader);
    reader->arena = arena;
    reader->diagnostics = diagnostics;
    reader->file = file;
    if (file->size == 0) {
        reader_fail(reader, "the file is empty");
        return NULL;
    }
    if (!formats[format].read(reader, bytes_of_source(file)))
        return NULL;
    Image *image = reader_image(reader);
    if (image->segments.count == 0) {
        reader_fail(reader, "the file holds no data to load");
        return NULL;
    }
    image->machine = first_machine_with(format);
    if (image->far.count)
        image->machine = first_machine_on(BOARD_COCO3);
    return image;
}

static bool encode(Diagnostics *diagnostics, Format format, const Image *image, const Source *file,
                   Buffer *out)
{
    assert(format != FORMAT_UNKNOWN && (!image->files.count || format_holds_files(format)));
    Location where = {.source = file};
    if (image->segments.count == 0)
        return report_error(diagnostics, where, "the program has no bytes to load");
    bool is_for_coco3 = image->machine && image->machine->board == BOARD_COCO3;
    if (formats[format].is_loaded_by_basic && !is_for_coco3 &&
        image_overlaps(image, UPPER_RAM, ADDRESS_SPACE))
        report_warning(diagnostics, where, "BASIC cannot load the part from $%04X up", UPPER_RAM);
    if (image->far.count && format == FORMAT_RAW)
        return report_error(diagnostics, where, "bare bytes cannot reach a CoCo 3's other blocks");
    Image near = image_through_mmu(out->arena, image);
    return formats[format].write(&(ImageWriter){diagnostics, where, image_joined(out->arena, &near),
                                                basic_name(out->arena, file->name), out,
                                                bytes_of_source(file), image->files});
}

bool image_encode(Diagnostics *diagnostics, Format format, const Image *image, const char *path,
                  Buffer *out)
{
    return encode(diagnostics, format, image, &(Source){.name = path}, out);
}

bool format_is_container(Format format)
{
    return formats[format].is_container;
}

bool format_is_loaded_by_basic(Format format)
{
    return formats[format].is_loaded_by_basic;
}

Format disk_format_of(const Machine *machine)
{
    for (int format = 0; format < COUNT_OF(formats); format++)
        if (formats[format].is_container && machine->formats & FORMAT_BIT(format))
            return (Format)format;
    return FORMAT_UNKNOWN;
}

bool format_holds_files(Format format)
{
    return format != FORMAT_UNKNOWN && formats[format].holds_files;
}

bool image_encode_into(Diagnostics *diagnostics, Format format, const Image *image,
                       const Source *container, Buffer *out)
{
    assert(format_is_container(format));
    return encode(diagnostics, format, image, container, out);
}

/* DragonDOS's files go by Disk BASIC's extensions too. The two text formats go by many, such as
 * .h69, .ihx, .mot and .s28. */
static Format format_of_file(Arena *arena, const Source *file)
{
    const char *start = file->text + strspn(file->text, " \t\r\n\xEF\xBB\xBF");
    ByteSpan bytes = bytes_of_source(file);
    Format named = format_of_path(file->name);
    if (named == FORMAT_BIN && has_dragon_head(bytes))
        return FORMAT_DRAGON_BIN;
    if (named == FORMAT_DSK && is_dragon_disk(arena, bytes))
        return FORMAT_VDK;
    if (named != FORMAT_UNKNOWN)
        return named;
    if (toupper((unsigned char)start[0]) == 'S' && isdigit((unsigned char)start[1]))
        return FORMAT_SREC;
    if (start[0] == ':')
        return FORMAT_HEX;
    if (strcasecmp(path_extension(file->name), ".rom") == 0)
        return FORMAT_CARTRIDGE;
    return FORMAT_UNKNOWN;
}

Image *image_read(Arena *arena, Diagnostics *diagnostics, const Source *file)
{
    Format format = format_of_file(arena, file);
    if (format != FORMAT_UNKNOWN)
        return image_decode(arena, diagnostics, format, file);
    report_error(diagnostics, (Location){.source = file},
                 "cannot tell the format; the name must end in one of %s",
                 format_extensions(arena));
    return NULL;
}
