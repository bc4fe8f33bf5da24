/* Shares a score's notes among the voices, in the order in which machines can afford them: the
 * melody, the bass, a harmony, and the drums or a second harmony. */
#ifndef TOOLS_SND6809_ARRANGE_H
#define TOOLS_SND6809_ARRANGE_H

#include "tools/snd6809/score.h"

enum { VOICE_MELODY, VOICE_BASS, VOICE_HARMONY, VOICE_LAST, VOICES };

typedef enum { DRUM_HAT, DRUM_KICK, DRUM_SNARE } Drum;

typedef struct {
    int voices;
    int melody, bass; /* channels; 0 leaves the choice open */
    int transposition;
} ArrangeOptions;

typedef struct {
    const Score *score;
    int voices;       /* the last of which has notes */
    int melody, bass; /* 0 if there is none */
    int notes_taken;
    int transposition;
    const ScoreNote **heard[VOICES]; /* at each pulse; NULL in a rest */
} Arrangement;

/* Returns NULL after an error. */
Arrangement *arrange(Arena *arena, Diagnostics *diagnostics, Location where, const Score *score,
                     const ArrangeOptions *options);

enum { LOWEST_KEY = 36, HIGHEST_KEY = 107 };

/* The key that is played for a note: transposed, and brought within those by octaves. */
int played_key(const Arrangement *arrangement, const ScoreNote *note);
Drum drum_of(const ScoreNote *note);

#endif
