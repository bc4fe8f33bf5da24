/* All that a web page needs to start a program, in one run of bytes. It is no stored format: the
 * page that holds a bundle holds its reader too. */
#ifndef FORMATS_BUNDLE_H
#define FORMATS_BUNDLE_H

#include "formats/formats.h"

typedef struct {
    Image image; /* with its machine and its entry, and no banks or files */
    int kilobytes;
    bool needs_6309;
    Source disk; /* its image; or empty, for a blank one */
} Bundle;

void bundle_encode(const Bundle *bundle, Buffer *out);
/* The result points into the bytes, which are those of bundle_encode. */
Bundle bundle_decode(Arena *arena, const uint8_t *bytes, size_t size);

#endif
