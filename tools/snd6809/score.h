/* The notes of a MIDI file, on a grid of pulses. A beat has 24 of those at an ordinary tempo.
 *
 * Every note starts before `end`, and lasts at least a pulse. The notes are in the order of their
 * starts, and the tempos likewise, with the first at 0 and no two at once. */
#ifndef TOOLS_SND6809_SCORE_H
#define TOOLS_SND6809_SCORE_H

#include "support/diagnostics.h"
#include "support/vector.h"

/* Channels count from 1, as users do. */
enum { CHANNELS = 16, DRUM_CHANNEL = 10 };

typedef struct {
    int start, release, end; /* the pedal may hold it on after its key's release */
    int channel, key;
    double loudness; /* up to 1 */
} ScoreNote;

typedef struct {
    int start;
    double seconds; /* a pulse */
} Tempo;

typedef struct {
    VECTOR(ScoreNote) notes;
    VECTOR(Tempo) tempos;
    int programs[CHANNELS + 1]; /* General MIDI's, from 1, at each channel's first note; or 0 */
    int beat;                   /* in pulses */
    int loop, end;
} Score;

/* Takes the notes of the channels whose bits are set. Returns NULL after an error. */
Score *score_read(Arena *arena, Diagnostics *diagnostics, const Source *file, unsigned channels);

/* From the start to a pulse. */
double score_seconds(const Score *score, int pulse);

#endif
