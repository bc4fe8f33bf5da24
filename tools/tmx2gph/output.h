/* What tmx2gph writes: a C header, and perhaps files for a disk. */
#ifndef TOOLS_TMX2GPH_OUTPUT_H
#define TOOLS_TMX2GPH_OUTPUT_H

#include "tools/tmx2gph/convert.h"

enum { PART_TILES = 1, PART_LEVELS = 2 };

typedef struct {
    const char *name;   /* an identifier, which starts every other */
    const char *header; /* its path, beside which the other files go */
    const char *mode;
    int packed, binary; /* the PART_ bits of what is packed, and of what is in files */
} OutputOptions;

typedef struct {
    const char *path;
    Buffer bytes;
} OutputFile;

typedef struct {
    VECTOR(OutputFile) files; /* the header is the last */
    Buffer report;            /* lines, for the user */
} Output;

bool make_output(Importer *importer, const Converted *converted, const OutputOptions *options,
                 Output *output);

#endif
