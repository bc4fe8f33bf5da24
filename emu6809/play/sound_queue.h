/* The samples that wait for the host's sound device. Its clock and the one that paces the fields
 * never quite agree, so each field's samples are stretched by a fraction of a percent to keep the
 * queue at one length. That length starts short, for a quick response, and grows whenever a busy
 * host lets the queue run dry. */
#ifndef EMU6809_PLAY_SOUND_QUEUE_H
#define EMU6809_PLAY_SOUND_QUEUE_H

#include "emu6809/boards/sound.h"

/* In samples. The queue holds four to eight fields. */
enum { SHORTEST_QUEUE = 2800, QUEUE_STEP = 1000, LONGEST_QUEUE = SHORTEST_QUEUE + 3 * QUEUE_STEP };
enum { MOST_STRETCH = 6, LONGEST_REFILL = LONGEST_QUEUE + SOUND_CAPACITY + MOST_STRETCH };

/* It starts zeroed. */
typedef struct {
    int added_length;
    double mean_length;
    bool is_playing; /* if not, an empty queue is nobody's fault */
} SoundQueue;

/* Given how many samples are still queued, makes those that are to follow them, of a field's sound.
 * Returns their count, which may be 0. */
int sound_queue_refill(SoundQueue *queue, int queued, const SoundOutput *sound,
                       int16_t samples[LONGEST_REFILL]);

#endif
