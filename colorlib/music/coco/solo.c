/* The usual output of a machine with no timer: the melody alone, or the effect in its place. It
 * sounds for a share of each field, from the tick on, and while the program waits.
 *
 * Bursts that each began afresh would all be heard as the 60 Hz of the fields. So the
 * phase is moved on at each tick as if it had never stopped, and the bursts add up to its pitch. */
#include "../player.h"

/* In the mixer's samples: a field, and the way from the end of a burst into a wait. */
enum { FIELD_SAMPLES_AT_60 = 137, FIELD_SAMPLES_AT_50 = 163, RETURN_SAMPLES = 2 };
enum { MOST_SHARE = 90, LOUDER = 3 };

#define STEP(hertz) MIXER_STEP(hertz, FIELD_SAMPLES_AT_60 * 59.92)
static const unsigned steps[] = SEMITONES(STEP);

static bool has_share;
static uint8_t usual_burst, attack_burst, next_burst;
static uint8_t level;
static unsigned step, phase;
static volatile unsigned phase_in_wait; /* as the mixer has it */

static uint8_t field_samples(void)
{
    return is_50_hertz() ? FIELD_SAMPLES_AT_50 : FIELD_SAMPLES_AT_60;
}

/* 41 / 16 is 256 / 100. */
static __attribute__((noinline)) uint8_t samples_in(uint8_t percent)
{
    uint8_t fraction = (uint8_t)(percent < MOST_SHARE ? percent : MOST_SHARE) * 41U >> 4;
    return (unsigned)fraction * field_samples() >> 8;
}

void set_music_share(unsigned char percent)
{
    has_share = true;
    usual_burst = samples_in(percent);
}

void set_music_attack(unsigned char percent)
{
    attack_burst = samples_in(percent);
}

static void connect(bool is_on)
{
    _connect_mixer(is_on);
    _samples_left = 1;
    if (!has_share)
        set_music_share(USUAL_MUSIC_SHARE);
}

static void sound(const Tone *tone)
{
    _sound_mixer(tone);
    step = tone->pitch;
    level = tone->level * LOUDER;
    _mixer_voices[LAST_VOICE].level = level;
    next_burst = attack_burst > usual_burst ? attack_burst : usual_burst;
}

static unsigned low_byte_first(unsigned word)
{
    return word << 8 | word >> 8;
}

/* The voice's samples are half as long as the mixer's. Between bursts the DAC rests halfway, or
 * each would end in a thump. */
static void play_burst(uint8_t burst, unsigned turn, uint8_t swing)
{
    phase += turn * field_samples();
    phase_in_wait = low_byte_first(phase + turn * (uint8_t)(burst + RETURN_SAMPLES));
    if (!burst)
        return;
    _melody_phase = _voice_phase = low_byte_first(phase);
    _samples_left = burst;
    if (_effect_plays)
        _idle_voice(_ticks, burst * 2);
    else
        _idle_mixer();
    PORT(DAC) = (swing / 2 & -LEVEL_STEP) | SERIAL_IDLE;
}

static void tick(void)
{
    if (_effect_plays)
        play_burst(usual_burst, _voice.step * 2, _voice.level);
    else if (level)
        play_burst(next_burst, step, level);
    next_burst = usual_burst;
    _samples_left = 1; /* ends the wait that this may have interrupted */
}

static void idle(unsigned ticks)
{
    _samples_left = 0;
    _melody_phase = _voice_phase = phase_in_wait;
    if (_effect_plays)
        _idle_voice(ticks, 0);
    else if (_ticks == (uint8_t)ticks)
        _idle_mixer();
}

const Output _usual_output = {.pitches = steps,
                              .octave = MIXER_OCTAVE,
                              .bend_at_50 = 4,
                              .voices = 1,
                              .connect = connect,
                              .sound = sound,
                              .tick = tick,
                              .idle = idle};
