/* The SN76489A sound chip: three square waves and a noise, each with its own attenuator. Its time
 * is in counts, of which it makes one for 16 cycles of its clock. It takes bytes and gives none:
 *
 *   1 v v 0 d d d d   chooses voice v's period, and sets its low four bits
 *   1 v v 1 d d d d   chooses its attenuation, and sets it: 2 dB a step, and 15 is silence
 *   0 - d d d d d d   sets the high six bits of the period that was chosen, or all of anything else
 *
 * A wave turns over once a period, and 0 stands for 1,024. In place of a period, voice 3 has bit 2
 * for white noise and not a thin pulse, and bits 1-0 for its rate: a step in 32, 64 or 128 counts,
 * or in each wave of voice 2. Setting those starts the noise afresh.
 *
 * A real chip comes on making any sound at all, and is deaf for two counts after a byte. This one
 * starts silent, and takes every byte. */
#ifndef EMU6809_CHIPS_SN76489_H
#define EMU6809_CHIPS_SN76489_H

#include <stdbool.h>
#include <stdint.h>

enum { SN76489_VOICES = 4, SN76489_DIVIDER = 16, SN76489_LOUDEST = 4000 };

typedef struct {
    int period;
    int attenuation;
    int left; /* counts until it next turns over, from 1 */
    bool is_high;
} Sn76489Voice;

typedef struct {
    Sn76489Voice voices[SN76489_VOICES];
    uint8_t chosen; /* the last byte that had bit 7 */
    unsigned noise; /* a shift register of 15 bits */
} Sn76489;

void sn76489_start(Sn76489 *chip);
void sn76489_write(Sn76489 *chip, uint8_t byte);

/* Runs for so many counts, or until the output may have changed. Returns how many it took. */
int sn76489_run(Sn76489 *chip, int counts);

/* From 0 to SN76489_LOUDEST. */
int sn76489_output(const Sn76489 *chip);

#endif
