/* The controller's commands, each a chain of phases that wait for the disk or for a time. */
#include "emu6809/chips/fdc.h"

#include <assert.h>
#include <string.h>

enum {
    RESTORE = 0x00,
    SEEK = 0x10,
    STEP = 0x20,
    STEP_IN = 0x40,
    STEP_OUT = 0x60,
    READ_SECTOR = 0x80,
    WRITE_SECTOR = 0xA0,
    READ_ID = 0xC0,
    ABORT = 0xD0,
    READ_TRACK = 0xE0,
    WRITE_TRACK = 0xF0,
};

enum { STEP_RATE = 0x03, VERIFIES = 0x04, LOADS_HEAD = 0x08, COUNTS_TRACK = 0x10 };
enum { SIDE_FLAG = 0x02, SETTLES = 0x04, SIDE_OR_SIZE = 0x08, MULTIPLE = 0x10 };
enum { AT_INDEX = 0x04, AT_ONCE = 0x08 };

enum { BUSY = 0x01, INDEX = 0x02, TRACK_0 = 0x04, HEAD_LOADED = 0x20, PROTECTED = 0x40 };
enum { REQUEST = 0x02, LOST_DATA = 0x04, NOT_FOUND = 0x10, WRITE_FAULT = 0x20 };

enum { START_TIME = 16, SETTLE_TIME = 30000, MOST_STEPS = 255, MOST_TURNS = 5 };

/* In bytes: from an ID's end to the request for the first byte, and how long that may take. */
enum { ID_TO_REQUEST = 2, SECTOR_GRACE = 8, TRACK_GRACE = 3 };

/* What a program gives in a track for a mark's lead-in, for a CRC, and for the mark of deleted
 * data. */
enum { CODE_SYNC = 0xF5, CODE_CRC = 0xF7, MARK_DELETED = 0xF8 };

void fdc_init(Fdc *fdc, bool is_2797)
{
    *fdc = (Fdc){.is_2797 = is_2797, .shows_head = true, .due = FDC_NEVER, .direction = -1};
    fdc->registers[FDC_SECTOR] = 1;
}

static bool has_flag(const Fdc *fdc, unsigned flag)
{
    return fdc->registers[FDC_COMMAND] & flag;
}

static int command(const Fdc *fdc)
{
    int code = fdc->registers[FDC_COMMAND] & 0xF0;
    return code >= STEP && code < READ_ID ? code & 0xE0 : code;
}

static bool is_at_track_0(const FloppyCable *cable)
{
    return cable->drive && cable->drive->head_track == 0;
}

static bool is_protected(const FloppyCable *cable)
{
    return cable->drive && cable->drive->shape.is_protected;
}

uint8_t fdc_peek(const Fdc *fdc, const FloppyCable *cable, FdcRegister which, uint64_t now)
{
    if (which != FDC_COMMAND)
        return fdc->registers[which];
    unsigned status = fdc->errors | (fdc->phase != FDC_IDLE) * BUSY;
    if (!fdc->shows_head)
        return status | fdc->has_drq * REQUEST;
    return status | floppy_is_at_index(cable, now) * INDEX | is_at_track_0(cable) * TRACK_0 |
           (fdc->is_2797 && fdc->has_head_loaded) * HEAD_LOADED | is_protected(cable) * PROTECTED;
}

void fdc_after_read(Fdc *fdc, FdcRegister which)
{
    if (which == FDC_DATA)
        fdc->has_drq = false;
    else if (which == FDC_COMMAND && !(command(fdc) == ABORT && has_flag(fdc, AT_ONCE)))
        fdc->has_intrq = false;
}

static void abort_command(Fdc *fdc, uint64_t now)
{
    if (fdc->phase == FDC_IDLE) {
        fdc->shows_head = true;
        fdc->errors = 0;
    }
    fdc->phase = FDC_IDLE;
    fdc->has_intrq = has_flag(fdc, AT_ONCE);
    fdc->position = 0;
    fdc->due = has_flag(fdc, AT_INDEX) ? now + START_TIME : FDC_NEVER;
}

