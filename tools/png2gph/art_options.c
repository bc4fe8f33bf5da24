/* Modes, sizes and colours, as they are written on a command line. */
#include "tools/png2gph/art_options.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

bool parse_mode_option(Diagnostics *diagnostics, const char *text, const VideoMode **mode)
{
    *mode = video_mode_named(text);
    return *mode ||
           report_error(diagnostics, NOWHERE, "there is no mode '%s'; see png2gph --help", text);
}

bool parse_size_option(Diagnostics *diagnostics, const char *option, const char *text, int *width,
                       int *height)
{
    char *end;
    long across = strtol(text, &end, 10), down = 0;
    if (tolower((unsigned char)*end) == 'x')
        down = strtol(end + 1, &end, 10);
    *width = (int)across;
    *height = (int)down;
    return (!*end && across > 0 && down > 0 && across <= LARGEST_SIDE && down <= LARGEST_SIDE) ||
           report_error(diagnostics, NOWHERE, "%s takes a size in pixels such as 16x12, not '%s'",
                        option, text);
}

bool parse_key_option(Diagnostics *diagnostics, const char *text, int *key)
{
    const char *digits = text + (*text == '#');
    *key = (int)strtol(digits, NULL, 16);
    return (strlen(digits) == 6 && strspn(digits, "0123456789ABCDEFabcdef") == 6) ||
           report_error(diagnostics, NOWHERE,
                        "--transparent takes a colour such as FF00FF, not '%s'", text);
}
