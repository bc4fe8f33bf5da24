/* Gives the tune's parts and the effect to an output. The effect borrows one of its voices, whose
 * part goes on unheard meanwhile.
 *
 * _start_voice and _silence_voice take the place of the weak ones in voice.s, so that sound.c steps
 * through an effect's notes as ever, and knows nothing of tunes. */
#include "player.h"

const Output *_output, *volatile _sample_output, *_leading_output, *_chosen_output;
volatile bool _effect_plays;

static void (*advance_effect)(void);
static Tone effect;
static uint8_t lent_voice; /* plus 1; 0 if the effect has none */

/* An effect or a sample may keep the output connected while the tune is not playing. */
void _sound_part(Part *part)
{
    const Output *output = _output;
    if (!output || part->tone.voice >= output->voices ||
        (uint8_t)(part->tone.voice + 1) == lent_voice)
        return;
    if (_tune_state != TUNE_PLAYS)
        part->tone.level = 0;
    if (part->tone.level)
        part->tone.pitch = _pitch_of(part->note, output);
    output->sound(&part->tone);
}

void _sound_parts(void)
{
    for (Part *part = _parts; part != _parts + VOICES; part++)
        _sound_part(part);
}

/* In every other four ticks, each part in turn loses two steps, down to half of its volume. */
void _fade_parts(void)
{
    uint8_t voice = _ticks % (2 * VOICES);
    if (voice >= _output->voices)
        return;
    Part *part = &_parts[voice];
    if (part->tone.level >= (uint8_t)(part->volume / 2 + 2 * LEVEL_STEP)) {
        part->tone.level -= 2 * LEVEL_STEP;
        _sound_part(part);
    }
}

static void take_voice_back(void)
{
    if (lent_voice) {
        lent_voice = 0;
        Part *part = &_parts[effect.voice];
        part->tone.voice = effect.voice; /* there may have been no tune yet */
        _sound_part(part);
    }
}

static void tick(void)
{
    _count_tune_time();
    if (_effect_plays)
        advance_effect();
    const Output *output = _output;
    if (output && output->tick)
        output->tick();
}

static void connect(const Output *wanted)
{
    PORT(SOUND_GATE) &= ~CONTROL_LINE;
    if (_output)
        _output->connect(false);
    _output = wanted;
    lent_voice = 0;
    _voice_tick = NULL;
    _voice_idle = NULL;
    if (!wanted)
        return;
    wanted->connect(true);
    _sound_parts();
    _voice_tick = wanted->tick ? tick : _count_tune_time;
    _voice_idle = wanted->idle;
    PORT(MUX_LOW) &= ~CONTROL_LINE;
    PORT(MUX_HIGH) = (PORT(MUX_HIGH) & ~CONTROL_LINE) | wanted->multiplexer;
    PORT(SOUND_GATE) |= CONTROL_LINE;
}

void _choose_output(void)
{
    const Output *wanted = _sample_output;
    if (!wanted && (_tune_state == TUNE_PLAYS || _effect_plays)) {
        wanted = _chosen_output ? _chosen_output : &_usual_output;
        if (_leading_output && !_effect_plays)
            wanted = _leading_output;
    }
    if (wanted != _output)
        connect(wanted);
}

/* ---- Effects ---- */

static void sound_effect(void)
{
    /* The lowest whose pitch every output can hold. */
    enum { LOWEST_STEP = 56 * STEP_PER_HERTZ };
    static unsigned divided;
    const Output *output = _output;
    if (!_effect_plays || !output->dividend)
        return;
    uint8_t voice = output->effect_voice;
    if (_voice.wave && output->voices == VOICES)
        voice++;
    if (voice != effect.voice)
        take_voice_back();
    unsigned step = _voice.step;
    if (step < LOWEST_STEP)
        step = LOWEST_STEP;
    if (!lent_voice || step != divided)
        effect.pitch = _divide_to_word(divided = step, output->dividend);
    lent_voice = voice + 1;
    effect.voice = voice;
    effect.wave = _voice.wave;
    effect.level = _voice.level / 2 & -LEVEL_STEP;
    output->sound(&effect);
}

/* Notes count sixtieths of a second, so at 50 Hz every fifth tick takes two steps. */
static void advance_notes(void)
{
    static uint8_t fifth;
    _advance_notes();
    if (is_50_hertz() && ++fifth == 5) {
        fifth = 0;
        _advance_notes();
    }
    sound_effect();
}

void _start_voice(void)
{
    uint8_t flags = _mask_clock();
    advance_effect = advance_notes;
    _effect_plays = true;
    _choose_output();
    sound_effect();
    _restore_clock(flags);
}

void _silence_voice(void)
{
    uint8_t flags = _mask_clock();
    _effect_plays = false;
    if (_sample_output) {
        _sample_output = NULL;
        connect(NULL);
    }
    _choose_output();
    take_voice_back();
    _restore_clock(flags);
}

/* ---- Tunes ---- */

void play_music(const unsigned char *tune, MusicEnding ending)
{
    uint8_t flags = _mask_clock();
    _open_tune(ending, tune);
    _sound_parts();
    _choose_output();
    _restore_clock(flags);
}

static void change_state(TuneState state)
{
    uint8_t flags = _mask_clock();
    if (_tune_state != TUNE_OVER)
        _tune_state = state;
    _choose_output();
    _sound_parts();
    _restore_clock(flags);
}

void stop_music(void)
{
    change_state(TUNE_OVER);
}

void pause_music(void)
{
    change_state(TUNE_PAUSED);
}

void resume_music(void)
{
    change_state(TUNE_PLAYS);
}

bool music_playing(void)
{
    return _tune_state != TUNE_OVER;
}

bool sample_playing(void)
{
    return _sample_output != NULL;
}
