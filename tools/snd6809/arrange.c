/* Each voice draws on one channel after another, for as long as it has rests to fill. Of a chord it
 * takes the top note that is left, or for the bass the bottom one. */
#include "tools/snd6809/arrange.h"

#include <math.h>
#include <stdlib.h>

#include "support/number.h"

enum { OCTAVE = 12, KEYS = 128, MIDDLE_G = 67 };

/* General MIDI's basses; and its brass, reeds, pipes and leads. */
enum { FIRST_BASS = 33, LAST_BASS = 40, FIRST_SOLOIST = 57, LAST_SOLOIST = 88 };

/* What a channel is like. */
typedef struct {
    int channel, program, notes;
    int chord_notes;      /* which start while an earlier one has long to go */
    int covered;          /* pulses, with at least a beat for each note */
    double top, bottom;   /* mean keys: of each chord's highest note, and of its lowest */
    double loudness;      /* the mean */
    double melodiousness; /* only to be compared */
} Character;

typedef struct {
    Arena *arena;
    const Score *score;
    Arrangement *result;
    bool *is_taken; /* by note */
    Character ranked[CHANNELS];
    int ranked_count;
} Arranger;

/* One drawing on a channel. */
typedef struct {
    int voice, channel;
    int shortest_rest; /* that may be filled */
    int lowest, highest;
} Draw;

int played_key(const Arrangement *arrangement, const ScoreNote *note)
{
    int key = note->key + arrangement->transposition;
    while (key < LOWEST_KEY)
        key += OCTAVE;
    while (key > HIGHEST_KEY)
        key -= OCTAVE;
    return key;
}

/* General MIDI's toms pass for kicks, and its crashes for snares. */
Drum drum_of(const ScoreNote *note)
{
    static const Drum drums[KEYS] = {
        [35] = DRUM_KICK,  [36] = DRUM_KICK,  [41] = DRUM_KICK,  [43] = DRUM_KICK,
        [45] = DRUM_KICK,  [47] = DRUM_KICK,  [48] = DRUM_KICK,  [50] = DRUM_KICK,
        [38] = DRUM_SNARE, [39] = DRUM_SNARE, [40] = DRUM_SNARE, [49] = DRUM_SNARE,
        [52] = DRUM_SNARE, [55] = DRUM_SNARE, [57] = DRUM_SNARE};
    return drums[note->key];
}

/* Legato playing overlaps its notes a little, which does not make them a chord. */
static bool is_held_past(const ScoreNote *note, const ScoreNote *later)
{
    int overlap = note->release - later->start;
    return overlap * 4 > note->release - note->start ||
           overlap * 4 > (later->release - later->start) * 3;
}

/* ---- Choosing the channels ---- */

/* The entropy of the keys. */
static double variety_of(const int *counts, int total)
{
    double variety = 0;
    for (int key = 0; key < KEYS; key++)
        if (counts[key])
            variety -= (double)counts[key] / total * log((double)counts[key] / total);
    return variety;
}

/* A melody is loud, lies around the treble stave, plays for much of the time, one note at once,
 * and uses many keys. Composers tend to put it first, and to give it a solo instrument. */
static double rate_as_melody(const Character *character, double variety)
{
    enum { BEST_KEY = 74 };
    double distance = (character->top - BEST_KEY) / 16;
    bool is_soloist = character->program >= FIRST_SOLOIST && character->program <= LAST_SOLOIST;
    double presence = sqrt(character->covered * (character->loudness + 0.01));
    double singleness = 1 - 0.6 * character->chord_notes / character->notes;
    double favour = (1 + 0.4 * is_soloist) * (1 + 0.4 / character->channel);
    return presence * exp(-distance * distance) * (variety + 0.2) * singleness * favour;
}

typedef VECTOR(const ScoreNote *) NoteList;

/* Notes that start together count as one chord, with any higher one that is being held. */
static int measure_heights(Character *character, const NoteList *notes, int *tops)
{
    const ScoreNote *top = notes->items[0];
    int bottom = KEYS, chords = 0;
    EACH(i, notes) {
        const ScoreNote *note = notes->items[i];
        if (note->key >= top->key || !is_held_past(top, note))
            top = note;
        bottom = smaller(bottom, note->key);
        if (i + 1 < notes->count && notes->items[i + 1]->start == note->start)
            continue;
        chords++;
        tops[top->key]++;
        character->top += (top->key - character->top) / chords;
        character->bottom += (bottom - character->bottom) / chords;
        bottom = KEYS;
    }
    return chords;
}

