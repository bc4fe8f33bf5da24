/* Names from the maps, which the header gives numbers: flags, types of places, and keys. */
#ifndef TOOLS_TMX2GPH_NAMES_H
#define TOOLS_TMX2GPH_NAMES_H

#include "tools/tmx2gph/importer.h"

typedef struct {
    Location where; /* it was first met */
    const char *text;
    int number;
} Name;

typedef struct {
    VECTOR(Name *) list;
    Map by_text;
} Names;

/* Returns the one that is there, if there is one. */
Name *add_name(Importer *importer, Names *names, Location where, const char *text);

/* Numbers them from 1 in alphabetical order, so that moving things in a map changes no number.
 * `what` is their plural, for the message if there are more than `most`. */
bool number_names(Importer *importer, Names *names, int most, const char *what);

/* In capitals, with '_' for each byte that is not a letter or a digit. */
const char *as_identifier(Arena *arena, const char *text);

/* The name of a file without its folder and its extension. */
const char *path_stem(Arena *arena, const char *path);

#endif
