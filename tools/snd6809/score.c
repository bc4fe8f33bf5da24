/* Plays through a MIDI file's events, as libsmf merges them, and then puts the notes on the grid.
 * Until then, a pulse is the file's own. */
#include "tools/snd6809/score.h"

#include <assert.h>
#include <math.h>
#include <smf.h>
#include <string.h>
#include <strings.h>

#include "support/number.h"
#include "tools/snd6809/screen.h"

enum { KEYS = 128, MOST = 127, USUAL_VOLUME = 100, NOT_YET = -1, LONGEST_MINUTES = 30 };
enum { NOTE_OFF = 0x80, NOTE_ON = 0x90, CONTROL = 0xB0, PROGRAM = 0xC0 };
enum { VOLUME = 7, EXPRESSION = 11, PEDAL = 64, LOOP_POINT = 111 };
enum { SOUND_OFF = 120, CONTROLS_RESET = 121, NOTES_OFF = 123 };

typedef struct {
    int volume, expression, program;
    bool has_pedal;
    int sounding[KEYS]; /* the index of a note, plus 1 */
} Channel;

typedef struct {
    Arena *arena;
    Score *score;
    unsigned wanted;
    Channel channels[CHANNELS + 1];
    int now;
    int first_bar, bar, bar_start; /* the lengths are 0 if the file gives no meter */
    int loop_end;
} Reader;

static ScoreNote *sounding(Reader *reader, const Channel *channel, int key)
{
    return channel->sounding[key] ? &reader->score->notes.items[channel->sounding[key] - 1] : NULL;
}

/* The note ends too, unless the pedal holds it. */
static void release(Reader *reader, Channel *channel, int key, bool has_pedal)
{
    ScoreNote *note = sounding(reader, channel, key);
    if (note && note->release == NOT_YET)
        note->release = reader->now;
    if (note && !has_pedal) {
        note->end = reader->now;
        channel->sounding[key] = 0;
    }
}

static void release_all(Reader *reader, Channel *channel, bool has_pedal)
{
    for (int key = 0; key < KEYS; key++)
        release(reader, channel, key, has_pedal);
}

static void set_pedal(Reader *reader, Channel *channel, bool is_down)
{
    channel->has_pedal = is_down;
    for (int key = 0; key < KEYS && !is_down; key++)
        if (channel->sounding[key] && sounding(reader, channel, key)->release != NOT_YET)
            release(reader, channel, key, false);
}

static void set_control(Reader *reader, Channel *channel, int control, int value)
{
    if (control == VOLUME)
        channel->volume = value;
    else if (control == EXPRESSION)
        channel->expression = value;
    else if (control == PEDAL)
        set_pedal(reader, channel, value > MOST / 2);
    else if (control == CONTROLS_RESET)
        set_pedal(reader, channel, false);
    else if (control == SOUND_OFF || control >= NOTES_OFF)
        release_all(reader, channel, control != SOUND_OFF && channel->has_pedal);
    else if (control == LOOP_POINT)
        reader->score->loop = reader->now;
}

static void strike(Reader *reader, int number, int key, int velocity)
{
    Channel *channel = &reader->channels[number];
    double loudness = velocity * channel->volume * channel->expression / pow(MOST, 3);
    release(reader, channel, key, false);
    if (!reader->score->programs[number])
        reader->score->programs[number] = channel->program;
    PUSH(reader->arena, &reader->score->notes,
         (ScoreNote){reader->now, NOT_YET, NOT_YET, number, key, loudness});
    channel->sounding[key] = reader->score->notes.count;
}

/* Some files strike a key again just before they release it. That release is the older note's. */
static bool has_just_struck_again(Reader *reader, const Channel *channel, int key)
{
    const ScoreNote *note = sounding(reader, channel, key);
    if (!note || note->start != reader->now)
        return false;
    enum { SEARCHED = 256 };
    const ScoreNote *first = reader->score->notes.items;
    for (long i = note - first - 1; i >= 0 && note - first - i < SEARCHED; i--)
        if (first[i].channel == note->channel && first[i].key == key)
            return first[i].release == reader->now && first[i].start < reader->now;
    return false;
}

