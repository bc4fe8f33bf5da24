/* The requests of folder.h, and the host's calls that serve them. */
#include "emu6809/host/folder.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/buffer.h"
#include "support/file.h"
#include "support/number.h"

enum { OPEN = 1, FETCH, STORE, COMMIT, CLOSE, REMOVE, RENAME };
enum { WRITES = 0x02, CREATES = 0x10, EMPTIES = 0x20, EXCLUSIVE = 0x40 };
enum { SECTOR = 256, MOST_BYTES = 0xFFFF * SECTOR, MOST_OPEN = 32, LONGEST_MESSAGE = 2 * SECTOR };

typedef enum {
    SUCCESS = 0,
    NO_SUCH_FILE = 2,
    HOST_FAILED = 5,
    NO_FOLDER = 6,
    BAD_HANDLE = 9,
    FORBIDDEN = 13,
    IN_USE = 16,
    EXISTS = 17,
    BAD_REQUEST = 22,
    TOO_MANY_OPEN = 24,
    TOO_LARGE = 27,
} Outcome;

typedef struct {
    Arena *arena; /* NULL if it is closed */
    const char *path;
    bool writes;
    Buffer contents; /* whole sectors */
} OpenFile;

/* Beyond its end it reads as zeros. */
typedef struct {
    uint8_t bytes[LONGEST_MESSAGE + 1];
    size_t size, taken;
} Message;

struct Folder {
    const char *path;
    OpenFile files[MOST_OPEN];
    Message request, answer;
};

static void add_number(Message *message, uint32_t value, int size)
{
    while (size-- && message->size < LONGEST_MESSAGE)
        message->bytes[message->size++] = value >> 8 * size & 0xFF;
}

static uint32_t take_number(Message *message, int size)
{
    uint32_t value = 0;
    while (size--)
        value =
            value << 8 | (message->taken < message->size ? message->bytes[message->taken++] : 0);
    return value;
}

static const char *take_name(Message *message)
{
    const char *name = (const char *)message->bytes + message->taken;
    message->taken = smaller_size(message->taken + strlen(name) + 1, message->size);
    return name;
}

/* Names */

/* As on a disk, letter case does not count; but a file that has just this name comes first. */
static const char *name_in_folder(Arena *arena, const Folder *folder, const char *name)
{
    const char *found = NULL;
    DIR *listing = opendir(folder->path);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        bool is_exact = strcmp(entry->d_name, name) == 0;
        if (is_exact ||
            (strcasecmp(entry->d_name, name) == 0 && (!found || strcmp(entry->d_name, found) < 0)))
            found = arena_string(arena, entry->d_name);
        if (is_exact)
            break;
    }
    if (listing)
        closedir(listing);
    return found ? found : name;
}

static Outcome check_path(const char *path, bool is_changed)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return errno == ENOENT ? NO_SUCH_FILE : HOST_FAILED;
    if (!S_ISREG(status.st_mode) || access(path, is_changed ? R_OK | W_OK : R_OK) != 0)
        return FORBIDDEN;
    return status.st_size > MOST_BYTES ? TOO_LARGE : SUCCESS;
}

/* Takes a name from the request. NO_SUCH_FILE too gives a path. */
static Outcome find_file(Arena *arena, Folder *folder, bool is_changed, const char **path)
{
    const char *name = take_name(&folder->request);
    if (!*name || *name == '.' || strchr(name, '/') || folder->request.size == LONGEST_MESSAGE)
        return BAD_REQUEST;
    *path = arena_printf(arena, "%s/%s", folder->path, name_in_folder(arena, folder, name));
    for (const OpenFile *file = folder->files; file < folder->files + MOST_OPEN; file++)
        if (is_changed && file->writes && strcasecmp(file->path, *path) == 0)
            return IN_USE;
    return check_path(*path, is_changed);
}

static Outcome remove_file(Arena *arena, Folder *folder)
{
    const char *path;
    Outcome outcome = find_file(arena, folder, true, &path);
    if (outcome)
        return outcome;
    return unlink(path) == 0 ? SUCCESS : HOST_FAILED;
}

static Outcome rename_file(Arena *arena, Folder *folder)
{
    const char *old, *new;
    Outcome of_old = find_file(arena, folder, true, &old);
    Outcome of_new = find_file(arena, folder, true, &new);
    if (of_new != NO_SUCH_FILE)
        return of_new ? of_new : EXISTS;
    if (of_old)
        return of_old;
    return rename(old, new) == 0 ? SUCCESS : HOST_FAILED;
}

/* Open files */

static void close_file(OpenFile *file)
{
    if (file->arena)
        arena_free(file->arena);
    *file = (OpenFile){0};
}

