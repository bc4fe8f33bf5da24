/* Presses are noted as they come, and turned into controls once a field. */
#include "emu6809/play/hands.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "support/arena.h"
#include "support/number.h"

enum { SHORTEST_PRESS = 3, PAD_DEAD_ZONE = 6000 };
enum { DIRECTIONS = PUSH_LEFT | PUSH_RIGHT | PUSH_UP | PUSH_DOWN };

static const struct {
    const char *in_sdl, *in_browser, *on_coco;
    unsigned pushes;
} special_keys[] = {
    {"Up", "ArrowUp", "UP", PUSH_UP},
    {"Down", "ArrowDown", "DOWN", PUSH_DOWN},
    {"Left", "ArrowLeft", "LEFT", PUSH_LEFT},
    {"Right", "ArrowRight", "RIGHT", PUSH_RIGHT},
    {"Left Ctrl", "ControlLeft", "", PUSH_FIRE},
    {"Right Ctrl", "ControlRight", "", PUSH_FIRE},
    {"Left Alt", "AltLeft", "", PUSH_FIRE},
    {"Right Alt", "AltRight", "", PUSH_FIRE2},
    {"Backspace", "Backspace", "LEFT", 0},
    {"Space", "Space", "SPACE", 0},
    {"Return", "Enter", "ENTER", 0},
    {"Keypad Enter", "NumpadEnter", "ENTER", 0},
    {"Home", "Home", "CLEAR", 0},
    {"Escape", "Escape", "BREAK", 0},
    {"Left Shift", "ShiftLeft", "SHIFT", 0},
    {"Right Shift", "ShiftRight", "SHIFT", 0},
    {"End", "End", "ALT", 0},
    {"Tab", "Tab", "CTRL", 0},
    {"PageUp", "PageUp", "F1", 0},
    {"PageDown", "PageDown", "F2", 0},
};

const KeyHelp key_help[] = {
    {"Arrows", "stick; or click to use the mouse", false},
    {"Ctrl, Alt", "fire", false},
    {"Esc", "BREAK", false},
    {"Home", "CLEAR", false},
    {"Right Alt", "second button", true},
    {"Tab, End", "CTRL, ALT", true},
    {"PgUp, PgDn", "F1, F2", true},
    {0},
};

static uint64_t key_marked(char character)
{
    return key_named((char[]){character, 0});
}

static void start_press(KeyPress *press)
{
    *press = (KeyPress){.is_down = true, .fields_left = SHORTEST_PRESS};
}

static KeyPress *press_of(Hands *hands, int key)
{
    assert(key >= 0 && key < HOST_KEY_COUNT);
    return &hands->presses[key];
}

bool hands_press(Hands *hands, int key, const char *name)
{
    KeyPress *press = press_of(hands, hands->last_pressed = key);
    start_press(press);
    if (strlen(name) == 1)
        press->keys = key_marked(*name);
    for (int index = 0; index < COUNT_OF(special_keys); index++) {
        if (strcmp(special_keys[index].in_sdl, name) != 0 &&
            strcmp(special_keys[index].in_browser, name) != 0)
            continue;
        press->keys = key_named(special_keys[index].on_coco);
        press->pushes = special_keys[index].pushes;
    }
    if (press->pushes & DIRECTIONS)
        hands->uses_mouse = false;
    return press->keys || press->pushes;
}

/* The CoCo's keyboard is a teletype's: SHIFT flips bit 4 of a digit or a sign. */
void hands_type(Hands *hands, char character)
{
    KeyPress *press = press_of(hands, hands->last_pressed);
    if (character <= ' ' || character > '@')
        return;
    press->is_typed = true;
    press->keys = key_marked(character);
    if (!press->keys)
        press->keys = key_marked((char)(character ^ 0x10)) | key_named("SHIFT");
}

void hands_release(Hands *hands, int key)
{
    press_of(hands, key)->is_down = false;
}

void hands_click(Hands *hands, bool is_down)
{
    if (is_down)
        start_press(&hands->click);
    hands->click.is_down = is_down;
    hands->uses_mouse |= is_down;
}

/* Whether a press counts in the next field. */
static bool holds(KeyPress *press)
{
    bool lingers = press->fields_left > 0;
    press->fields_left -= lingers;
    return press->is_down || lingers;
}

static int pushed(bool less, bool more, int otherwise)
{
    if (less == more)
        return otherwise;
    return more ? STICK_MOST : 0;
}

static Stick pushed_stick(int x, int y, unsigned pushes)
{
    return (Stick){pushed(pushes & PUSH_LEFT, pushes & PUSH_RIGHT, x),
                   pushed(pushes & PUSH_UP, pushes & PUSH_DOWN, y), pushes & PUSH_FIRE,
                   pushes & PUSH_FIRE2};
}

static int scaled(int value, int range)
{
    return clamp(value * (STICK_MOST + 1) / range, 0, STICK_MOST);
}

static int pad_axis(int value)
{
    return abs(value) < PAD_DEAD_ZONE ? STICK_CENTRE : scaled(value + PAD_REACH, 2 * PAD_REACH);
}

static Controls pad_controls(const Hands *hands)
{
    Controls controls = CONTROLS_AT_REST;
    for (int index = 0; index < STICK_COUNT; index++) {
        const PadState *pad = &hands->pads[index];
        controls.sticks[(hands->side + index) % STICK_COUNT] =
            pushed_stick(pad_axis(pad->x), pad_axis(pad->y), pad->pushes);
    }
    return controls;
}

Controls hands_next_field(Hands *hands, PixelBox picture)
{
    Controls controls = CONTROLS_AT_REST;
    unsigned pushes = holds(&hands->click) ? PUSH_FIRE : 0;
    uint64_t typed = 0;
    for (KeyPress *press = hands->presses; press < hands->presses + HOST_KEY_COUNT; press++) {
        if (!holds(press))
            continue;
        if (press->is_typed)
            typed |= press->keys;
        else
            controls.keys |= press->keys;
        pushes |= press->pushes;
    }
    if (typed)
        controls.keys = (controls.keys & ~key_named("SHIFT")) | typed;
    int x = STICK_CENTRE, y = STICK_CENTRE;
    if (hands->uses_mouse) {
        x = scaled(hands->mouse.x - picture.x, picture.width);
        y = scaled(hands->mouse.y - picture.y, picture.height);
    }
    controls.sticks[hands->side] = pushed_stick(x, y, pushes);
    return controls_join(controls, pad_controls(hands));
}
