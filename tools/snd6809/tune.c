/* Each voice is first spelt out in full. Then whatever has been said before becomes a repeat. */
#include "tools/snd6809/tune.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "support/number.h"

enum {
    CODE_VOLUME = 0x60,
    CODE_DRUM = 0x70,
    CODE_REST = 0x73,
    CODE_HOLD,
    CODE_TEMPO,
    CODE_REPEAT,
    CODE_END,
    CODE_LENGTH = 0x80,
};
enum { DETACHED = 0x40, LONGEST_LENGTH = 64, USUAL_PIECE = 48, LONGEST_REPEAT = 255 };
enum { TAG = 'T', HEADER_SIZE = 2, LARGEST_TUNE = 0x7FFF, UNSAID = -1 };

/* The player's unit of time is a 256th of a field. */
enum { UNITS_PER_SECOND = 15340, SHORTEST_PULSE = 32, LONGEST_PULSE = 2047 };

/* A voice's codes before the place that it loops to, and from there on. */
typedef struct {
    Buffer opening, loop;
} Spelling;

typedef struct {
    const Arrangement *arrangement;
    const ScoreNote **heard;
    int voice;
    double loudest;
    Buffer *codes;
    int tempo;                 /* the index of the next */
    int length, volume, pulse; /* as last said */
} Speller;

static int pulse_of(const Tempo *tempo)
{
    return (int)lround(fmin(tempo->seconds, 1) * UNITS_PER_SECOND);
}

/* The melody carries the tempo. Returns where that next changes. */
static int say_tempo(Speller *speller, int now)
{
    const Score *score = speller->arrangement->score;
    if (speller->voice != VOICE_MELODY)
        return score->end;
    const Tempo *tempos = score->tempos.items;
    while (speller->tempo < score->tempos.count && tempos[speller->tempo].start <= now)
        speller->tempo++;
    int pulse = (int)clamp(pulse_of(&tempos[speller->tempo - 1]), SHORTEST_PULSE, LONGEST_PULSE);
    if (pulse != speller->pulse) {
        buffer_add_byte(speller->codes, CODE_TEMPO);
        buffer_add_word(speller->codes, speller->pulse = pulse);
    }
    return speller->tempo < score->tempos.count ? tempos[speller->tempo].start : score->end;
}

/* Small changes are not worth their bytes. */
static void say_volume(Speller *speller, const ScoreNote *note)
{
    static const int fullest[VOICES] = {15, 12, 9, 9};
    enum { LEAST_CHANGE = 3 };
    double share = speller->loudest > 0 ? note->loudness / speller->loudest : 1;
    int volume = (int)lround(fullest[speller->voice] * (0.5 + 0.5 * share));
    if (speller->volume == UNSAID || abs(volume - speller->volume) >= LEAST_CHANGE)
        buffer_add_byte(speller->codes, CODE_VOLUME + (speller->volume = volume));
}

static void say_timed(Speller *speller, int code, int pulses, bool is_detached)
{
    assert(pulses >= 1 && pulses <= LONGEST_LENGTH);
    int length = CODE_LENGTH | (is_detached && pulses > 1 ? DETACHED : 0) | (pulses - 1);
    bool is_as_good = code == CODE_REST && (length | DETACHED) == speller->length;
    if (length != speller->length && !is_as_good)
        buffer_add_byte(speller->codes, speller->length = length);
    buffer_add_byte(speller->codes, code);
}

static int code_of(const Speller *speller, const ScoreNote *note)
{
    if (!note)
        return CODE_REST;
    if (note->channel == DRUM_CHANNEL)
        return CODE_DRUM + drum_of(note);
    int semitones = played_key(speller->arrangement, note) - LOWEST_KEY;
    return semitones / 12 << 4 | semitones % 12;
}

static int end_of_run(const Speller *speller, int start, int limit)
{
    int end = start;
    while (end < limit && speller->heard[end] == speller->heard[start])
        end++;
    return end;
}

/* A short rest after a note costs nothing as the note's silent last pulse. That also parts two
 * notes of one pitch. Returns whether the note has one, and moves `end` past the rest. */
static bool detach(const Speller *speller, int start, int *end, int limit)
{
    const Score *score = speller->arrangement->score;
    const ScoreNote *next = speller->heard[*end < score->end ? *end : score->loop];
    if (next == speller->heard[start])
        return *end == score->end;
    if (next)
        return code_of(speller, next) == code_of(speller, speller->heard[start]);
    int rest = end_of_run(speller, *end, limit) - *end;
    if (!rest || rest * 3 > *end - start || rest * 4 > score->beat)
        return false;
    *end += rest;
    return true;
}

/* Says a note or a rest, in as many pieces as its length and the tempo call for. */
static int say_run(Speller *speller, int start, int limit)
{
    const ScoreNote *note = speller->heard[start];
    int code = code_of(speller, note), end = end_of_run(speller, start, limit);
    bool has_pitch = code < CODE_VOLUME;
    bool is_detached = has_pitch && detach(speller, start, &end, limit);
    if (note && !has_pitch && note->start < start)
        code = CODE_REST;
    else if (note)
        say_volume(speller, note);
    while (start < end) {
        int pulses = smaller(end, say_tempo(speller, start)) - start;
        if (pulses > LONGEST_LENGTH)
            pulses = USUAL_PIECE;
        start += pulses;
        say_timed(speller, code, pulses, is_detached && start == end);
        code = has_pitch ? CODE_HOLD : CODE_REST;
    }
    return end;
}

