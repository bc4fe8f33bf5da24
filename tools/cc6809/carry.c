/* From a linked program to the bytes of the file that carries it: packs it, puts a loader before it
 * where one is needed, and adds its files. */
#include <string.h>

#include "formats/banks.h"
#include "formats/packed_image.h"
#include "support/file.h"
#include "tools/cc6809/driver.h"

/* One of those that mk/loaders.mk builds. */
static const Image *read_loader(Driver *driver, const char *name)
{
    const char *path = arena_printf(driver->arena, "%s/load/%s", driver->library_folder, name);
    const Source *file = file_read(driver->arena, driver->diagnostics, NOWHERE, path);
    return file ? image_read(driver->arena, driver->diagnostics, file) : NULL;
}

static bool is_in_upper_ram(const Executable *executable, const Image *image)
{
    return executable->memory->own_stack && image_overlaps(image, UPPER_RAM, ADDRESS_SPACE);
}

static bool overlaps_itself(const Image *image)
{
    Image before = *image;
    for (before.segments.count = 0; before.segments.count < image->segments.count;) {
        const Segment *segment = &image->segments.items[before.segments.count];
        if (image_overlaps(&before, segment->address, segment->address + segment->size))
            return true;
        before.segments.count++;
    }
    return false;
}

static bool pack(Driver *driver, const Executable *executable, Image *image)
{
    AddressRange scratch = image->machine->scratch;
    if (!range_size(scratch) || image_overlaps(image, 0, (unsigned)scratch.end))
        return report_error(driver->diagnostics, NOWHERE,
                            "--compress needs the program to load nothing below $%04X",
                            scratch.end);
    if (overlaps_itself(image))
        return report_error(driver->diagnostics, NOWHERE,
                            "--compress cannot pack a program that loads one address twice");
    const char *name = is_in_upper_ram(executable, image) ? "unpack_upper.bin" : "unpack.bin";
    const Image *unpacker = read_loader(driver, image->far.count ? "unpack_far.bin" : name);
    if (!unpacker)
        return false;
    size_t size = image_size(image);
    *image = image_packed(driver->arena, image, unpacker->segments.items, scratch.start);
    Buffer *map = wanted_report(driver, REPORT_MAP);
    if (map)
        buffer_printf(map, "\nCompressed: %zu bytes, packed from %zu\n", image_size(image), size);
    return true;
}

static bool copy_from_cartridge(Driver *driver, const Executable *executable, const Image *image,
                                Buffer *file)
{
    Arena *arena = driver->arena;
    const Image *boot = read_loader(driver, "cartridge.s19");
    if (!boot)
        return false;
    Banks *banks = executable->banks ? executable->banks : banks_new(arena);
    const char *problem = banks_add_program(arena, banks, boot->segments.items, image);
    if (problem)
        return report_error(driver->diagnostics, NOWHERE, "%s", problem);
    *file = banks_rom(arena, banks);
    if (!executable->banks && file->size > BANK_SIZE)
        report_note(driver->diagnostics, NOWHERE, "this needs a banked cartridge of %zuK",
                    file->size / 1024);
    return true;
}

static bool put_behind_loader(Driver *driver, Format format, Image *image)
{
    const char *medium = format == FORMAT_CAS || format == FORMAT_WAV ? "tape" : "disk";
    const Image *loader = read_loader(
        driver, arena_printf(driver->arena, "%s_%s.bin", image->machine->runtime, medium));
    if (!loader)
        return false;
    unsigned end = mark_word(image_mark(loader), MARK_VARIABLES_END);
    if (image_overlaps(image, loader->entry, end))
        return report_error(driver->diagnostics, NOWHERE,
                            "the program overlaps its loader, at $%04X-$%04X", loader->entry,
                            end - 1);
    *image = image_as_sequel(driver->arena, image, loader, driver->options.link.name);
    return true;
}

static bool add_overlay_file(Driver *driver, const Buffer *contents, Image *image)
{
    Source *source = NEW(driver->arena, Source);
    *source =
        (Source){arena_printf(driver->arena, "%s." OVERLAY_EXTENSION, driver->options.link.name),
                 contents->bytes, contents->size};
    return add_data_file(driver->arena, driver->diagnostics, &image->files, source);
}

/* A disk that is there already keeps its other files. */
static bool encode_image(Driver *driver, Format format, const Image *image, Buffer *file)
{
    const Options *options = &driver->options;
    const char *path = format == options->link.format ? options->output : options->link.name;
    if (format != options->link.format || !format_is_container(format) || !file_has_contents(path))
        return image_encode(driver->diagnostics, format, image, path, file);
    const Source *container = file_read(driver->arena, driver->diagnostics, NOWHERE, path);
    return container && image_encode_into(driver->diagnostics, format, image, container, file);
}

static bool encode_as(Driver *driver, const Executable *executable, Format format, Buffer *file)
{
    const MemoryMap *memory = executable->memory;
    Image image = executable_image(driver->arena, executable);
    image.machine = driver->options.link.target.machine;
    if (format_holds_files(format))
        image.files = driver->data_files;
    if (executable->overlay_file.size &&
        !add_overlay_file(driver, &executable->overlay_file, &image))
        return false;
    if (driver->options.compresses && !pack(driver, executable, &image))
        return false;
    if (memory->is_for_cartridge && map_main_region(memory)->contents & HOLDS_CODE)
        return copy_from_cartridge(driver, executable, &image, file);
    if (is_in_upper_ram(executable, &image) && format_is_loaded_by_basic(format) &&
        !put_behind_loader(driver, format, &image))
        return false;
    return encode_image(driver, format, &image, file);
}

/* Adds nothing unless the program has files or overlays to read. */
static bool encode_needed_disk(Driver *driver, const Executable *executable, Buffer *disk)
{
    Format format = disk_format_of(driver->options.link.target.machine);
    if (format == FORMAT_UNKNOWN || (!driver->data_files.count && !executable->overlay_file.size))
        return true;
    return encode_as(driver, executable, format, disk);
}

/* So that the emulator can run it with its symbols, ELF holds the disk that a program needs. */
static bool encode_elf(Driver *driver, Executable *executable, const Buffer *disk, Buffer *file)
{
    if (disk->size) {
        ObjectSection *section =
            object_add_section(driver->arena, &executable->contents, DISK_SECTION, SECTION_DEBUG);
        section->bytes = (uint8_t *)disk->bytes;
        section->size = (int)disk->size;
    }
    return executable_encode(driver->diagnostics, executable, file);
}

static Bundle bundle_of(Driver *driver, const Executable *executable, const Buffer *disk)
{
    const LinkOptions *link = &driver->options.link;
    Bundle bundle = {executable_image(driver->arena, executable), link->memory->kilobytes,
                     link->target.processor->is_6309, (Source){"", disk->bytes, disk->size}};
    bundle.image.machine = link->target.machine;
    bundle.image.fills_upper_ram = is_in_upper_ram(executable, &bundle.image);
    return bundle;
}

bool encode_program(Driver *driver, Executable *executable, Buffer *file)
{
    Format format = driver->options.link.format;
    if (format != FORMAT_UNKNOWN)
        return encode_as(driver, executable, format, file);
    Buffer disk = buffer_new(driver->arena);
    if (!encode_needed_disk(driver, executable, &disk))
        return false;
    if (!driver->options.makes_page)
        return encode_elf(driver, executable, &disk, file);
    Bundle bundle = bundle_of(driver, executable, &disk);
    return encode_page(driver, &bundle, file);
}
