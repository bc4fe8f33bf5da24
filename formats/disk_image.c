/* The headers of JVC and VDK files, and where a sector lies behind them. */
#include "formats/disk_image.h"

#include <assert.h>
#include <string.h>

#include "support/number.h"

/* A JVC header is what the file has beyond a multiple of 256 bytes. It may stop after any field. */
enum { JVC_SECTORS, JVC_SIDES, JVC_SIZE_CODE, JVC_FIRST_SECTOR, JVC_HAS_ATTRIBUTES, JVC_FIELDS };
enum { JVC_UNIT = 256, SMALLEST_SECTOR = 128, LARGEST_SIZE_CODE = 3 };
static const uint8_t jvc_defaults[JVC_FIELDS] = {18, 1, 1, 1, 0};

/* A VDK header begins with "dk" and its own size, low byte first. */
enum { VDK_SIZE = 2, VDK_VERSIONS = 4, VDK_TRACKS = 8, VDK_SIDES = 9, SMALLEST_VDK_HEADER = 12 };

static void set_geometry(Disk *disk, const uint8_t fields[JVC_FIELDS])
{
    disk->sectors = fields[JVC_SECTORS];
    disk->sides = fields[JVC_SIDES];
    disk->sector_size = SMALLEST_SECTOR << fields[JVC_SIZE_CODE];
    disk->first_sector = fields[JVC_FIRST_SECTOR];
}

Disk disk_new(Arena *arena)
{
    Disk disk = {.arena = arena, .file = buffer_new(arena)};
    set_geometry(&disk, jvc_defaults);
    return disk;
}

Disk disk_new_vdk(Arena *arena, int tracks)
{
    enum { VERSION = 0x10 }; /* both the file's, and the oldest that can read it */
    Disk disk = disk_new(arena);
    uint8_t header[SMALLEST_VDK_HEADER] = {'d', 'k', [VDK_SIZE] = SMALLEST_VDK_HEADER};
    header[VDK_VERSIONS] = header[VDK_VERSIONS + 1] = VERSION;
    header[VDK_TRACKS] = (uint8_t)tracks;
    header[VDK_SIDES] = (uint8_t)disk.sides;
    buffer_add(&disk.file, header, sizeof header);
    disk.header_size = sizeof header;
    return disk;
}

/* 0 if the file has no such header. Without one, its first sector may begin with anything. */
static size_t vdk_header_size(const uint8_t *bytes, size_t size)
{
    if (size < SMALLEST_VDK_HEADER || memcmp(bytes, "dk", 2) != 0)
        return 0;
    size_t stated = bytes[VDK_SIZE] | bytes[VDK_SIZE + 1] << 8;
    if (stated < SMALLEST_VDK_HEADER || stated > size || (size - stated) % JVC_UNIT)
        return 0;
    return stated;
}

const char *disk_decode(Arena *arena, const uint8_t *bytes, size_t size, Disk *disk)
{
    uint8_t fields[JVC_FIELDS];
    memcpy(fields, jvc_defaults, sizeof fields);
    *disk = disk_new(arena);
    disk->header_size = vdk_header_size(bytes, size);
    if (disk->header_size) {
        fields[JVC_SIDES] = bytes[VDK_SIDES];
    } else {
        disk->header_size = size % JVC_UNIT;
        memcpy(fields, bytes, smaller_size(disk->header_size, JVC_FIELDS));
    }
    if (!fields[JVC_SECTORS] || fields[JVC_SIDES] < 1 || fields[JVC_SIDES] > 2 ||
        fields[JVC_SIZE_CODE] > LARGEST_SIZE_CODE || fields[JVC_HAS_ATTRIBUTES])
        return arena_printf(arena,
                            "not a disk image: its %zu bytes are neither whole sectors nor a JVC "
                            "header and whole sectors",
                            size);
    set_geometry(disk, fields);
    buffer_add(&disk->file, bytes, size);
    return NULL;
}

bool disk_is_protected(const Disk *disk)
{
    enum { VDK_FLAGS = 10, VDK_PROTECTED = 0x01 };
    const uint8_t *bytes = (const uint8_t *)disk->file.bytes;
    return vdk_header_size(bytes, disk->file.size) && bytes[VDK_FLAGS] & VDK_PROTECTED;
}

static size_t track_size(const Disk *disk)
{
    return (size_t)disk->sides * disk->sectors * disk->sector_size;
}

int disk_tracks(const Disk *disk)
{
    assert(disk->header_size <= disk->file.size);
    return (int)((disk->file.size - disk->header_size) / track_size(disk));
}

void disk_extend(Disk *disk, int tracks, uint8_t filling)
{
    while (disk->file.size < disk->header_size + tracks * track_size(disk))
        buffer_add_byte(&disk->file, filling);
}

uint8_t *disk_sector(const Disk *disk, int track, int side, int sector)
{
    int index = sector - disk->first_sector;
    if (track < 0 || side < 0 || side >= disk->sides || index < 0 || index >= disk->sectors)
        return NULL;
    size_t offset = disk->header_size + track * track_size(disk) +
                    (size_t)(side * disk->sectors + index) * disk->sector_size;
    if (offset + disk->sector_size > disk->file.size)
        return NULL;
    return (uint8_t *)disk->file.bytes + offset;
}
