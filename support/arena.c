/* An arena is a chain of chunks, each twice the last up to a limit. A large request gets a chunk of
 * its own, so that the rest of the current one is not wasted.
 *
 * AddressSanitizer would take a chunk for one object. So it is told of each allocation, and a gap
 * is left after each for it to watch. */
#include "support/arena.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef HAS_SANITIZER
#include <sanitizer/asan_interface.h>
enum { GAP = 16 };
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
enum { GAP = 0 };
#endif

enum { FIRST_CHUNK = 4096, LARGEST_CHUNK = 1 << 20, ALIGNMENT = 8 };

typedef struct ArenaChunk {
    struct ArenaChunk *older;
    _Alignas(ALIGNMENT) char bytes[];
} ArenaChunk;

struct Arena {
    ArenaChunk *newest;
    char *free;
    size_t left, chunk_size;
};

void *checked_realloc(void *memory, size_t size)
{
    memory = realloc(memory, size + (size == 0)); /* for 0 bytes, realloc may return NULL */
    if (!memory) {
        fputs("error: out of memory\n", stderr);
        exit(1);
    }
    return memory;
}

Arena *arena_new(void)
{
    Arena *arena = checked_realloc(NULL, sizeof *arena);
    *arena = (Arena){.chunk_size = FIRST_CHUNK};
    return arena;
}

void arena_free(Arena *arena)
{
    while (arena->newest) {
        ArenaChunk *chunk = arena->newest;
        arena->newest = chunk->older;
        free(chunk);
    }
    free(arena);
}

static char *add_chunk(Arena *arena, size_t size)
{
    ArenaChunk *chunk = checked_realloc(NULL, sizeof *chunk + size);
    chunk->older = arena->newest;
    arena->newest = chunk;
    return chunk->bytes;
}

void *arena_allocate(Arena *arena, size_t size)
{
    size += size == 0; /* so that no two allocations have one address */
    size_t room = (size + GAP + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (room > arena->left) {
        if (room > arena->chunk_size / 2)
            return memset(add_chunk(arena, size), 0, size);
        arena->free = add_chunk(arena, arena->chunk_size);
        arena->left = arena->chunk_size;
        ASAN_POISON_MEMORY_REGION(arena->free, arena->left);
        if (arena->chunk_size < LARGEST_CHUNK)
            arena->chunk_size *= 2;
    }
    assert(room <= arena->left);
    char *memory = arena->free;
    arena->free += room;
    arena->left -= room;
    ASAN_UNPOISON_MEMORY_REGION(memory, size);
    return memset(memory, 0, size);
}

void *arena_copy(Arena *arena, const void *bytes, size_t size)
{
    void *copy = arena_allocate(arena, size + 1);
    if (size)
        memcpy(copy, bytes, size);
    return copy;
}

char *arena_string(Arena *arena, const char *string)
{
    return arena_copy(arena, string, strlen(string));
}

char *arena_vprintf(Arena *arena, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);
    char *string = arena_allocate(arena, size);
    vsnprintf(string, size, format, arguments);
    return string;
}

char *arena_printf(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *string = arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return string;
}
