/* Checks a MIDI file before libsmf sees it. */
#ifndef TOOLS_SND6809_SCREEN_H
#define TOOLS_SND6809_SCREEN_H

#include "support/buffer.h"
#include "support/diagnostics.h"

/* The meta events that are passed on. The first two stand for the file's 0x51 and 0x58, at each of
 * which libsmf would go through the whole tune again. */
enum { META = 0xFF, META_TEMPO = 0x71, META_METER = 0x78, META_MARKER = 0x06, META_END = 0x2F };

enum { MICROSECONDS = 1000000 };

/* Whether it starts as a MIDI file does, bare or in a RIFF wrapper. */
bool is_midi_file(const Source *file);

/* Fills `safe` with the same music, in a form that libsmf reads rightly; or reports the damage. */
bool screen_midi_file(Diagnostics *diagnostics, const Source *file, Buffer *safe);

#endif
