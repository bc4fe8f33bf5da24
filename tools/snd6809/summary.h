/* What the user is told of a tune. */
#ifndef TOOLS_SND6809_SUMMARY_H
#define TOOLS_SND6809_SUMMARY_H

#include "support/buffer.h"
#include "tools/snd6809/arrange.h"

/* Adds the tune's length, the channels that it came from, and what it will cost a CoCo 3. */
void summarize(const Arrangement *arrangement, Buffer *text);

#endif
