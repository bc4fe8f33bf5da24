/* What a program has changed on its disk, in a form that outlasts the build of its page.
 *
 * A page comes with a fresh disk. The saves say how the disk in the drive differs from that one,
 * both in sectors and in files. The same fresh disk gets the sectors back, and so is just as it was
 * left. Any other gets the files, and keeps its own new ones wherever the program had not written.
 * A file for which it has no room waits in the saves, until the program writes one of that name.
 * It gets the sectors too, wherever it then has no file, since some programs save without one.
 *
 * Browsers hold saves that earlier releases made, so their form stays as it is. */
#ifndef EMU6809_WEB_SAVES_H
#define EMU6809_WEB_SAVES_H

#include "formats/volume.h"

typedef struct {
    VolumeFile file;
    bool is_removed;
} FileChange;

typedef VECTOR(FileChange) FileChangeVector;

/* Adds them to `out`. */
void saves_make(const Volume *fresh, const Volume *used, const FileChangeVector *waiting,
                Buffer *out);

/* Changes a fresh disk. What cannot be put back joins `waiting`, and points into `saves`. Returns a
 * sentence for the player on that, or NULL. */
const char *saves_apply(Volume *volume, const uint8_t *saves, size_t size,
                        FileChangeVector *waiting);

#endif
