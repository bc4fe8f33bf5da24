/* Open addressing with linear probing. The capacity is a power of two, and a third of it stays
 * free. */
#include "support/map.h"

#include <assert.h>
#include <stdint.h>
#include <string.h>

#include "support/hash.h"

enum { FIRST_CAPACITY = 8 };

typedef struct MapEntry {
    const void *key;
    uint32_t size, hash;
    void *value;
} MapEntry;

static MapEntry *find(const Map *map, const void *key, size_t size, uint32_t hash)
{
    assert(map->count < map->capacity); /* an empty entry ends the search */
    for (size_t i = hash;; i++) {
        MapEntry *entry = &map->entries[i & (map->capacity - 1)];
        if (!entry->key ||
            (entry->hash == hash && entry->size == size && memcmp(entry->key, key, size) == 0))
            return entry;
    }
}

static void grow(Arena *arena, Map *map)
{
    Map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : FIRST_CAPACITY;
    map->entries = NEW_ARRAY(arena, MapEntry, map->capacity);
    for (size_t i = 0; i < old.capacity; i++) {
        const MapEntry *entry = &old.entries[i];
        if (entry->key)
            *find(map, entry->key, entry->size, entry->hash) = *entry;
    }
}

void *map_get_bytes(const Map *map, const void *key, size_t size)
{
    if (!map->count)
        return NULL;
    return find(map, key, size, hash_bytes(key, size))->value;
}

void map_put_bytes(Arena *arena, Map *map, const void *key, size_t size, void *value)
{
    if (map->count * 3 >= map->capacity * 2)
        grow(arena, map);
    uint32_t hash = hash_bytes(key, size);
    MapEntry *entry = find(map, key, size, hash);
    if (!entry->key) {
        *entry = (MapEntry){arena_copy(arena, key, size), (uint32_t)size, hash, NULL};
        map->count++;
    }
    entry->value = value;
}

void *map_get(const Map *map, const char *key)
{
    return map_get_bytes(map, key, strlen(key));
}

void map_put(Arena *arena, Map *map, const char *key, void *value)
{
    map_put_bytes(arena, map, key, strlen(key), value);
}
