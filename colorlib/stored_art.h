/* Art that png2gph has packed, or has written to a file of its own. All of these trust that the
 * bytes are what png2gph made. */
#ifndef STORED_ART_H
#define STORED_ART_H

#include <colorlib.h>
#include <unpack.h>

/* Unpacks what `png2gph --picture` made onto video.page, from line y down. Returns false, and draws
 * nothing, unless it is as wide as the page and lies wholly on it. */
_Bool draw_picture(int y, const void *picture);

/* Each makes art ready that has been unpacked or read into RAM, where it must then stay. To do so
 * again does no harm, and is needed if the bytes have been moved. */
const Tiles *open_tiles(void *bytes);
/* Returns the first frame. */
const Object *open_objects(void *bytes);

/* Any frame of a sheet, from its first. */
const Object *object_frame(const Object *first, unsigned char number);

#endif
