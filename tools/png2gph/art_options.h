/* The values of options that the converters of art have in common. Each reports its own error. */
#ifndef TOOLS_PNG2GPH_ART_OPTIONS_H
#define TOOLS_PNG2GPH_ART_OPTIONS_H

#include "tools/png2gph/sheet.h"

bool parse_mode_option(Diagnostics *diagnostics, const char *text, const VideoMode **mode);
bool parse_size_option(Diagnostics *diagnostics, const char *option, const char *text, int *width,
                       int *height);
/* For --transparent. */
bool parse_key_option(Diagnostics *diagnostics, const char *text, int *key);

#endif
