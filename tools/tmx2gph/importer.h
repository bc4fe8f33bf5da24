/* What every part of tmx2gph works with: memory, messages, and the files that have been read.
 *
 * Only the first error is reported. A function that has failed gives a harmless value, so a caller
 * may read on, and ask has_failed before it trusts the result. */
#ifndef TOOLS_TMX2GPH_IMPORTER_H
#define TOOLS_TMX2GPH_IMPORTER_H

#include "support/map.h"
#include "support/vector.h"
#include "tools/png2gph/picture.h"

typedef Source *FileReader(Arena *arena, Diagnostics *diagnostics, Location where,
                           const char *path);

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    FileReader *read_file;
    StringVector paths;                       /* of the files that were read, once each */
    Map files, pictures, tilesets, templates; /* by path */
} Importer;

/* Reports an error, unless there has been one. Returns false. */
bool refuse(Importer *importer, Location where, const char *format, ...) PRINTF_LIKE(3, 4);

static inline bool has_failed(const Importer *importer)
{
    return importer->diagnostics->errors > 0;
}

/* The path of a file that is named at `where`, from the folder of the file that names it. */
const char *path_from(Importer *importer, Location where, const char *name);

/* These return NULL after an error. `where` is the place that asks for the file. */
const Source *import_text(Importer *importer, Location where, const char *path);
const Picture *import_picture(Importer *importer, Location where, const char *path);

#endif
