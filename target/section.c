/* The table of the kinds of section. */
#include "target/section.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "support/text.h"

const SectionKindInfo section_kinds[SECTION_KIND_COUNT] = {
    [SECTION_INIT] = {".init", .is_code = true, .has_bytes = true},
    [SECTION_TEXT] = {".text", .is_code = true, .has_bytes = true},
    [SECTION_FINI] = {".fini", .is_code = true, .has_bytes = true},
    [SECTION_RODATA] = {".rodata", .has_bytes = true},
    [SECTION_MIXED] = {".mixed", .is_writable = true, .is_code = true, .has_bytes = true},
    [SECTION_DATA] = {".data", .is_writable = true, .has_bytes = true},
    [SECTION_BSS] = {".bss", .is_writable = true},
    [SECTION_DIRECT] = {".direct", .is_writable = true},
    [SECTION_ABSOLUTE] = {".org", .is_writable = true, .is_code = true, .has_bytes = true},
    [SECTION_DEBUG] = {".debug", .has_bytes = true},
};

/* lwasm's users leave out the first dot, and write in either case. */
static SectionKind kind_of_plain_name(const char *name)
{
    name += *name == '.';
    for (SectionKind kind = 0; kind < SECTION_KIND_COUNT; kind++) {
        const char *prefix = section_kinds[kind].name + 1;
        size_t length = strlen(prefix);
        if (strncasecmp(name, prefix, length) == 0 &&
            (!name[length] || name[length] == (kind == SECTION_DEBUG ? '_' : '.')))
            return kind;
    }
    return SECTION_MIXED;
}

bool is_overlay_name(const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (!isalnum((unsigned char)text[i]) && text[i] != '_')
            return false;
    return length > 0 && length <= LONGEST_OVERLAY_NAME;
}

/* Returns what follows the overlay's name in a section's, or NULL if that has none. */
static const char *after_overlay(const char *name)
{
    if (!starts_with(name, OVERLAY_PREFIX))
        return NULL;
    const char *overlay = name + strlen(OVERLAY_PREFIX), *rest = strchr(overlay, '.');
    if (!rest || !is_overlay_name(overlay, (size_t)(rest - overlay)))
        return NULL;
    SectionKind kind = kind_of_plain_name(rest);
    return kind == SECTION_TEXT || kind == SECTION_RODATA ? rest : NULL;
}

SectionKind section_kind_of(const char *name)
{
    return kind_of_plain_name(after_overlay(name) ? after_overlay(name) : name);
}

const char *section_overlay(Arena *arena, const char *name)
{
    const char *rest = after_overlay(name);
    if (!rest)
        return NULL;
    const char *overlay = name + strlen(OVERLAY_PREFIX);
    return arena_copy(arena, overlay, (size_t)(rest - overlay));
}

bool is_same_overlay(const char *first, const char *second)
{
    return first == second || (first && second && strcmp(first, second) == 0);
}

bool section_has_bounds(const char *name)
{
    return !strchr(name, '.') && section_kind_of(name) == SECTION_MIXED;
}

bool section_name_is_reserved(const char *name)
{
    return section_kind_of(name) == SECTION_ABSOLUTE ||
           strncmp(name, RESERVED_SECTION_PREFIX, strlen(RESERVED_SECTION_PREFIX)) == 0;
}
