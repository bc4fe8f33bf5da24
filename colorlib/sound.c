/* Lists of notes. The clock interrupt steps through them and voice.s makes the sound. Whatever
 * starts a sound silences the voice first, so the interrupt never meets one half set up. */
#include "primitives.h"

enum { LOUDEST = 63, TONE_VOLUME = 40 };

static const Note *volatile note; /* NULL in silence */
static volatile uint8_t fields_left;

static void begin_note(const Note *next)
{
    fields_left = next->fields;
    if (!next->fields) {
        stop_sound();
        return;
    }
    note = next;
    _voice.step = next->hertz * STEP_PER_HERTZ;
    _voice.level = next->volume * 4;
    _voice.wave = next->wave;
}

void _advance_notes(void)
{
    const Note *now = note;
    if (!now)
        return;
    if (--fields_left == 0) {
        begin_note(now + 1);
        return;
    }
    int volume = _voice.level / 4 + now->fade;
    _voice.level = (volume < 0 ? 0 : volume > LOUDEST ? LOUDEST : volume) * 4;
    _voice.step += now->slide * STEP_PER_HERTZ;
}

void play_sound(const Note *notes)
{
    _silence_voice();
    begin_note(notes);
    if (notes->fields)
        _start_voice();
}

void play_tone(unsigned hertz, unsigned char fields)
{
    static Note tone[2];
    _silence_voice();
    tone[0].fields = fields;
    tone[0].hertz = hertz;
    tone[0].volume = TONE_VOLUME;
    play_sound(tone);
}

void stop_sound(void)
{
    _silence_voice();
    note = NULL;
}

bool sound_playing(void)
{
    return note != NULL;
}
