/* Whole files in and out. Each call reports its own failure, at `where` if it takes one. */
#ifndef SUPPORT_FILE_H
#define SUPPORT_FILE_H

#include "support/diagnostics.h"

enum { LARGEST_FILE = 64 << 20 };

/* Returns the bytes of a file, or NULL. */
Source *file_read(Arena *arena, Diagnostics *diagnostics, Location where, const char *path);

/* As file_read, then source_as_text. */
Source *file_read_text(Arena *arena, Diagnostics *diagnostics, Location where, const char *path);

/* The same for a file that a command line names, where "-" is standard input. */
Source *file_read_input(Arena *arena, Diagnostics *diagnostics, const char *path);

/* Returns a copy with '\n' for every kind of line end, without a byte-order mark, and cut at the
 * Ctrl-Z that CP/M and DOS end a text with. UTF-16 is an error, and so are lines after a Ctrl-Z;
 * both give NULL. */
Source *source_as_text(Arena *arena, Diagnostics *diagnostics, const Source *raw);

/* Replaces the file whole or not at all, and keeps its permissions and any symbolic link that leads
 * to it. The path "-" is standard output. */
bool file_write(Diagnostics *diagnostics, const char *path, const void *bytes, size_t size);

/* Whether file_write has somewhere to put it: to be asked before work that would be lost. */
bool file_can_be_written(Arena *arena, Diagnostics *diagnostics, const char *path);

/* Reports what errno says of a file that was written as a stream. Returns false. */
bool report_failed_write(Diagnostics *diagnostics, const char *path);

/* Whether the path leads to a regular file that is not empty. */
bool file_has_contents(const char *path);

/* Whether both paths lead to one regular file. */
bool is_same_file(const char *path, const char *other_path);
/* The same, where neither need be there yet. */
bool is_same_output(const char *path, const char *other);

/* A path's folder, its last part, and that part's extension from the dot on ("" if it has none). */
const char *path_folder(Arena *arena, const char *path);
const char *path_name(const char *path);
const char *path_extension(const char *path);

/* Where a name leads from the folder of the file at `path`. */
const char *path_beside(Arena *arena, const char *path, const char *name);

#endif
