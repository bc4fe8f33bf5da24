/* libsmf trusts its input. It aborts on a track with no end or an escaped event, reads past a file
 * that is cut short, and loses its place after a text of 128 bytes, an unknown chunk, or a running
 * status that outlives a meta event. So each length is checked here, and only the events that a
 * tune needs are copied, each with its status. */
#include "tools/snd6809/screen.h"

#include <string.h>

#include "support/number.h"

enum { CHUNK_HEAD = 8, HEADER_SIZE = 6, RIFF_HEAD = 20, LARGEST_MIDI_FILE = 1 << 20 };
enum { MOST_TRACKS = 256, LATEST_TIME = 0x0FFFFFFF, LONGEST_MARKER = 32 };
enum { STATUS_BIT = 0x80, SYSTEM = 0xF0, ESCAPE = 0xF7, FILE_TEMPO = 0x51, FILE_METER = 0x58 };

typedef struct {
    Diagnostics *diagnostics;
    const Source *file;
    const uint8_t *at, *end; /* the end is the track's, within one */
    Buffer *safe;
    bool counts_seconds; /* and not beats, so that no tempo applies */
    int track, running_status;
    uint32_t time, copied_time;
} Screen;

static bool damaged(const Screen *screen, const char *fault)
{
    long place = screen->at - (const uint8_t *)screen->file->text;
    Location where = {.source = screen->file};
    if (!screen->track)
        return report_error(screen->diagnostics, where, "the header %s", fault);
    return report_error(screen->diagnostics, where, "track %d %s, at byte %ld", screen->track,
                        fault, place);
}

static bool has_left(const Screen *screen, size_t size)
{
    return size <= (size_t)(screen->end - screen->at) || damaged(screen, "is cut short");
}

static bool read_quantity(Screen *screen, uint32_t *value)
{
    *value = 0;
    for (int i = 0; i < 4; i++) {
        if (!has_left(screen, 1))
            return false;
        *value = *value << 7 | (*screen->at & 0x7F);
        if (!(*screen->at++ & 0x80))
            return true;
    }
    return damaged(screen, "has a number of more than four bytes");
}

static void copy_event(Screen *screen, int status, const uint8_t *data, size_t size)
{
    uint32_t delay = screen->time - screen->copied_time;
    for (int shift = 21; shift; shift -= 7)
        if (delay >> shift)
            buffer_add_byte(screen->safe, (int)(delay >> shift & 0x7F) | 0x80);
    buffer_add_byte(screen->safe, (int)delay & 0x7F);
    buffer_add_byte(screen->safe, status);
    buffer_add(screen->safe, data, size);
    screen->copied_time = screen->time;
}

static void copy_meta(Screen *screen, int type, const uint8_t *data, uint32_t size)
{
    copy_event(screen, META, (const uint8_t[]){type, size}, 2);
    buffer_add(screen->safe, data, size);
}

static bool screen_channel_event(Screen *screen, int status)
{
    enum { PROGRAM = 0xC0, PRESSURE = 0xD0 };
    int size = (status & 0xF0) == PROGRAM || (status & 0xF0) == PRESSURE ? 1 : 2;
    if (!has_left(screen, size))
        return false;
    if ((screen->at[0] | screen->at[size - 1]) & STATUS_BIT)
        return damaged(screen, "has an event with a value above 127");
    copy_event(screen, status, screen->at, size);
    screen->at += size;
    screen->running_status = status;
    return true;
}

static bool screen_long_event(Screen *screen, int status)
{
    int type = -1;
    uint32_t size;
    if (status == META) {
        if (!has_left(screen, 1))
            return false;
        type = *screen->at++;
    }
    if (!read_quantity(screen, &size) || !has_left(screen, size))
        return false;
    if (type == FILE_TEMPO && (size != 3 || !big_endian(screen->at, 3)))
        return damaged(screen, "has an impossible tempo");
    if (type == FILE_TEMPO && !screen->counts_seconds)
        copy_meta(screen, META_TEMPO, screen->at, size);
    else if (type == FILE_METER && size >= 2 && !screen->counts_seconds)
        copy_meta(screen, META_METER, screen->at, 2);
    else if (type == META_MARKER && size <= LONGEST_MARKER)
        copy_meta(screen, type, screen->at, size);
    screen->at = type == META_END ? screen->end : screen->at + size;
    return true;
}