void fdc_write(Fdc *fdc, FdcRegister which, uint8_t value, uint64_t now)
{
    if (which == FDC_COMMAND && fdc->phase != FDC_IDLE && (value & 0xF0) != ABORT)
        return;
    fdc->registers[which] = value;
    if (which == FDC_DATA || which == FDC_COMMAND)
        fdc->has_drq = false;
    if (which != FDC_COMMAND)
        return;
    if (command(fdc) == ABORT) {
        abort_command(fdc, now);
        return;
    }
    fdc->phase = FDC_STARTING;
    fdc->due = now + START_TIME;
    fdc->has_intrq = false;
    fdc->errors = 0;
    fdc->shows_head = command(fdc) < READ_SECTOR;
    if (!fdc->shows_head)
        fdc->side_output = has_flag(fdc, SIDE_FLAG);
}

static void wait(Fdc *fdc, FdcPhase phase, int time)
{
    fdc->phase = phase;
    fdc->due += time;
}

static void end(Fdc *fdc, unsigned errors)
{
    fdc->errors |= errors;
    fdc->phase = FDC_IDLE;
    fdc->due = FDC_NEVER;
    fdc->has_intrq = true;
}

/* With no disk turning it waits for ever, as the chip does. */
static void await_disk(Fdc *fdc, const FloppyCable *cable, FdcPhase phase, uint64_t from)
{
    fdc->phase = phase;
    fdc->due = FDC_NEVER;
    if (!floppy_turns(cable))
        return;
    fdc->position =
        phase == FDC_SEARCHING ? floppy_next_mark(cable, from) : floppy_next_index(cable, from);
    fdc->due = fdc->position * BYTE_TIME;
}

void fdc_change_cable(Fdc *fdc, const FloppyCable *cable, uint64_t now)
{
    bool counts_pulses = command(fdc) == ABORT && has_flag(fdc, AT_INDEX);
    if (fdc->phase == FDC_SEARCHING || fdc->phase == FDC_AWAITING_INDEX || counts_pulses)
        await_disk(fdc, cable, fdc->phase, now + 1);
}

static void begin_search(Fdc *fdc, const FloppyCable *cable)
{
    fdc->turns = 0;
    await_disk(fdc, cable, FDC_SEARCHING, fdc->due + 1);
}

/* Returns whether the head is to move again, and then sets the direction. */
static bool plan_step(Fdc *fdc, const FloppyCable *cable)
{
    uint8_t *track = &fdc->registers[FDC_TRACK], wanted = fdc->registers[FDC_DATA];
    if (command(fdc) == RESTORE) {
        fdc->direction = -1;
        *track = is_at_track_0(cable) ? 0 : MOST_STEPS - fdc->steps;
        return *track != 0;
    }
    if (command(fdc) == SEEK ? *track == wanted : fdc->steps > 0)
        return false;
    if (command(fdc) == SEEK)
        fdc->direction = wanted > *track ? 1 : -1;
    else if (command(fdc) != STEP)
        fdc->direction = command(fdc) == STEP_IN ? 1 : -1;
    if (has_flag(fdc, COUNTS_TRACK)) /* which a seek always has */
        *track += fdc->direction;
    return true;
}

static void step(Fdc *fdc, const FloppyCable *cable)
{
    static const int step_times[] = {6000, 12000, 20000, 30000};
    if (plan_step(fdc, cable)) {
        fdc->steps++;
        if (cable->drive)
            floppy_step(cable->drive, fdc->direction);
        wait(fdc, FDC_STEPPING, step_times[fdc->registers[FDC_COMMAND] & STEP_RATE]);
    } else if (command(fdc) == RESTORE && !is_at_track_0(cable)) {
        end(fdc, NOT_FOUND);
    } else if (has_flag(fdc, VERIFIES)) {
        fdc->has_head_loaded = true;
        wait(fdc, FDC_SETTLING, SETTLE_TIME);
    } else {
        end(fdc, 0);
    }
}

static void start(Fdc *fdc, const FloppyCable *cable)
{
    fdc->steps = 0;
    fdc->has_head_loaded = !fdc->shows_head || has_flag(fdc, LOADS_HEAD);
    if (fdc->shows_head)
        step(fdc, cable);
    else
        wait(fdc, FDC_SETTLING, has_flag(fdc, SETTLES) * SETTLE_TIME);
}

static void settle(Fdc *fdc, const FloppyCable *cable)
{
    bool writes = command(fdc) == WRITE_SECTOR || command(fdc) == WRITE_TRACK;
    if (writes && is_protected(cable))
        end(fdc, PROTECTED);
    else if (command(fdc) == WRITE_TRACK)
        wait(fdc, FDC_ASKING, 0);
    else if (command(fdc) == READ_TRACK)
        await_disk(fdc, cable, FDC_AWAITING_INDEX, fdc->due);
    else
        begin_search(fdc, cable);
}

