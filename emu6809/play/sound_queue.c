/* A field's samples on their way to the host's queue. */
#include "emu6809/play/sound_queue.h"

#include <string.h>

#include "support/number.h"

/* A field grows or shrinks by one sample for each STRETCH_STEP that the queue's mean length is off.
 * Fewer samples than SHORTEST_FIELD are only the rest of one that was cut short. */
enum { STRETCH_STEP = 96, MEAN_FIELDS = 32, SHORTEST_FIELD = 512 };

static void resample(const SoundOutput *sound, int16_t *samples, int count)
{
    for (int index = 0; index < count; index++) {
        int place = index * (sound->count - 1), past = place % (count - 1);
        const int16_t *before = &sound->samples[place / (count - 1)];
        samples[index] = before[0];
        if (past)
            samples[index] += (before[1] - before[0]) * past / (count - 1);
    }
}

int sound_queue_refill(SoundQueue *queue, int queued, const SoundOutput *sound,
                       int16_t samples[LONGEST_REFILL])
{
    if (sound->count < SHORTEST_FIELD)
        return 0;
    if (!queued && queue->is_playing && SHORTEST_QUEUE + queue->added_length < LONGEST_QUEUE)
        queue->added_length += QUEUE_STEP;
    int length = SHORTEST_QUEUE + queue->added_length;
    queue->is_playing = true;
    queue->mean_length += (queued - queue->mean_length) / MEAN_FIELDS;
    if (!queued)
        queue->mean_length = length;
    if (queued > length + LONGEST_QUEUE)
        return 0;
    int silence = queued ? 0 : length, stretch = (int)(length - queue->mean_length) / STRETCH_STEP;
    int count = sound->count + (int)clamp(stretch, -MOST_STRETCH, MOST_STRETCH);
    memset(samples, 0, silence * sizeof *samples);
    resample(sound, samples + silence, count);
    return silence + count;
}