static Character characterize(const Score *score, const NoteList *notes)
{
    const ScoreNote *longest = notes->items[0];
    Character character = {.channel = longest->channel, .notes = notes->count};
    character.program = score->programs[character.channel];
    int covered_to = 0;
    EACH(i, notes) {
        const ScoreNote *note = notes->items[i];
        character.loudness += note->loudness / notes->count;
        character.chord_notes += i && is_held_past(longest, note);
        int reach = larger(covered_to, larger(note->release, note->start + score->beat));
        character.covered += reach - larger(note->start, covered_to);
        covered_to = reach;
        if (note->release > longest->release)
            longest = note;
    }
    int tops[KEYS] = {0};
    int chords = measure_heights(&character, notes, tops);
    character.melodiousness = rate_as_melody(&character, variety_of(tops, chords));
    return character;
}

static int most_melodious_first(const void *one, const void *other)
{
    const Character *a = one, *b = other;
    if (a->melodiousness == b->melodiousness)
        return a->channel - b->channel;
    return a->melodiousness < b->melodiousness ? 1 : -1;
}

static void rank_channels(Arranger *arranger)
{
    const Score *score = arranger->score;
    NoteList lists[CHANNELS + 1] = {0};
    EACH(i, &score->notes)
        PUSH(arranger->arena, &lists[score->notes.items[i].channel], &score->notes.items[i]);
    for (int channel = 1; channel <= CHANNELS; channel++)
        if (lists[channel].count && channel != DRUM_CHANNEL)
            arranger->ranked[arranger->ranked_count++] = characterize(score, &lists[channel]);
    qsort(arranger->ranked, arranger->ranked_count, sizeof(Character), most_melodious_first);
}

static const Character *character_of(const Arranger *arranger, int channel)
{
    for (int i = 0; i < arranger->ranked_count; i++)
        if (arranger->ranked[i].channel == channel)
            return &arranger->ranked[i];
    return NULL;
}

static bool has_chords(const Character *character)
{
    return character->chord_notes * 5 > character->notes;
}

static int choose_melody(const Arranger *arranger, int bass)
{
    return arranger->ranked[arranger->ranked[0].channel == bass && arranger->ranked_count > 1]
        .channel;
}

/* The lowest, but for one that seldom plays. A bass instrument counts as an octave lower. The
 * melody's channel serves if it has notes to spare. */
static int choose_bass(const Arranger *arranger, int melody)
{
    int best = melody;
    double lowest = INFINITY;
    for (int i = 0; i < arranger->ranked_count; i++) {
        const Character *character = &arranger->ranked[i];
        double height = character->bottom - 6 * log2((double)character->covered);
        if (character->program >= FIRST_BASS && character->program <= LAST_BASS)
            height -= OCTAVE;
        if (height < lowest && (character->channel != melody || has_chords(character))) {
            lowest = height;
            best = character->channel;
        }
    }
    return best;
}

/* ---- Filling the voices ---- */

/* Marks the pulses of each rest that is long enough. */
static bool *find_rests(const Arranger *arranger, const Draw *draw)
{
    int end = arranger->score->end;
    const ScoreNote **heard = arranger->result->heard[draw->voice];
    bool *is_open = NEW_ARRAY(arranger->arena, bool, end + 1);
    for (int pulse = 0, start = 0; pulse <= end; pulse++) {
        if (pulse < end && !heard[pulse])
            continue;
        for (int i = start; pulse - start >= draw->shortest_rest && i < pulse; i++)
            is_open[i] = true;
        start = pulse + 1;
    }
    return is_open;
}

static bool is_doubled(const Arranger *arranger, const ScoreNote *note)
{
    for (int voice = 0; voice < VOICES; voice++) {
        const ScoreNote *other = arranger->result->heard[voice][note->start];
        if (other && other->key == note->key && other->start == note->start)
            return true;
    }
    return false;
}

static bool is_candidate(const Arranger *arranger, const Draw *draw, int index)
{
    const ScoreNote *note = &arranger->score->notes.items[index];
    return note->channel == draw->channel && !arranger->is_taken[index] &&
           note->key >= draw->lowest && note->key <= draw->highest &&
           (draw->channel == DRUM_CHANNEL || !is_doubled(arranger, note));
}

/* Whether a note keeps the voice from one that starts with it or later. */
static bool outranks(const Draw *draw, const ScoreNote *note, const ScoreNote *later)
{
    if (draw->channel == DRUM_CHANNEL)
        return note->start == later->start && drum_of(note) >= drum_of(later);
    bool is_outer = draw->voice == VOICE_BASS ? note->key < later->key : note->key > later->key;
    return is_outer && is_held_past(note, later);
}