/* A byte is handed over once it has passed the head. */
static void begin_reading(Fdc *fdc, int skipped, int size)
{
    fdc->position += skipped;
    fdc->count = 0;
    fdc->size = size;
    wait(fdc, FDC_READING, (skipped + 1) * BYTE_TIME);
}

static bool is_wanted(const Fdc *fdc)
{
    if (fdc->id[ID_TRACK] != fdc->registers[FDC_TRACK])
        return false;
    bool compares_side = !fdc->is_2797 && has_flag(fdc, SIDE_FLAG);
    return fdc->shows_head || (fdc->id[ID_SECTOR] == fdc->registers[FDC_SECTOR] &&
                               (!compares_side || fdc->id[ID_SIDE] == has_flag(fdc, SIDE_OR_SIZE)));
}

static int size_of_code(int code)
{
    return LARGEST_SECTOR >> (3 - code % 4);
}

static int sector_size(const Fdc *fdc)
{
    return size_of_code(fdc->id[ID_SIZE_CODE] + (fdc->is_2797 && !has_flag(fdc, SIDE_OR_SIZE)));
}

static void search(Fdc *fdc, const FloppyCable *cable)
{
    bool is_index = fdc->position % TRACK_BYTES == 0;
    for (int field = 0; field < ID_FIELDS; field++)
        fdc->id[field] = floppy_byte(cable, fdc->position + field);
    if (is_index && ++fdc->turns == MOST_TURNS)
        end(fdc, NOT_FOUND);
    else if (!is_index && command(fdc) == READ_ID)
        begin_reading(fdc, 0, ID_BYTES);
    else if (is_index || !is_wanted(fdc))
        await_disk(fdc, cable, FDC_SEARCHING, fdc->due + 1);
    else if (command(fdc) == READ_SECTOR)
        begin_reading(fdc, ID_BYTES + ID_TO_DATA, sector_size(fdc));
    else if (command(fdc) == WRITE_SECTOR)
        wait(fdc, FDC_ASKING, (ID_BYTES + ID_TO_REQUEST) * BYTE_TIME);
    else
        wait(fdc, FDC_FINISHING, ID_BYTES * BYTE_TIME);
}

/* Asks for the data register to be emptied or filled. Returns whether the last request was met. */
static bool request(Fdc *fdc)
{
    bool was_met = !fdc->has_drq;
    fdc->errors |= !was_met * LOST_DATA;
    fdc->has_drq = true;
    return was_met;
}

static void read_byte(Fdc *fdc, const FloppyCable *cable)
{
    request(fdc);
    fdc->registers[FDC_DATA] = floppy_byte(cable, fdc->position++);
    if (++fdc->count < fdc->size)
        wait(fdc, FDC_READING, BYTE_TIME);
    else
        wait(fdc, FDC_FINISHING, (command(fdc) == READ_SECTOR ? CRC_BYTES : 1) * BYTE_TIME);
}

static void ask(Fdc *fdc)
{
    request(fdc);
    wait(fdc, FDC_CHECKING, (command(fdc) == WRITE_TRACK ? TRACK_GRACE : SECTOR_GRACE) * BYTE_TIME);
}

static void check(Fdc *fdc, const FloppyCable *cable)
{
    fdc->count = 0;
    fdc->size = sector_size(fdc);
    if (fdc->has_drq) {
        fdc->has_drq = false;
        end(fdc, LOST_DATA);
    } else if (command(fdc) == WRITE_TRACK) {
        await_disk(fdc, cable, FDC_AWAITING_INDEX, fdc->due);
    } else {
        wait(fdc, FDC_WRITING, (ID_TO_DATA - ID_TO_REQUEST - SECTOR_GRACE) * BYTE_TIME);
    }
}

/* A byte that has not come in time is written as 0. */
static uint8_t take_byte(Fdc *fdc)
{
    return request(fdc) * fdc->registers[FDC_DATA];
}

static void write_byte(Fdc *fdc)
{
    fdc->buffer[fdc->count++] = take_byte(fdc);
    if (fdc->count < fdc->size) {
        wait(fdc, FDC_WRITING, BYTE_TIME);
        return;
    }
    fdc->has_drq = false;
    wait(fdc, FDC_FINISHING, (1 + CRC_BYTES + 1) * BYTE_TIME);
}

