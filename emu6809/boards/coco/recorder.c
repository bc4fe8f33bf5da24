/* The tape recorder, with PLAY held down. It plays what followed the program on its tape, a cycle
 * of a square wave for each bit. The tape stands still for the half second that the motor takes to
 * start, which also serves as the silence before a leader. */
#include "emu6809/boards/coco/coco.h"

enum { ZERO_HERTZ = 1200, ONE_HERTZ = 2400 };

void recorder_set_motor(Coco *coco, bool is_on)
{
    Recorder *recorder = &coco->recorder;
    if (is_on == recorder->is_running)
        return;
    recorder_level(coco);
    recorder->is_running = is_on;
    recorder->bit_start = coco_now(coco) + coco_timing(coco)->ticks_per_second / 2;
}

bool recorder_level(Coco *coco)
{
    Recorder *recorder = &coco->recorder;
    const Buffer *tape = &coco->board.tape;
    uint64_t now = coco_now(coco);
    while (recorder->is_running && recorder->bit_start <= now && recorder->bit / 8 < tape->size) {
        bool is_one = tape->bytes[recorder->bit / 8] >> recorder->bit % 8 & 1;
        uint64_t length = coco_timing(coco)->ticks_per_second / (is_one ? ONE_HERTZ : ZERO_HERTZ);
        if (now - recorder->bit_start < length)
            return now - recorder->bit_start >= length / 2;
        recorder->bit_start += length;
        recorder->bit++;
    }
    return true;
}
