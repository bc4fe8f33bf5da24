/* What the CoCo 3's own part of the music library shares. */
#ifndef COLORLIB_MUSIC_COCO3_DUET_H
#define COLORLIB_MUSIC_COCO3_DUET_H

#include "../player.h"

/* Ends any effect or sample. If this is a sample's tag, it then connects the timer and returns
 * true. The clock must be masked. */
bool _make_way_for_sample(uint8_t tag);

/* timer.s and far_timer.s. A sample clears _sample_output at its end. */
void _connect_timer(bool is_on);
void _set_timer_voice(unsigned half_wave, const Tone *tone);
void _start_sample(uint8_t period, const uint8_t *levels);
/* The levels are in the window of the MMU's second task. */
void _start_far_sample(uint8_t period, const uint8_t *levels);
Idler _idle_timer;

#endif
