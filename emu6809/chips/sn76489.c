/* The SN76489A's registers and counters. */
#include "emu6809/chips/sn76489.h"

#include <assert.h>

#include "support/number.h"

enum { CHOOSES = 0x80, ATTENUATION = 0x10, SILENT = 15, LONGEST_PERIOD = 1024 };
enum { NOISE_VOICE = 3, NOISE_IS_WHITE = 4, NOISE_RATE = 3, NOISE_TOP = 14 };

void sn76489_start(Sn76489 *chip)
{
    *chip = (Sn76489){.noise = 1 << NOISE_TOP};
    for (int i = 0; i < SN76489_VOICES; i++)
        chip->voices[i] = (Sn76489Voice){.attenuation = SILENT, .left = 1};
}

void sn76489_write(Sn76489 *chip, uint8_t byte)
{
    if (byte & CHOOSES)
        chip->chosen = byte;
    int which = chip->chosen >> 5 & 3;
    Sn76489Voice *voice = &chip->voices[which];
    if (chip->chosen & ATTENUATION) {
        voice->attenuation = byte & 0x0F;
    } else if (which == NOISE_VOICE) {
        voice->period = byte & 0x07;
        chip->noise = 1 << NOISE_TOP;
    } else if (byte & CHOOSES) {
        voice->period = (voice->period & 0x3F0) | (byte & 0x0F);
    } else {
        voice->period = (byte & 0x3F) << 4 | (voice->period & 0x0F);
    }
}

static int period_of(const Sn76489Voice *voice)
{
    return voice->period ? voice->period : LONGEST_PERIOD;
}

static void step_noise(Sn76489 *chip)
{
    Sn76489Voice *voice = &chip->voices[NOISE_VOICE];
    unsigned feedback = chip->noise;
    if (voice->period & NOISE_IS_WHITE)
        feedback ^= chip->noise >> 1;
    chip->noise = chip->noise >> 1 | (feedback & 1) << NOISE_TOP;
    voice->is_high = chip->noise & 1;
    int rate = voice->period & NOISE_RATE;
    voice->left += rate == NOISE_RATE ? 2 * period_of(voice - 1) : 32 << rate;
}

int sn76489_run(Sn76489 *chip, int counts)
{
    assert(counts > 0);
    for (int i = 0; i < SN76489_VOICES; i++)
        if (chip->voices[i].attenuation != SILENT)
            counts = smaller(counts, chip->voices[i].left);
    for (int i = 0; i < NOISE_VOICE; i++) {
        Sn76489Voice *voice = &chip->voices[i];
        for (voice->left -= counts; voice->left <= 0; voice->left += period_of(voice))
            voice->is_high = !voice->is_high;
    }
    for (chip->voices[NOISE_VOICE].left -= counts; chip->voices[NOISE_VOICE].left <= 0;)
        step_noise(chip);
    return counts;
}

int sn76489_output(const Sn76489 *chip)
{
    static const int levels[] = {1000, 794, 631, 501, 398, 316, 251, 200,
                                 158,  126, 100, 79,  63,  50,  40,  0};
    int sum = 0;
    for (int i = 0; i < SN76489_VOICES; i++)
        sum += chip->voices[i].is_high * levels[chip->voices[i].attenuation];
    return sum;
}
