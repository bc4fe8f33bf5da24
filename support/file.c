/* Reading files, making text of them, and replacing them so that a failure leaves the old one. */
#include "support/file.h"

#include <assert.h>
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/buffer.h"
#include "support/text.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum { CONTROL_Z = 0x1A, CPM_RECORD_SIZE = 128, MOST_LINKS = 40 };

static Source *new_source(Arena *arena, const char *name, const char *text, size_t size)
{
    Source *source = NEW(arena, Source);
    *source = (Source){arena_string(arena, name), text, size};
    return source;
}

static void report_failed_read(Diagnostics *diagnostics, Location where, const char *name)
{
    report_error(diagnostics, where, "cannot read '%s': %s", name, strerror(errno));
}

static Source *read_stream(Arena *arena, Diagnostics *diagnostics, Location where, const char *name,
                           FILE *stream)
{
    Buffer contents = buffer_new(arena);
    char block[16384];
    size_t size;
    while (contents.size <= LARGEST_FILE && (size = fread(block, 1, sizeof block, stream)) > 0)
        buffer_add(&contents, block, size);
    if (ferror(stream))
        report_failed_read(diagnostics, where, name);
    else if (contents.size > LARGEST_FILE)
        report_error(diagnostics, where, "'%s' is larger than the limit of %d MB", name,
                     LARGEST_FILE >> 20);
    else
        return new_source(arena, name, contents.bytes, contents.size);
    return NULL;
}

Source *file_read(Arena *arena, Diagnostics *diagnostics, Location where, const char *path)
{
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        report_failed_read(diagnostics, where, path);
        return NULL;
    }
    Source *source = read_stream(arena, diagnostics, where, path, stream);
    fclose(stream);
    return source;
}

static bool is_padding(char c)
{
    return c == '\0' || c == CONTROL_Z || strchr(" \t\n\f", c);
}

static Location place_in(const Source *text, size_t offset)
{
    assert(offset <= text->size);
    Location where = {text, 1, .column = 1};
    for (size_t i = 0; i < offset; i++) {
        where.column++;
        if (text->text[i] == '\n')
            where = (Location){text, where.line + 1, .column = 1};
    }
    return where;
}

/* Whether the text may end at its Ctrl-Z. CP/M fills up a file's last record with whatever was in
 * its buffer, so a little may follow that was never meant; more than that is the user's. */
static bool may_end_at(Diagnostics *diagnostics, const Source *text, size_t end, size_t file_size)
{
    size_t rest = end;
    while (rest < text->size && is_padding(text->text[rest]))
        rest++;
    if (rest == text->size)
        return true;
    bool has_lines = memchr(text->text + rest, '\n', text->size - rest);
    if (text->size - end > CPM_RECORD_SIZE || (has_lines && file_size % CPM_RECORD_SIZE))
        return report_error(diagnostics, place_in(text, end),
                            "a Ctrl-Z ends the file here, but text follows; delete one of them");
    report_warning(diagnostics, place_in(text, end), "what follows this Ctrl-Z is ignored");
    return true;
}

Source *source_as_text(Arena *arena, Diagnostics *diagnostics, const Source *raw)
{
    if (starts_with(raw->text, "\xFF\xFE") || starts_with(raw->text, "\xFE\xFF")) {
        report_error(diagnostics, (Location){.source = raw},
                     "the file is in UTF-16; save it as UTF-8 or ASCII");
        return NULL;
    }
    char *text = arena_allocate(arena, raw->size + 1);
    size_t size = 0;
    size_t first = 0;
    if (starts_with(raw->text, BYTE_ORDER_MARK))
        first = strlen(BYTE_ORDER_MARK);
    for (size_t i = first; i < raw->size; i++) {
        if (raw->text[i] != '\r')
            text[size++] = raw->text[i];
        else if (i + 1 == raw->size || raw->text[i + 1] != '\n')
            text[size++] = '\n';
    }
    Source *source = new_source(arena, raw->name, text, size);
    char *end = memchr(text, CONTROL_Z, size);
    if (!end)
        return source;
    if (!may_end_at(diagnostics, source, (size_t)(end - text), raw->size))
        return NULL;
    *end = '\0';
    source->size = (size_t)(end - text);
    return source;
}

Source *file_read_text(Arena *arena, Diagnostics *diagnostics, Location where, const char *path)
{
    const Source *raw = file_read(arena, diagnostics, where, path);
    if (!raw)
        return NULL;
    return source_as_text(arena, diagnostics, raw);
}

Source *file_read_input(Arena *arena, Diagnostics *diagnostics, const char *path)
{
    if (strcmp(path, "-") != 0)
        return file_read_text(arena, diagnostics, NOWHERE, path);
    const Source *raw = read_stream(arena, diagnostics, NOWHERE, "<stdin>", stdin);
    if (!raw)
        return NULL;
    return source_as_text(arena, diagnostics, raw);
}

static bool is_one_file(const struct stat *file, const struct stat *other)
{
    return file->st_dev == other->st_dev && file->st_ino == other->st_ino;
}

