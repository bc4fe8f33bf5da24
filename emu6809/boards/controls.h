/* What the player holds: keys, sticks and buttons. */
#ifndef EMU6809_BOARDS_CONTROLS_H
#define EMU6809_BOARDS_CONTROLS_H

#include <stdbool.h>
#include <stdint.h>

/* A key's number is 8 times its row in the CoCo's matrix plus its column. */
enum { KEY_ROWS = 7, KEY_COUNT = 8 * KEY_ROWS };
enum { STICK_RIGHT, STICK_LEFT, STICK_COUNT };
enum { STICK_CENTRE = 32, STICK_MOST = 63 };

typedef struct {
    uint8_t x, y;
    bool fire, fire2; /* only a CoCo 3 reads the second button */
} Stick;

typedef struct {
    uint64_t keys;
    Stick sticks[STICK_COUNT];
} Controls;

#define CONTROLS_AT_REST \
    ((Controls){.sticks = {{STICK_CENTRE, .y = STICK_CENTRE}, {STICK_CENTRE, .y = STICK_CENTRE}}})

/* ALT, CTRL, F1 and F2, which only a CoCo 3 has. */
#define COCO3_KEYS ((uint64_t)0x78 << 48)

extern const char *const key_names[KEY_COUNT];
extern const char *const stick_names[STICK_COUNT];

/* The bit in `keys` of the key with this name, in any letter case, or 0. */
uint64_t key_named(const char *name);

bool stick_is_centred(const Stick *stick);
bool controls_are_same(const Controls *one, const Controls *other);

/* Both at once. Where both have moved a stick, `over` wins. */
Controls controls_join(Controls under, Controls over);

#endif
