/* Users' words, file names and bytes, made fit for a C header that a converter writes. */
#ifndef SUPPORT_C_TEXT_H
#define SUPPORT_C_TEXT_H

#include <stdint.h>

#include "support/buffer.h"
#include "support/diagnostics.h"

enum { BYTES_PER_ROW = 16 };

/* For the value of --name. */
bool check_c_name(Diagnostics *diagnostics, const char *name);

/* The file's name in lower case, with no extension. One that starts with no letter gets `prefix`.
 */
const char *c_name_from_path(Arena *arena, const char *path, const char *prefix);

const char *in_capitals(Arena *arena, const char *name);

/* With nothing in it that could end the comment or its line. */
const char *as_c_comment(Arena *arena, const char *text);

/* Whole lines for an initializer. The second lays them out as an array at the top level has them.
 */
void add_c_bytes(Buffer *text, const uint8_t *bytes, int count, int per_row, int indent);
void add_c_array_bytes(Buffer *text, const Buffer *bytes);

#endif