/* The stream that is already open on a path such as /dev/stdout, or NULL. */
static FILE *standard_stream(const char *path)
{
    struct stat file, open;
    if (strcmp(path, "-") == 0)
        return stdout;
    if (lstat(path, &file) || !S_ISLNK(file.st_mode) || stat(path, &file))
        return NULL;
    if (fstat(STDOUT_FILENO, &open) == 0 && is_one_file(&file, &open))
        return stdout;
    if (fstat(STDERR_FILENO, &open) == 0 && is_one_file(&file, &open))
        return stderr;
    return NULL;
}

/* Where a path's symbolic links end, whether or not a file is there. */
static const char *follow_links(Arena *arena, const char *path)
{
    char target[PATH_MAX];
    for (int links = 0; links < MOST_LINKS; links++) {
        ssize_t length = readlink(path, target, sizeof target);
        if (length < 0)
            break;
        int folder_length = *target == '/' ? 0 : (int)(path_name(path) - path);
        path = arena_printf(arena, "%.*s%.*s", folder_length, path, (int)length, target);
    }
    return path;
}

/* The name that a new file must take to replace this one; NULL for a device, a pipe and the like,
 * which can only be written in place. */
static const char *name_to_replace(Arena *arena, const char *path)
{
    const char *name = follow_links(arena, path);
    bool is_new = access(path, F_OK) && errno == ENOENT;
    return is_new || is_same_file(path, name) ? name : NULL;
}

static bool write_and_close(FILE *stream, const void *bytes, size_t size)
{
    if (!stream)
        return false;
    bool written = size == 0 || fwrite(bytes, 1, size, stream) == size;
    if (stream != stdout && stream != stderr)
        return fclose(stream) == 0 && written;
    written &= fflush(stream) == 0 && !ferror(stream);
    clearerr(stream); /* the caller reports it, so close_output need not */
    return written;
}

static bool replace(Arena *arena, const char *path, const void *bytes, size_t size)
{
    enum { PERMISSIONS = S_IRWXU | S_IRWXG | S_IRWXO };
    struct stat old;
    const char *temporary =
        arena_printf(arena, "%s/.cc6809-%ld.tmp", path_folder(arena, path), (long)getpid());
    FILE *stream = fopen(temporary, "wb");
    if (stream && stat(path, &old) == 0)
        fchmod(fileno(stream), old.st_mode & PERMISSIONS); /* not every file system has them */
    void (*action)(int) = signal(SIGXFSZ, SIG_IGN);        /* which would leave the temporary */
    bool done = write_and_close(stream, bytes, size) && !rename(temporary, path);
    int error = errno;
    signal(SIGXFSZ, action);
    if (!done)
        remove(temporary);
    errno = error;
    return done;
}

bool report_failed_write(Diagnostics *diagnostics, const char *path)
{
    if (strcmp(path, "-") == 0)
        return report_error(diagnostics, NOWHERE, "cannot write to standard output");
    return report_error(diagnostics, NOWHERE, "cannot write '%s': %s", path, strerror(errno));
}

static bool write_anywhere(Arena *arena, const char *path, const void *bytes, size_t size)
{
    FILE *stream = standard_stream(path);
    if (stream)
        return write_and_close(stream, bytes, size);
    const char *name = name_to_replace(arena, path);
    if (name)
        return replace(arena, name, bytes, size);
    return write_and_close(fopen(path, "wb"), bytes, size);
}

bool file_write(Diagnostics *diagnostics, const char *path, const void *bytes, size_t size)
{
    Arena *arena = arena_new();
    bool done = write_anywhere(arena, path, bytes, size);
    if (!done)
        report_failed_write(diagnostics, path);
    arena_free(arena);
    return done;
}

bool file_can_be_written(Arena *arena, Diagnostics *diagnostics, const char *path)
{
    struct stat status;
    if (standard_stream(path))
        return true;
    const char *name = name_to_replace(arena, path);
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        errno = EISDIR;
    else if (access(name ? path_folder(arena, name) : path, W_OK) == 0)
        return true;
    return report_failed_write(diagnostics, path);
}

bool file_has_contents(const char *path)
{
    struct stat file;
    return stat(path, &file) == 0 && S_ISREG(file.st_mode) && file.st_size > 0;
}

bool is_same_file(const char *path, const char *other_path)
{
    struct stat file, other;
    return stat(path, &file) == 0 && S_ISREG(file.st_mode) && stat(other_path, &other) == 0 &&
           is_one_file(&file, &other);
}

bool is_same_output(const char *path, const char *other)
{
    Arena *arena = arena_new();
    char folder[PATH_MAX], other_folder[PATH_MAX];
    bool is_same = strcmp(path_name(path), path_name(other)) == 0 &&
                   realpath(path_folder(arena, path), folder) &&
                   realpath(path_folder(arena, other), other_folder) &&
                   strcmp(folder, other_folder) == 0;
    arena_free(arena);
    return is_same || is_same_file(path, other);
}

const char *path_folder(Arena *arena, const char *path)
{
    size_t length = (size_t)(path_name(path) - path);
    if (!length)
        return ".";
    bool is_root = length == 1; /* which keeps its slash */
    return arena_copy(arena, path, length - !is_root);
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path)
{
    const char *dot = strrchr(path_name(path), '.');
    return dot ? dot : "";
}

const char *path_beside(Arena *arena, const char *path, const char *name)
{
    if (*name == '/')
        return name;
    return arena_printf(arena, "%.*s%s", (int)(path_name(path) - path), path, name);
}
