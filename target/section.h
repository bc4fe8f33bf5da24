/* The kinds of section, by which the linker places code and data. A section's name gives its kind,
 * in C and in assembly alike. docs/abi.md describes them to users. */
#ifndef TARGET_SECTION_H
#define TARGET_SECTION_H

#include <stdbool.h>
#include <stddef.h>

#include "support/arena.h"

/* Kinds up to SECTION_BSS are in the order in which the linker places them. */
typedef enum {
    SECTION_INIT,
    SECTION_TEXT,
    SECTION_FINI,
    SECTION_RODATA,
    SECTION_MIXED, /* of any other name: code and variables together */
    SECTION_DATA,
    SECTION_BSS,
    SECTION_DIRECT,
    SECTION_ABSOLUTE, /* has an address of its own, and is never dropped */
    SECTION_DEBUG,    /* is not loaded, and keeps nothing else from being dropped */
    SECTION_KIND_COUNT
} SectionKind;

typedef struct {
    const char *name;
    bool is_writable, is_code, has_bytes;
} SectionKindInfo;

extern const SectionKindInfo section_kinds[SECTION_KIND_COUNT];

/* The kind that a section's name gives it. */
SectionKind section_kind_of(const char *name);

/* A section of an overlay is called this, the overlay's name, and then what it would be called
 * otherwise, which makes it code or constants: ".overlay.title.text". */
#define OVERLAY_PREFIX ".overlay."
enum { LONGEST_OVERLAY_NAME = 32 };

bool is_overlay_name(const char *text, size_t length);
/* The overlay that a section's name puts it in, or NULL. */
const char *section_overlay(Arena *arena, const char *name);
/* Either may be NULL, for what is always present. */
bool is_same_overlay(const char *first, const char *second);

/* The sections in which an object describes itself have names that start with this. */
#define RESERVED_SECTION_PREFIX ".cc6809"

/* Whether the name is one of those, or that of absolute sections. */
bool section_name_is_reserved(const char *name);

/* In C, these and a section's name give the two ends of all the sections of that name. */
#define SECTION_START_PREFIX "__start_"
#define SECTION_STOP_PREFIX "__stop_"
/* Whether the linker defines those for it. */
bool section_has_bounds(const char *name);

#endif
