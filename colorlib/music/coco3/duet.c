/* A CoCo 3's usual output: two voices by the timer, over timer.s, and samples mixed with them. */
#include "duet.h"

/* A pitch is half a wave, in the timer's counts. */
#define COUNTS 1789773
#define HALF_WAVE(hertz) (unsigned)(COUNTS / (hertz) + 0.5)
static const unsigned half_waves[] = SEMITONES(HALF_WAVE);

/* Each edge costs an interrupt, so what is above 2,200 Hz goes down by octaves, and a silent voice
 * is given the lowest pitch. */
enum { SHORTEST = COUNTS / 2200, LONGEST = 32000 };

static void sound(const Tone *tone)
{
    unsigned half_wave = tone->level ? tone->pitch : LONGEST;
    while (half_wave < SHORTEST)
        half_wave *= 2;
    _set_timer_voice(half_wave, tone);
}

static bool had_sample;

static void tick(void)
{
    _fade_parts();
    if (had_sample && !_sample_output) {
        had_sample = false;
        _choose_output();
    }
}

const Output _usual_output = {.pitches = half_waves,
                              .bend_at_50 = -3,
                              .voices = 2,
                              .effect_voice = 1,
                              .dividend = &(const uint32_t){COUNTS * STEP_PER_HERTZ},
                              .connect = _connect_timer,
                              .sound = sound,
                              .tick = tick,
                              .idle = _idle_timer};

void set_music_share(unsigned char percent)
{
    (void)percent;
}

void set_music_attack(unsigned char percent)
{
    (void)percent;
}

bool _make_way_for_sample(uint8_t tag)
{
    stop_sound();
    if (tag != SAMPLE_TAG)
        return false;
    _sample_output = &_usual_output;
    had_sample = true;
    _choose_output();
    return true;
}

void play_sample(const unsigned char *sample)
{
    uint8_t flags = _mask_clock();
    if (_make_way_for_sample(sample[0]))
        _start_sample(sample[1], sample + 2);
    _restore_clock(flags);
}
