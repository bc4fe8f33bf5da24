/* Open files, and what each machine's storage gives them.
 *
 * A stream holds one sector of its file. What is written goes to the storage a sector at a time,
 * but counts only once it is committed, by fflush or fclose. After a failure to write, nothing more
 * is committed. Code that reads reaches code that writes only through weak references, so a program
 * that opens nothing for writing holds none of it. */
#ifndef LIBC_STREAM_H
#define LIBC_STREAM_H

#include <errno.h>

#include "disk/file.h"
#include "disk/sector.h"
#include "libc/console.h"

/* 0, or a number from <errno.h>. */
typedef unsigned char Error;

enum {
    MODE_READS = 0x01,
    MODE_WRITES = 0x02,
    MODE_APPENDS = 0x04,
    MODE_BINARY = 0x08,
    MODE_CREATES = 0x10,
    MODE_EMPTIES = 0x20,
    MODE_EXCLUSIVE = 0x40,
};

#define NO_SECTOR 0xFFFFU
#define LARGEST_FILE ((unsigned long)NO_SECTOR * SECTOR_SIZE)

/* A number of bytes. */
typedef union {
    unsigned long bytes;
    struct {
        unsigned char zero;
        unsigned sector;
        unsigned char offset;
    };
} Position;

typedef struct {
    unsigned char drive;
    char text[NAME_LENGTH];
} DiskName;

struct __file {
    FILE *next;
    unsigned char mode; /* 0 if it is closed */
    /* How many bytes may be read, or written, by changing only offsets. One or both are 0. */
    unsigned char ready, room;
    bool is_holding, has_ended, has_failed;
    unsigned char held; /* by ungetc */
    bool is_dirty;      /* the buffer is not stored */
    bool is_changed;    /* the file is not committed */
    Error fault;        /* of writing */
    Position at;
    unsigned loaded; /* which sector the buffer has */
    DiskName name;
    union {
        Position size;
        DiskFile file; /* on sim, only its slot is used */
    };
    unsigned char buffer[SECTOR_SIZE];
};

/* The first of the list. The others are taken from the heap as they are needed, for good. */
extern FILE __first_stream;

static inline bool is_file(const FILE *stream)
{
    return (unsigned)stream > (unsigned)stderr;
}

/* stdin.s. It is null unless the program names stdin. */
__attribute__((weak)) int __look_at_stdin(bool takes);

/* stream_errors.c. Returns 0, or sets errno and returns EOF. */
int __outcome(Error error);

/* stream.c */
/* The same, and marks the stream. */
int __stream_outcome(FILE *stream, Error error);
/* Returns one that is closed, or fails with NULL. */
FILE *__unused_stream(void);
/* Readies a closed stream for the storage to open. */
void __clear_stream(FILE *stream, unsigned char mode);
/* Returns the stream, or else closes it and fails with NULL. */
FILE *__opened(FILE *stream, Error error);
FILE *__open_to_read(const char *name, unsigned char mode);
/* Gives the buffer the sector of `at`, which is one of the file's. */
Error __load_sector(FILE *stream);
int __get_from_stream(FILE *stream);
int __peek_at_file(FILE *stream);
/* The result of fread or fwrite. */
size_t __whole_items(size_t bytes, size_t size);

/* stream_write.c */
FILE *__open_in_mode(const char *name, const char *mode, FILE *stream);
__attribute__((weak)) Error __store_buffer(FILE *stream);
__attribute__((weak)) Error __put_in_file(FILE *stream, unsigned char byte);
/* Takes as many bytes as there is `room` for, and returns how many. */
__attribute__((weak)) unsigned char __fill_room(FILE *stream, const unsigned char *from,
                                                size_t most);
__attribute__((weak)) Error __flush_file(FILE *stream);
void __flush_files(void);

/* The storage: stored*.c in disk/, tape/ or sim/, which have remove and rename too. Each of the
 * first two sets the stream's size, and may use its buffer. */
Error __open_stored(FILE *stream, const char *name);
Error __open_stored_to_write(FILE *stream, const char *name);
/* Both move the sector that is `loaded`. At most one beyond those that the file has is stored. */
Error __fetch_sector(FILE *stream);
Error __store_sector(FILE *stream);
Error __commit_stored(FILE *stream);
void __close_stored(FILE *stream);

#endif
