/* The player's keyboard, mouse and game pads as a CoCo's controls, in the window and the page
 * alike.
 *
 * A key gives the CoCo the character that it types, whatever the layout. The arrow keys are the
 * CoCo's arrow keys and a stick at once, and Ctrl and Alt are its button. After a click, the mouse
 * is that stick until an arrow key is pressed. A second pad is the other stick. */
#ifndef EMU6809_PLAY_HANDS_H
#define EMU6809_PLAY_HANDS_H

#include "emu6809/boards/controls.h"
#include "emu6809/chips/screen.h"

/* A host numbers its keys as it likes, below this. */
enum { HOST_KEY_COUNT = 512 };
enum { PAD_REACH = 0x8000 };

/* What something that is held does to a stick. A set of these is `pushes`. */
typedef enum {
    PUSH_LEFT = 1,
    PUSH_RIGHT = 2,
    PUSH_UP = 4,
    PUSH_DOWN = 8,
    PUSH_FIRE = 16,
    PUSH_FIRE2 = 32,
} StickPush;

/* A press lasts a few fields at the least, so that a program which looks now and then sees it. */
typedef struct {
    bool is_down;
    int fields_left;
    uint64_t keys;
    unsigned pushes;
    bool is_typed; /* `keys` says whether SHIFT is down, whatever the host's is */
} KeyPress;

typedef struct {
    int x, y; /* up to PAD_REACH either way */
    unsigned pushes;
} PadState;

/* Zeroed hands have the right stick, and hold nothing. The host sets the last three fields. */
typedef struct {
    KeyPress presses[HOST_KEY_COUNT], click;
    int last_pressed;
    bool uses_mouse;

    int side;
    struct {
        int x, y;
    } mouse; /* on the screen */
    PadState pads[STICK_COUNT];
} Hands;

/* The name is the character on the key, or what SDL or a browser calls it. Returns whether the key
 * means anything to a CoCo. */
bool hands_press(Hands *hands, int key, const char *name);
/* The key that was pressed last has typed a character. */
void hands_type(Hands *hands, char character);
void hands_release(Hands *hands, int key);
void hands_click(Hands *hands, bool is_down);

/* What is held in the next field. The mouse spans its stick's range within the `picture`. */
Controls hands_next_field(Hands *hands, PixelBox picture);

typedef struct {
    const char *keys, *meaning;
    bool is_for_coco3;
} KeyHelp;

/* One with no keys ends the list. */
extern const KeyHelp key_help[];

#endif