static void take_channel_event(Reader *reader, const uint8_t *bytes)
{
    int kind = bytes[0] & 0xF0, number = (bytes[0] & 0x0F) + 1;
    Channel *channel = &reader->channels[number];
    bool is_release = kind == NOTE_OFF || (kind == NOTE_ON && !bytes[2]);
    if (kind == CONTROL)
        set_control(reader, channel, bytes[1], bytes[2]);
    else if (kind == PROGRAM)
        channel->program = bytes[1] + 1;
    else if (is_release && !has_just_struck_again(reader, channel, bytes[1]))
        release(reader, channel, bytes[1], channel->has_pedal);
    else if (kind == NOTE_ON && !is_release && reader->wanted >> number & 1)
        strike(reader, number, bytes[1], bytes[2]);
}

static void add_tempo(Arena *arena, Score *score, Tempo tempo)
{
    if (score->tempos.count && LAST(&score->tempos).start == tempo.start)
        score->tempos.count--;
    PUSH(arena, &score->tempos, tempo);
}

static bool says(const uint8_t *meta, const char *word)
{
    return meta[2] == strlen(word) && strncasecmp((const char *)meta + 3, word, meta[2]) == 0;
}

static void take_meta_event(Reader *reader, const uint8_t *meta)
{
    enum { FINEST_METER = 6 };
    Score *score = reader->score;
    if (meta[1] == META_TEMPO) {
        double seconds = (double)(meta[3] << 16 | meta[4] << 8 | meta[5]) / MICROSECONDS;
        add_tempo(reader->arena, score, (Tempo){reader->now, seconds / score->beat});
    } else if (meta[1] == META_METER && meta[4] <= FINEST_METER) {
        reader->bar = meta[3] * 4 * score->beat >> meta[4];
        reader->bar_start = reader->now;
        if (!score->notes.count || !reader->now)
            reader->first_bar = reader->bar;
    } else if (meta[1] == META_MARKER && (says(meta, "loop") || says(meta, "loopStart"))) {
        score->loop = reader->now;
    } else if (meta[1] == META_MARKER && says(meta, "loopEnd")) {
        reader->loop_end = reader->now;
    }
}

static void take_events(Reader *reader, const Buffer *safe)
{
    smf_t *smf = smf_load_from_memory(safe->bytes, (int)safe->size);
    assert(smf);
    reader->score->beat = smf->ppqn;
    add_tempo(reader->arena, reader->score, (Tempo){0, 0.5 / smf->ppqn});
    for (int i = 1; i <= CHANNELS; i++)
        reader->channels[i] = (Channel){.volume = USUAL_VOLUME, .expression = MOST};
    smf_rewind(smf);
    for (const smf_event_t *event; (event = smf_get_next_event(smf));) {
        reader->now = event->time_pulses;
        if (event->midi_buffer[0] == META)
            take_meta_event(reader, event->midi_buffer);
        else
            take_channel_event(reader, event->midi_buffer);
    }
    smf_delete(smf);
    for (int i = 1; i <= CHANNELS; i++)
        release_all(reader, &reader->channels[i], false);
}

/* A tune fills its last bar, or with no meter its last beat, so that it loops in time. A rest that
 * the tracks end with counts too, within reason. */
static int find_end(const Reader *reader)
{
    const Score *score = reader->score;
    if (reader->loop_end > score->notes.items[0].start)
        return reader->loop_end;
    int last = 0;
    EACH(i, &score->notes) {
        const ScoreNote *note = &score->notes.items[i];
        int end = note->channel == DRUM_CHANNEL ? note->start : note->end - score->beat / 8;
        last = larger(last, larger(note->start + 1, end));
    }
    if (reader->now - last < 8 * score->beat)
        last = larger(last, reader->now - score->beat / 8);
    int unit = reader->bar ? reader->bar : score->beat;
    int start = reader->bar_start < last ? reader->bar_start : 0;
    return start + rounded_up(last - start, unit);
}

