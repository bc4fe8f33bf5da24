/* Turns a recording into the bytes that play_sample takes, which docs/music.md defines. */
#ifndef TOOLS_SND6809_SAMPLE_H
#define TOOLS_SND6809_SAMPLE_H

#include "support/buffer.h"
#include "support/diagnostics.h"

/* A sample's period counts 256 of the CoCo 3's timer, or 64 of a CoCo 2's cycles. */
enum { SHORTEST_PERIOD = 2, MIDDLE_PERIOD, LONGEST_PERIOD };

static inline double sample_rate(int period)
{
    return 3579545.0 / 256 / period;
}

bool sample_encode(Diagnostics *diagnostics, const Source *file, int period, Buffer *sample);

#endif
