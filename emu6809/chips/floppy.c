/* The drive's mechanics, and the layout of a track. */
#include "emu6809/chips/floppy.h"

#include <assert.h>

#include "support/number.h"

enum { SPIN_UP_TIME = 500000, INDEX_TIME = 4000, SMALLEST_SECTOR = 128 };
enum { GAP = 0x4E, SYNC = 0xA1, SYNC_BYTES = 3, MARK_BYTES = SYNC_BYTES + 1 };
enum { FIRST_GAP = 32, LAST_GAP = 24, ZEROS_BEFORE_ID = 8, ZEROS_BEFORE_DATA = 12 };

/* From the start of a sector's stretch of the track. */
enum { ID_AT = ZEROS_BEFORE_ID + MARK_BYTES, DATA_AT = ID_AT + ID_BYTES + ID_TO_DATA };

size_t floppy_size(const FloppyShape *shape)
{
    return (size_t)shape->tracks * shape->sides * shape->sectors * shape->sector_size;
}

/* The length of each sector's stretch. */
static int pitch(const FloppyShape *shape)
{
    return smaller(DATA_AT + shape->sector_size + CRC_BYTES + LAST_GAP,
                   (TRACK_BYTES - FIRST_GAP) / shape->sectors);
}

bool floppy_fits_a_turn(const FloppyShape *shape)
{
    return pitch(shape) > DATA_AT + shape->sector_size + CRC_BYTES;
}

long floppy_offset(const FloppyShape *shape, int track, int side, int sector)
{
    int index = sector - shape->first_sector;
    if (track >= shape->tracks || side >= shape->sides || index < 0 || index >= shape->sectors)
        return -1;
    return ((long)(track * shape->sides + side) * shape->sectors + index) * shape->sector_size;
}

/* A disk that has had no time to stop is sooner at speed. */
void floppy_set_motor(FloppyDrive *drive, bool is_on, uint64_t now)
{
    if (is_on == drive->has_motor_on)
        return;
    drive->has_motor_on = is_on;
    if (!is_on)
        drive->stopped_at = now;
    else if (drive->at_speed_at && drive->at_speed_at <= drive->stopped_at)
        drive->at_speed_at = now + lesser(now - drive->stopped_at, SPIN_UP_TIME);
    else
        drive->at_speed_at = now + SPIN_UP_TIME;
}

void floppy_step(FloppyDrive *drive, int direction)
{
    drive->head_track = (int)clamp(drive->head_track + direction, 0, MOST_TRACKS - 1);
}

bool floppy_turns(const FloppyCable *cable)
{
    return cable->drive && cable->drive->shape.tracks && cable->drive->has_motor_on;
}

bool floppy_is_at_index(const FloppyCable *cable, uint64_t now)
{
    return floppy_turns(cable) && now >= cable->drive->at_speed_at && now % TURN_TIME < INDEX_TIME;
}

static bool is_readable(const FloppyCable *cable)
{
    return floppy_turns(cable) && !cable->is_single_density &&
           cable->drive->head_track < cable->drive->shape.tracks &&
           cable->side < cable->drive->shape.sides;
}

static uint64_t first_position(const FloppyCable *cable, uint64_t now)
{
    assert(floppy_turns(cable));
    return (greater(now, cable->drive->at_speed_at) + BYTE_TIME - 1) / BYTE_TIME;
}

uint64_t floppy_next_index(const FloppyCable *cable, uint64_t now)
{
    return (first_position(cable, now) + TRACK_BYTES - 1) / TRACK_BYTES * TRACK_BYTES;
}

uint64_t floppy_next_mark(const FloppyCable *cable, uint64_t now)
{
    const FloppyShape *shape = &cable->drive->shape;
    uint64_t from = first_position(cable, now), index = floppy_next_index(cable, now);
    if (!is_readable(cable))
        return index;
    uint64_t id = from - from % TRACK_BYTES + FIRST_GAP + ID_AT;
    for (int place = 0; place < shape->sectors && id < index; place++, id += pitch(shape))
        if (id >= from + MARK_BYTES)
            return id;
    return index;
}

/* A sector whose place is taken gets the next one. */
static int sector_in_place(const FloppyDrive *drive, int wanted)
{
    int count = drive->shape.sectors, place = 0, lap_start = 0, index = 0;
    assert(wanted < count);
    for (; place != wanted; index++) {
        place = (place + drive->interleave) % count;
        if (place == lap_start)
            place = ++lap_start;
    }
    return drive->shape.first_sector + index;
}

static unsigned add_to_crc(unsigned crc, uint8_t byte)
{
    enum { POLYNOMIAL = 0x11021 };
    crc ^= byte << 8;
    for (int bit = 0; bit < 8; bit++)
        crc = crc << 1 ^ (crc >> 15) * POLYNOMIAL;
    return crc;
}

/* An ID or a sector's data, with what goes before and after. */
typedef struct {
    int zeros;
    uint8_t mark;
    const uint8_t *bytes;
    int size;
} TrackField;

static unsigned crc_of(const TrackField *field)
{
    unsigned crc = 0xFFFF;
    for (int count = 0; count < SYNC_BYTES; count++)
        crc = add_to_crc(crc, SYNC);
    crc = add_to_crc(crc, field->mark);
    for (int at = 0; at < field->size; at++)
        crc = add_to_crc(crc, field->bytes[at]);
    return crc;
}

/* `at` counts from the first of the field's own bytes. */
static uint8_t byte_of_field(const TrackField *field, int at)
{
    if (at < -MARK_BYTES - field->zeros || at >= field->size + CRC_BYTES)
        return GAP;
    if (at < -MARK_BYTES)
        return 0;
    if (at < 0)
        return at == -1 ? field->mark : SYNC;
    if (at < field->size)
        return field->bytes[at];
    return crc_of(field) >> 8 * (at == field->size);
}

uint8_t floppy_byte(const FloppyCable *cable, uint64_t position)
{
    if (!is_readable(cable))
        return 0;
    const FloppyDrive *drive = cable->drive;
    const FloppyShape *shape = &drive->shape;
    int at = (int)(position % TRACK_BYTES) - FIRST_GAP;
    if (at < 0 || at >= shape->sectors * pitch(shape))
        return GAP;
    int sector = sector_in_place(drive, at / pitch(shape));
    at %= pitch(shape);
    if (at < ID_AT + ID_BYTES) {
        uint8_t id[ID_FIELDS] = {drive->head_track, cable->side, sector, 0};
        while (SMALLEST_SECTOR << id[ID_SIZE_CODE] < shape->sector_size)
            id[ID_SIZE_CODE]++;
        return byte_of_field(&(TrackField){ZEROS_BEFORE_ID, MARK_ID, id, ID_FIELDS}, at - ID_AT);
    }
    const uint8_t *data =
        cable->contents + floppy_offset(shape, drive->head_track, cable->side, sector);
    return byte_of_field(&(TrackField){ZEROS_BEFORE_DATA, MARK_DATA, data, shape->sector_size},
                         at - DATA_AT);
}