/* Empty bars at the start are only there to set a synthesizer up. */
static int find_start(const Reader *reader)
{
    const Score *score = reader->score;
    int bar = reader->first_bar ? reader->first_bar : 4 * score->beat;
    return score->notes.items[0].start / bar * bar;
}

/* So that a pulse is near a field, whatever the file calls a beat. */
static int choose_beat(double seconds_in_beat)
{
    enum { USUAL = 24, COARSEST = 3 };
    int beat = USUAL;
    while (seconds_in_beat / beat > 1 / 30.0)
        beat *= 2;
    while (seconds_in_beat / beat < 1 / 150.0 && beat > COARSEST)
        beat /= 2;
    return beat;
}

typedef struct {
    int start, end;
    double scale;
} Grid;

static int on_grid(const Grid *grid, int time)
{
    return (int)lround((double)(clamp(time, grid->start, grid->end) - grid->start) * grid->scale);
}

static Score *put_on_grid(Arena *arena, const Score *raw, int start, int end)
{
    Score *score = NEW(arena, Score);
    double seconds = score_seconds(raw, end) - score_seconds(raw, start);
    score->beat = choose_beat(seconds / (end - start) * raw->beat);
    memcpy(score->programs, raw->programs, sizeof score->programs);
    Grid grid = {start, end, (double)score->beat / raw->beat};
    score->end = larger(on_grid(&grid, end), 1);
    score->loop = on_grid(&grid, raw->loop) % score->end;
    EACH(i, &raw->tempos) {
        Tempo tempo = raw->tempos.items[i];
        tempo = (Tempo){on_grid(&grid, tempo.start), tempo.seconds / grid.scale};
        if (tempo.start < score->end)
            add_tempo(arena, score, tempo);
    }
    EACH(i, &raw->notes) {
        ScoreNote note = raw->notes.items[i];
        if (note.start >= end)
            break;
        note.start = smaller(on_grid(&grid, note.start), score->end - 1);
        note.release = larger(on_grid(&grid, note.release), note.start + 1);
        note.end = larger(on_grid(&grid, note.end), note.release);
        PUSH(arena, &score->notes, note);
    }
    return score;
}

double score_seconds(const Score *score, int pulse)
{
    double seconds = 0;
    for (int i = score->tempos.count - 1; i >= 0; i--) {
        const Tempo *tempo = &score->tempos.items[i];
        if (tempo->start < pulse) {
            seconds += (pulse - tempo->start) * tempo->seconds;
            pulse = tempo->start;
        }
    }
    return seconds;
}

Score *score_read(Arena *arena, Diagnostics *diagnostics, const Source *file, unsigned channels)
{
    enum { MOST_BEATS = 20000 };
    Buffer safe = buffer_new(arena);
    if (!screen_midi_file(diagnostics, file, &safe))
        return NULL;
    Score raw = {0};
    Reader reader = {.arena = arena, .score = &raw, .wanted = channels};
    take_events(&reader, &safe);
    Location where = {.source = file};
    if (!raw.notes.count) {
        report_error(diagnostics, where, "there are no notes%s",
                     ~channels ? " on those channels" : "");
        return NULL;
    }
    int start = find_start(&reader), end = find_end(&reader);
    if (score_seconds(&raw, end) > LONGEST_MINUTES * 60 || end / raw.beat > MOST_BEATS) {
        report_error(diagnostics, where, "a tune may last up to %d minutes and %d beats",
                     LONGEST_MINUTES, MOST_BEATS);
        return NULL;
    }
    return put_on_grid(arena, &raw, start, end);
}
