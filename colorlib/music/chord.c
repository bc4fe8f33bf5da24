/* The mixer as an output, and the wait in which it has the whole CPU. */
#include "player.h"

/* The samples in a field are fewer by the gaps that the clock and the wait leave. RUN of them take
 * nearly a field. */
#ifdef __COCO3__
#define SAMPLE_RATE (272.0 * 59.69)
enum { RUN = 255 };
#else
#define SAMPLE_RATE (134.1 * 59.92)
enum { RUN = 128 };
#endif

#define STEP(hertz) MIXER_STEP(hertz, SAMPLE_RATE)
static const unsigned steps[] = SEMITONES(STEP);

void _connect_mixer(bool is_on)
{
    (void)is_on;
    for (volatile MixerVoice *voice = _mixer_voices; voice != _mixer_voices + VOICES; voice++)
        voice->level = 0;
}

/* The kick is better as the low note that it is. */
void _sound_mixer(const Tone *tone)
{
    enum { LOWEST_NOISE = 1024 };
    unsigned step = tone->pitch;
    if (tone->voice == LAST_VOICE) {
        bool is_noise = tone->wave && step >= LOWEST_NOISE;
        _mixer_noise = is_noise ? MIXER_NOISE : MIXER_TONE;
        if (is_noise)
            step = NOISE_STEP;
    }
    volatile MixerVoice *voice = &_mixer_voices[(uint8_t)(LAST_VOICE - tone->voice)];
    voice->step_low = step;
    voice->step_high = step >> 8;
    voice->level = tone->level;
}

static const Output chord = {.pitches = steps,
                             .octave = MIXER_OCTAVE,
                             .bend_at_50 = 3,
                             .voices = VOICES,
                             .connect = _connect_mixer,
                             .sound = _sound_mixer};

/* The rows that have a key or a button down. */
static uint8_t rows_down(void)
{
    uint8_t flags = _mask_clock();
    PORT(KEY_COLUMNS) = 0;
    uint8_t rows = PORT(KEY_ROWS);
    PORT(KEY_COLUMNS) = 0xFF;
    _restore_clock(flags);
    return ~rows & 0x7F;
}

static __attribute__((noinline)) void lead_with(const Output *output)
{
    uint8_t flags = _mask_clock();
    _leading_output = output;
    _choose_output();
    _restore_clock(flags);
}

/* What is down at the start does not count, unless it went down since a wait that has just ended.
 * A chip needs no help, and an effect or a sample is played out first. */
bool wait_for_music(unsigned fields)
{
    enum { JUST_NOW = 8 };
    static uint8_t was_up;
    static unsigned ended;
    unsigned start = field_count;
    if (start - ended > JUST_NOW)
        was_up = 0;
    uint8_t down;
    while (!((down = rows_down()) & was_up)) {
        was_up = ~down;
        if (fields ? field_count - start >= fields : _tune_state == TUNE_OVER)
            break;
        if (_output == &chord && _tune_state == TUNE_PLAYS) {
            _samples_left = RUN;
            _idle_mixer();
        } else {
            lead_with(_chosen_output ? NULL : &chord);
            if (_output != &chord)
                wait_fields(1);
        }
    }
    lead_with(NULL);
    ended = field_count;
    down &= was_up;
    was_up &= ~down;
    return down;
}
