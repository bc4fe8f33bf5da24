/* What the parts of the music library share. None of it is public.
 *
 *   tune.s      reads a tune, and keeps its time
 *   player.c    gives the tune and the effect to an output, and has most of the calls
 *   chord.c     the output that takes the whole CPU, over mixer.s
 *   chip.c      the output of a Games Master Cartridge
 *   coco/       the usual output of a CoCo 1 or 2 or a Dragon, and its samples
 *   coco3/      the same for a CoCo 3
 *
 * The clock's interrupt runs all of these, so a call masks it before it changes anything.
 * player.inc repeats, for assembly, the layouts that both sides use. */
#ifndef COLORLIB_MUSIC_PLAYER_H
#define COLORLIB_MUSIC_PLAYER_H

#include <music.h>

#include "../primitives.h"
#include "coco/hardware.h"

#define PORT(address) (*(volatile uint8_t *)(address))

enum { SAMPLE_TAG = 'S', VOICES = 4, LAST_VOICE = VOICES - 1 };

/* ---- Outputs ---- */

/* What a voice is to sound. */
typedef struct {
    unsigned pitch; /* in the output's own unit */
    uint8_t level;  /* for the DAC: up to 60 for a tune, and up to 124 for an effect */
    uint8_t wave;
    uint8_t voice;
} Tone;

enum { LEVEL_STEP = 4 };

/* Passes the time until _ticks is not the low byte of this. */
typedef void Idler(unsigned ticks);

typedef struct {
    /* Twelve semitones, which are halved for each octave that they lie from the one wanted. */
    const unsigned *pitches;
    uint8_t octave;
    int8_t bend_at_50; /* in 512ths, since those machines have a slower crystal */
    uint8_t voices;
    uint8_t effect_voice; /* but a noise takes the last, if there are four */
    const uint32_t
        *dividend;       /* by an effect's step, gives its pitch; NULL if it plays _voice itself */
    uint8_t multiplexer; /* what MUX_HIGH's control line must be */
    void (*connect)(bool); /* takes the hardware, with every voice silent, or leaves it silent */
    void (*sound)(const Tone *);
    void (*tick)(void); /* NULL leaves a tick nothing to do but count the tune's time */
    Idler *idle;
} Output;

/* The twelve of Output.pitches, for a macro that takes a frequency in the octave from C2. */
#define SEMITONES(OF)                                                                       \
    {                                                                                       \
        OF(65.406), OF(69.296), OF(73.416), OF(77.782), OF(82.407), OF(87.307), OF(92.499), \
            OF(97.999), OF(103.826), OF(110.0), OF(116.541), OF(123.471)                    \
    }

/* The one that plays through the DAC while the program runs. */
extern const Output _usual_output;

/* ---- tune.s ---- */

/* One voice of a tune. */
typedef struct {
    Tone tone;
    uint8_t note;       /* the octave from C2 in its high four bits, and the semitone */
    uint8_t volume;     /* a level, at which its notes start */
    uint8_t length;     /* the last code that gave one */
    uint8_t pulses;     /* until it next changes */
    uint8_t rest_after; /* pulses of silence that belong to this note */
    const uint8_t *next;
    const uint8_t *repeat_end, *resume;
} Part;

extern Part _parts[VOICES];

typedef enum { TUNE_OVER, TUNE_PLAYS, TUNE_PAUSED } TuneState;
extern volatile uint8_t _tune_state;

/* Its first notes come at the next tick. */
void _open_tune(MusicEnding ending, const uint8_t *tune);
/* Moves the tune on by a field. */
void _count_tune_time(void);
unsigned _pitch_of(uint8_t note, const Output *output);

/* ---- player.c ---- */

/* The one that is connected, or NULL in silence. */
extern const Output *_output;
/* Each that is not NULL comes before the next, and all before _usual_output. An effect is not for
 * _leading_output. */
extern const Output *volatile _sample_output, *_leading_output, *_chosen_output;
extern volatile bool _effect_plays;

/* Connects the output that what is playing calls for, or none. */
void _choose_output(void);
/* Sounds a part's note, and every part's. */
void _sound_part(Part *part);
void _sound_parts(void);
/* A tick for an output whose notes can die away as they are held. */
void _fade_parts(void);

/* ---- mixer.s: four square waves, for as long as the CPU makes them ---- */

/* The operands in the code for one voice. The last of the tune's voices comes first. */
typedef struct {
    uint8_t adda, step_low, adcb, step_high, std_and_anda[5], level, sum_and_ldd[8];
} MixerVoice;

extern volatile MixerVoice _mixer_voices[VOICES];
extern volatile unsigned _mixer_noise; /* two instructions */
enum { MIXER_TONE = 0x1212, MIXER_NOISE = 0x5949, NOISE_STEP = 0xC68D };
extern volatile uint8_t _samples_left;
extern volatile unsigned _melody_phase; /* low byte first */

/* A turn of a phase is 65,536. */
enum { MIXER_OCTAVE = 6 };
#define MIXER_STEP(hertz, rate) (unsigned)((hertz) * (1 << MIXER_OCTAVE) * 65536 / (rate) + 0.5)

/* Plays until it has counted _samples_left down to 0, which at the start stands for 256. */
void _idle_mixer(void);
void _connect_mixer(bool is_on);
void _sound_mixer(const Tone *tone);

/* ---- helpers.s ---- */

/* The first returns what the second takes. */
uint8_t _mask_clock(void);
void _restore_clock(uint8_t flags);

/* The quotient must fit. */
unsigned _divide_to_word(unsigned divisor, const uint32_t *dividend);

/* ---- COLORLIB's own ---- */

extern volatile uint8_t _ticks;
extern void (*volatile _voice_tick)(void);
extern Idler *volatile _voice_idle;
extern int8_t _field_length;

/* Plays _voice as an Idler, or for so many samples if that is not 0. */
void _idle_voice(unsigned ticks, unsigned samples);
extern volatile unsigned _voice_phase; /* low byte first */

static inline bool is_50_hertz(void)
{
    return _field_length >= 0;
}

#endif
