/* SDL's events are passed on as they come, and its pads are read once a field. */
#include "emu6809/host/player.h"

#include <assert.h>

#include "support/arena.h"

static_assert((int)SDL_NUM_SCANCODES <= (int)HOST_KEY_COUNT, "a scancode is a key's number");

static void open_pads(Player *player)
{
    int opened = 0;
    for (int side = 0; side < STICK_COUNT; side++) {
        SDL_GameControllerClose(player->pads[side]);
        player->pads[side] = NULL;
    }
    for (int device = 0; device < SDL_NumJoysticks() && opened < STICK_COUNT; device++)
        if (SDL_IsGameController(device))
            player->pads[opened++] = SDL_GameControllerOpen(device);
}

static void move_mouse(Hands *hands, int x, int y)
{
    hands->mouse.x = x;
    hands->mouse.y = y;
}

void player_handle(Player *player, const SDL_Event *event)
{
    Hands *hands = &player->hands;
    switch (event->type) {
    case SDL_KEYDOWN:
        if (!event->key.repeat)
            hands_press(hands, event->key.keysym.scancode, SDL_GetKeyName(event->key.keysym.sym));
        break;
    case SDL_KEYUP:
        hands_release(hands, event->key.keysym.scancode);
        break;
    case SDL_TEXTINPUT:
        hands_type(hands, event->text.text[0]);
        break;
    case SDL_MOUSEMOTION:
        move_mouse(hands, event->motion.x, event->motion.y);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        move_mouse(hands, event->button.x, event->button.y);
        hands_click(hands, event->type == SDL_MOUSEBUTTONDOWN);
        break;
    case SDL_CONTROLLERDEVICEADDED:
    case SDL_CONTROLLERDEVICEREMOVED:
        open_pads(player);
        break;
    default:
        break;
    }
}

static PadState read_pad(SDL_GameController *pad)
{
    static const unsigned pushes[] = {
        [SDL_CONTROLLER_BUTTON_A] = PUSH_FIRE,
        [SDL_CONTROLLER_BUTTON_B] = PUSH_FIRE,
        [SDL_CONTROLLER_BUTTON_X] = PUSH_FIRE2,
        [SDL_CONTROLLER_BUTTON_Y] = PUSH_FIRE2,
        [SDL_CONTROLLER_BUTTON_DPAD_UP] = PUSH_UP,
        [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = PUSH_DOWN,
        [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = PUSH_LEFT,
        [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = PUSH_RIGHT,
    };
    PadState state = {SDL_GameControllerGetAxis(pad, SDL_CONTROLLER_AXIS_LEFTX),
                      SDL_GameControllerGetAxis(pad, SDL_CONTROLLER_AXIS_LEFTY), 0};
    for (int button = 0; button < COUNT_OF(pushes); button++)
        if (SDL_GameControllerGetButton(pad, button))
            state.pushes |= pushes[button];
    return state;
}

Controls player_next_field(Player *player, PixelBox picture)
{
    for (int index = 0; index < STICK_COUNT; index++)
        player->hands.pads[index] =
            player->pads[index] ? read_pad(player->pads[index]) : (PadState){0};
    return hands_next_field(&player->hands, picture);
}