static void say_span(Speller *speller, Buffer *codes, int start, int end)
{
    speller->codes = codes;
    speller->length = speller->volume = speller->pulse = UNSAID;
    while (start < end)
        start = say_run(speller, start, end);
}

static Spelling spell(Arena *arena, const Arrangement *arrangement, int voice)
{
    const Score *score = arrangement->score;
    Spelling spelling = {buffer_new(arena), buffer_new(arena)};
    Speller speller = {arrangement, arrangement->heard[voice], .voice = voice};
    for (int pulse = 0; pulse < score->end; pulse++)
        if (speller.heard[pulse])
            speller.loudest = fmax(speller.loudest, speller.heard[pulse]->loudness);
    say_span(&speller, &spelling.opening, 0, score->loop);
    say_span(&speller, &spelling.loop, score->loop, score->end);
    return spelling;
}

/* ---- Repeats ---- */

typedef struct {
    Buffer tune;
    int shortest;         /* repeat that is made */
    IntVector plain[256]; /* by code, where it stands in the tune as itself */
} Packer;

static int size_of_code(char code)
{
    return code == CODE_TEMPO ? 3 : 1;
}

/* A repeat or an end is never among `codes`, so it ends a match. */
static int match(const Packer *packer, int earlier, const char *codes, int left)
{
    const char *said = packer->tune.bytes + earlier;
    int limit = smaller(smaller(left, LONGEST_REPEAT), (int)packer->tune.size - earlier), size = 0;
    for (int i = 0; i < limit && said[i] == codes[i]; i++)
        if (i + 1 == size + size_of_code(codes[size]))
            size = i + 1;
    return size;
}

/* Returns how many bytes it took. */
static int pack_next(Packer *packer, const char *codes, int left)
{
    enum { MOST_TRIED = 1000 };
    Buffer *tune = &packer->tune;
    IntVector *places = &packer->plain[(uint8_t)*codes];
    int best = 0, best_size = 0;
    for (int i = larger(0, places->count - MOST_TRIED); i < places->count; i++) {
        int size = match(packer, places->items[i], codes, left);
        if (size > best_size)
            best = places->items[i], best_size = size;
    }
    if (best_size < packer->shortest) {
        PUSH(tune->arena, places, (int)tune->size);
        buffer_add(tune, codes, size_of_code(*codes));
        return size_of_code(*codes);
    }
    buffer_add_byte(tune, CODE_REPEAT);
    buffer_add_word(tune, (tune->size - best) & 0xFFFF);
    buffer_add_byte(tune, best_size);
    return best_size;
}

static void pack_codes(Packer *packer, const Buffer *codes)
{
    for (size_t at = 0; at < codes->size && packer->tune.size <= LARGEST_TUNE;)
        at += pack_next(packer, codes->bytes + at, (int)(codes->size - at));
}

static Buffer pack(Arena *arena, const Spelling *spellings, int voices, int shortest)
{
    Packer packer = {.tune = buffer_new(arena), .shortest = shortest};
    Buffer *tune = &packer.tune;
    buffer_add_byte(tune, TAG);
    buffer_add_byte(tune, voices);
    for (int voice = 0; voice < voices; voice++)
        buffer_add_word(tune, 0);
    for (int voice = 0; voice < voices; voice++) {
        tune->bytes[HEADER_SIZE + 2 * voice] = (char)(tune->size >> 8);
        tune->bytes[HEADER_SIZE + 2 * voice + 1] = (char)tune->size;
        pack_codes(&packer, &spellings[voice].opening);
        size_t loop = tune->size;
        pack_codes(&packer, &spellings[voice].loop);
        buffer_add_byte(tune, CODE_END);
        buffer_add_word(tune, (tune->size - loop) & 0xFFFF);
    }
    return *tune;
}

static void check_tempos(Diagnostics *diagnostics, Location where, const Score *score)
{
    EACH(i, &score->tempos) {
        int pulse = pulse_of(&score->tempos.items[i]);
        if (pulse < SHORTEST_PULSE || pulse > LONGEST_PULSE) {
            report_warning(diagnostics, where,
                           "the tempo at %.1f seconds is too far from the rest to be followed",
                           score_seconds(score, score->tempos.items[i].start));
            return;
        }
    }
}

/* Repeats do not nest, so a short one may spoil a long one. Several thresholds are tried. */
bool tune_encode(Diagnostics *diagnostics, Location where, const Arrangement *arrangement,
                 Buffer *tune)
{
    static const int thresholds[] = {5, 7, 10, 14, 20};
    check_tempos(diagnostics, where, arrangement->score);
    Spelling spellings[VOICES];
    for (int voice = 0; voice < arrangement->voices; voice++)
        spellings[voice] = spell(tune->arena, arrangement, voice);
    for (int i = 0; i < COUNT_OF(thresholds); i++) {
        Buffer packed = pack(tune->arena, spellings, arrangement->voices, thresholds[i]);
        if (!i || packed.size < tune->size)
            *tune = packed;
    }
    return tune->size <= LARGEST_TUNE ||
           report_error(diagnostics, where,
                        "the tune would take more than %d bytes; fewer --voices take less",
                        LARGEST_TUNE);
}