static Outcome load_file(Folder *folder, OpenFile *file)
{
    unsigned mode = take_number(&folder->request, 1);
    Outcome outcome = find_file(file->arena, folder, mode & WRITES, &file->path);
    bool is_new = outcome == NO_SUCH_FILE && mode & CREATES;
    if (outcome && !is_new)
        return outcome;
    if (!is_new && mode & WRITES && mode & EXCLUSIVE)
        return EXISTS;
    bool starts_afresh = is_new || mode & EMPTIES;
    const Source *old = &(Source){.text = ""};
    if (!starts_afresh)
        old = file_read(file->arena, &(Diagnostics){0}, NOWHERE, file->path);
    if (!old)
        return HOST_FAILED;
    file->writes = mode & WRITES;
    file->contents = buffer_new(file->arena);
    buffer_add(&file->contents, old->text, old->size);
    while (file->contents.size % SECTOR)
        buffer_add_byte(&file->contents, 0);
    add_number(&folder->answer, (uint32_t)(file - folder->files), 1);
    add_number(&folder->answer, (uint32_t)old->size, 4);
    add_number(&folder->answer, starts_afresh, 1);
    return SUCCESS;
}

static Outcome open_file(Folder *folder)
{
    for (OpenFile *file = folder->files; file < folder->files + MOST_OPEN; file++) {
        if (file->arena)
            continue;
        file->arena = arena_new();
        Outcome outcome = load_file(folder, file);
        if (outcome)
            close_file(file);
        return outcome;
    }
    return TOO_MANY_OPEN;
}

static Outcome fetch_sector(Folder *folder, const OpenFile *file)
{
    size_t start = (size_t)take_number(&folder->request, 2) * SECTOR;
    if (start >= file->contents.size)
        return HOST_FAILED;
    for (size_t i = 0; i < SECTOR; i++)
        add_number(&folder->answer, (uint8_t)file->contents.bytes[start + i], 1);
    return SUCCESS;
}

static Outcome store_sector(Folder *folder, OpenFile *file)
{
    size_t start = (size_t)take_number(&folder->request, 2) * SECTOR;
    if (start > file->contents.size)
        return BAD_REQUEST;
    while (file->contents.size < start + SECTOR)
        buffer_add_byte(&file->contents, 0);
    for (size_t i = 0; i < SECTOR; i++)
        file->contents.bytes[start + i] = (char)take_number(&folder->request, 1);
    return SUCCESS;
}

static Outcome commit_file(Folder *folder, const OpenFile *file)
{
    size_t size = take_number(&folder->request, 4);
    if (!file->writes || size > file->contents.size)
        return BAD_REQUEST;
    Outcome outcome = check_path(file->path, true);
    if (outcome && outcome != NO_SUCH_FILE)
        return outcome;
    bool is_written = file_write(&(Diagnostics){0}, file->path, file->contents.bytes, size);
    return is_written ? SUCCESS : HOST_FAILED;
}

static Outcome serve_open_file(Folder *folder, int command)
{
    unsigned handle = take_number(&folder->request, 1);
    if (handle >= MOST_OPEN || !folder->files[handle].arena)
        return BAD_HANDLE;
    OpenFile *file = &folder->files[handle];
    switch (command) {
    case FETCH:
        return fetch_sector(folder, file);
    case STORE:
        return store_sector(folder, file);
    case COMMIT:
        return commit_file(folder, file);
    case CLOSE:
        close_file(file);
        return SUCCESS;
    default:
        return BAD_REQUEST;
    }
}

static Outcome serve(Folder *folder, int command)
{
    if (!folder->path)
        return NO_FOLDER;
    if (command == OPEN)
        return open_file(folder);
    if (command != REMOVE && command != RENAME)
        return serve_open_file(folder, command);
    Arena *arena = arena_new();
    Outcome outcome = command == REMOVE ? remove_file(arena, folder) : rename_file(arena, folder);
    arena_free(arena);
    return outcome;
}

void folder_write(void *context, bool is_command, uint8_t byte)
{
    Folder *folder = context;
    if (!is_command) {
        add_number(&folder->request, byte, 1);
        return;
    }
    folder->answer = (Message){.size = 1};
    folder->answer.bytes[0] = serve(folder, byte);
    folder->request = (Message){0};
}

uint8_t folder_read(void *context)
{
    return (uint8_t)take_number(&((Folder *)context)->answer, 1);
}

Folder *folder_new(Arena *arena, Diagnostics *diagnostics, const char *path)
{
    DIR *listing = path ? opendir(path) : NULL;
    if (path && !listing) {
        report_error(diagnostics, NOWHERE, "cannot open the folder '%s': %s", path,
                     strerror(errno));
        return NULL;
    }
    if (listing)
        closedir(listing);
    Folder *folder = NEW(arena, Folder);
    folder->path = path;
    return folder;
}

void folder_free(Folder *folder)
{
    for (int i = 0; folder && i < MOST_OPEN; i++)
        close_file(&folder->files[i]);
}
