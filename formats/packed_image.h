/* Programs that unpack themselves where they are loaded. */
#ifndef FORMATS_PACKED_IMAGE_H
#define FORMATS_PACKED_IMAGE_H

#include "formats/formats.h"

/* `unpacker` is runtime/load/unpacker.s, in a form that can reach all of the image, and it will run
 * at `scratch`. Returns the image itself if packing gains nothing. No two segments overlap. */
Image image_packed(Arena *arena, const Image *image, const Segment *unpacker, int scratch);

#endif