/* A drum keeps its voice until the next, since the player ends it. */
static void take(Arranger *arranger, int voice, const ScoreNote *note, int until,
                 const bool *is_open)
{
    if (note->start == until)
        return;
    if (note->channel != DRUM_CHANNEL)
        until = smaller(until, note->end);
    for (int pulse = note->start; pulse < until && is_open[pulse]; pulse++)
        arranger->result->heard[voice][pulse] = note;
    arranger->is_taken[note - arranger->score->notes.items] = true;
    arranger->result->notes_taken++;
    arranger->result->voices = larger(arranger->result->voices, voice + 1);
}

static void draw_on(Arranger *arranger, Draw draw)
{
    const Score *score = arranger->score;
    const bool *is_open = find_rests(arranger, &draw);
    const ScoreNote *holder = NULL;
    EACH(i, &score->notes) {
        const ScoreNote *note = &score->notes.items[i];
        if (!is_open[note->start] || !is_candidate(arranger, &draw, i) ||
            (holder && outranks(&draw, holder, note)))
            continue;
        if (holder)
            take(arranger, draw.voice, holder, note->start, is_open);
        holder = note;
    }
    if (holder)
        take(arranger, draw.voice, holder, score->end, is_open);
}

/* Draws on every channel but `draw.channel`, the most melodious first. */
static void draw_on_others(Arranger *arranger, Draw draw)
{
    int spared = draw.channel;
    for (int i = 0; i < arranger->ranked_count; i++) {
        draw.channel = arranger->ranked[i].channel;
        if (draw.channel != spared)
            draw_on(arranger, draw);
    }
}

/* Where one channel has both hands of a piano, the melody does not dive for the left one's notes.
 * Through a long rest it passes to another channel, since it may be the only voice that is heard.
 */
static void fill_melody_and_bass(Arranger *arranger, int voices)
{
    const Arrangement *result = arranger->result;
    const Character *melody = character_of(arranger, result->melody);
    int long_rest = 4 * arranger->score->beat;
    bool has_both_hands = result->melody == result->bass && has_chords(melody);
    int lowest = has_both_hands ? (int)melody->top - OCTAVE : 0;
    draw_on(arranger, (Draw){VOICE_MELODY, result->melody, 0, lowest, KEYS});
    if (voices > VOICE_BASS)
        draw_on(arranger, (Draw){VOICE_BASS, result->bass, 0, 0, KEYS});
    draw_on_others(arranger, (Draw){VOICE_MELODY, 0, long_rest, 0, KEYS});
    if (voices > VOICE_BASS)
        draw_on_others(arranger, (Draw){VOICE_BASS, 0, long_rest, 0, MIDDLE_G});
}

static void fill_voices(Arranger *arranger, int voices)
{
    if (arranger->ranked_count)
        fill_melody_and_bass(arranger, voices);
    if (voices > VOICE_LAST)
        draw_on(arranger, (Draw){VOICE_LAST, DRUM_CHANNEL, 0, 0, KEYS});
    for (int voice = VOICE_HARMONY; voice < voices; voice++)
        draw_on_others(arranger, (Draw){voice, 0, arranger->score->beat, 0, KEYS});
}

Arrangement *arrange(Arena *arena, Diagnostics *diagnostics, Location where, const Score *score,
                     const ArrangeOptions *options)
{
    Arrangement *result = NEW(arena, Arrangement);
    *result = (Arrangement){.score = score,
                            .melody = options->melody,
                            .bass = options->bass,
                            .transposition = options->transposition};
    for (int voice = 0; voice < VOICES; voice++)
        result->heard[voice] = NEW_ARRAY(arena, const ScoreNote *, score->end);
    Arranger arranger = {.arena = arena, .score = score, .result = result};
    arranger.is_taken = NEW_ARRAY(arena, bool, score->notes.count);
    rank_channels(&arranger);
    const int named[] = {options->melody, options->bass};
    for (int i = 0; i < 2; i++) {
        if (named[i] && !character_of(&arranger, named[i])) {
            report_error(diagnostics, where, "channel %d has no notes with a pitch", named[i]);
            return NULL;
        }
    }
    if (arranger.ranked_count && !result->melody)
        result->melody = choose_melody(&arranger, result->bass);
    if (arranger.ranked_count && !result->bass)
        result->bass = choose_bass(&arranger, result->melody);
    fill_voices(&arranger, options->voices);
    if (result->voices)
        return result;
    report_error(diagnostics, where, "there are only drums, which need --voices=4");
    return NULL;
}