/* A sector that the disk's shape has no room for is a fault. */
static FdcNews offer_sector(Fdc *fdc, const FloppyCable *cable)
{
    const FloppyDrive *drive = cable->drive;
    if (floppy_turns(cable) && !cable->is_single_density && !is_protected(cable) &&
        fdc->id[ID_TRACK] == drive->head_track && fdc->size == drive->shape.sector_size &&
        floppy_offset(&drive->shape, drive->head_track, cable->side, fdc->id[ID_SECTOR]) >= 0)
        return FDC_HAS_WRITTEN;
    fdc->errors |= WRITE_FAULT;
    return FDC_NO_NEWS;
}

static void pass_index(Fdc *fdc)
{
    fdc->mark = fdc->last_byte = 0;
    if (command(fdc) == READ_TRACK)
        begin_reading(fdc, 0, TRACK_BYTES);
    else
        wait(fdc, FDC_FORMATTING, 0);
}

/* Picks the IDs and the sectors out of a track. Returns whether a sector is complete. */
static bool follow_track(Fdc *fdc, uint8_t byte)
{
    if (!fdc->mark) {
        bool is_data = byte == MARK_DATA || byte == MARK_DELETED;
        if (fdc->last_byte == CODE_SYNC && (byte == MARK_ID || is_data))
            fdc->mark = byte;
        fdc->count = 0;
        fdc->size = is_data ? size_of_code(fdc->id[ID_SIZE_CODE]) : ID_FIELDS;
        return false;
    }
    bool is_id = fdc->mark == MARK_ID;
    fdc->buffer[fdc->count++] = byte;
    if (fdc->count < fdc->size)
        return false;
    if (is_id)
        memcpy(fdc->id, fdc->buffer, ID_FIELDS);
    fdc->mark = 0;
    return !is_id;
}

static FdcNews format_byte(Fdc *fdc, const FloppyCable *cable)
{
    if (fdc->due >= (fdc->position + TRACK_BYTES) * BYTE_TIME) {
        fdc->has_drq = false;
        end(fdc, cable->is_single_density * WRITE_FAULT);
        return FDC_NO_NEWS;
    }
    uint8_t byte = take_byte(fdc);
    bool ends_sector = follow_track(fdc, byte);
    fdc->last_byte = byte;
    wait(fdc, FDC_FORMATTING, (byte == CODE_CRC ? CRC_BYTES : 1) * BYTE_TIME);
    return ends_sector ? offer_sector(fdc, cable) : FDC_NO_NEWS;
}

static FdcNews finish(Fdc *fdc, const FloppyCable *cable)
{
    FdcNews news = FDC_NO_NEWS;
    if (command(fdc) == READ_SECTOR)
        news = FDC_HAS_READ;
    else if (command(fdc) == WRITE_SECTOR)
        news = offer_sector(fdc, cable);
    else if (command(fdc) == READ_ID)
        fdc->registers[FDC_SECTOR] = fdc->id[ID_TRACK];
    if (news && has_flag(fdc, MULTIPLE)) {
        fdc->registers[FDC_SECTOR]++;
        begin_search(fdc, cable);
    } else {
        end(fdc, 0);
    }
    return news;
}

/* After an abort that asks for an interrupt at each index pulse. */
static void count_pulse(Fdc *fdc, const FloppyCable *cable)
{
    fdc->has_intrq |= fdc->position != 0;
    await_disk(fdc, cable, FDC_IDLE, fdc->due + 1);
}

FdcNews fdc_act(Fdc *fdc, const FloppyCable *cable)
{
    assert(fdc->due != FDC_NEVER);
    switch (fdc->phase) {
    case FDC_IDLE:
        count_pulse(fdc, cable);
        break;
    case FDC_STARTING:
        start(fdc, cable);
        break;
    case FDC_STEPPING:
        step(fdc, cable);
        break;
    case FDC_SETTLING:
        settle(fdc, cable);
        break;
    case FDC_SEARCHING:
        search(fdc, cable);
        break;
    case FDC_AWAITING_INDEX:
        pass_index(fdc);
        break;
    case FDC_READING:
        read_byte(fdc, cable);
        break;
    case FDC_ASKING:
        ask(fdc);
        break;
    case FDC_CHECKING:
        check(fdc, cable);
        break;
    case FDC_WRITING:
        write_byte(fdc);
        break;
    case FDC_FORMATTING:
        return format_byte(fdc, cable);
    case FDC_FINISHING:
        return finish(fdc, cable);
    }
    return FDC_NO_NEWS;
}