static bool screen_event(Screen *screen)
{
    uint32_t delay;
    if (!read_quantity(screen, &delay) || !has_left(screen, 1))
        return false;
    screen->time += delay;
    if (screen->time > LATEST_TIME)
        return damaged(screen, "goes on too long");
    int status = screen->running_status;
    if (*screen->at & STATUS_BIT)
        status = *screen->at++;
    if (!status)
        return damaged(screen, "has an event with no status");
    if (status < SYSTEM)
        return screen_channel_event(screen, status);
    if (status == META || status == SYSTEM || status == ESCAPE)
        return screen_long_event(screen, status);
    return damaged(screen, "has an event that does not belong in a file");
}

static bool screen_track(Screen *screen)
{
    Buffer *safe = screen->safe;
    buffer_add(safe, "MTrk\0\0\0\0", CHUNK_HEAD);
    size_t start = safe->size;
    screen->time = screen->copied_time = screen->running_status = 0;
    if (screen->counts_seconds)
        copy_meta(
            screen, META_TEMPO,
            (const uint8_t[]){MICROSECONDS >> 16, MICROSECONDS >> 8 & 255, MICROSECONDS & 255}, 3);
    while (screen->at < screen->end)
        if (!screen_event(screen))
            return false;
    copy_meta(screen, META_END, screen->at, 0);
    for (int i = 0; i < 4; i++)
        safe->bytes[start - 1 - i] = (char)((safe->size - start) >> 8 * i);
    return true;
}

/* Leaves `at` and `end` around the contents of the next chunk of this kind. */
static bool find_chunk(Screen *screen, const char *kind)
{
    for (;;) {
        screen->at = screen->end;
        screen->end = (const uint8_t *)screen->file->text + screen->file->size;
        if (!has_left(screen, CHUNK_HEAD))
            return false;
        const uint8_t *head = screen->at;
        screen->at += CHUNK_HEAD;
        if (!has_left(screen, big_endian(head + 4, 4)))
            return false;
        screen->end = screen->at + big_endian(head + 4, 4);
        if (memcmp(head, kind, 4) == 0)
            return true;
    }
}

/* Returns the number of tracks, or 0. A file that counts in frames is given a beat a second. */
static int screen_header(Screen *screen)
{
    if (!find_chunk(screen, "MThd") || !has_left(screen, HEADER_SIZE))
        return 0;
    unsigned format = big_endian(screen->at, 2), tracks = big_endian(screen->at + 2, 2);
    unsigned division = big_endian(screen->at + 4, 2);
    screen->counts_seconds = division >> 15;
    if (screen->counts_seconds) {
        unsigned frames = 256 - (division >> 8);
        division = (frames == 29 ? 30 : frames) * (division & 255);
    }
    if (format > 1)
        return damaged(screen, "gives a format other than 0 or 1; save the file as one of those");
    if (!tracks || tracks > MOST_TRACKS)
        return damaged(screen, "must give from 1 to 256 tracks");
    if (!division)
        return damaged(screen, "gives a beat no length");
    buffer_add(screen->safe, "MThd\0\0\0\6\0\1", CHUNK_HEAD + 2);
    buffer_add_word(screen->safe, tracks);
    buffer_add_word(screen->safe, division);
    return (int)tracks;
}

static bool is_wrapped(const Source *file)
{
    return file->size >= RIFF_HEAD && memcmp(file->text, "RIFF", 4) == 0 &&
           memcmp(file->text + 8, "RMIDdata", 8) == 0;
}

bool is_midi_file(const Source *file)
{
    return strncmp(file->text, "MThd", 4) == 0 || is_wrapped(file);
}

bool screen_midi_file(Diagnostics *diagnostics, const Source *file, Buffer *safe)
{
    if (file->size > LARGEST_MIDI_FILE)
        return report_error(diagnostics, (Location){.source = file},
                            "a MIDI file may have up to 1 MB");
    Screen screen = {.diagnostics = diagnostics, .file = file, .safe = safe};
    screen.end = (const uint8_t *)file->text + (is_wrapped(file) ? RIFF_HEAD : 0);
    int tracks = screen_header(&screen);
    for (screen.track = 1; screen.track <= tracks; screen.track++)
        if (!find_chunk(&screen, "MTrk") || !screen_track(&screen))
            return false;
    return tracks > 0;
}
