/* Writes an arrangement as the bytes that the music library plays. They live on in users' projects,
 * so they must keep their meaning: docs/music.md defines it. */
#ifndef TOOLS_SND6809_TUNE_H
#define TOOLS_SND6809_TUNE_H

#include "support/buffer.h"
#include "tools/snd6809/arrange.h"

bool tune_encode(Diagnostics *diagnostics, Location where, const Arrangement *arrangement,
                 Buffer *tune);

#endif
