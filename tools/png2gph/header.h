/* The C header that holds converted art, and the report of what that art costs. */
#ifndef TOOLS_PNG2GPH_HEADER_H
#define TOOLS_PNG2GPH_HEADER_H

#include "tools/png2gph/art.h"

typedef struct {
    const char *name;    /* a C identifier */
    const char *command; /* that makes this header; any text */
    bool is_packed;
    bool is_in_file; /* and the header only describes it */
} HeaderOptions;

typedef struct {
    Buffer text;
    Buffer file;        /* if the art is in one */
    const char *report; /* one line */
} ArtHeader;

ArtHeader header_make(Arena *arena, const Art *art, const HeaderOptions *options);

#endif
