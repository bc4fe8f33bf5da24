/* SDL's keyboard, mouse and game pads, as the player's hands. */
#ifndef EMU6809_HOST_PLAYER_H
#define EMU6809_HOST_PLAYER_H

#include <SDL.h>

#include "emu6809/play/hands.h"

/* A zeroed player has the right stick, and holds nothing. */
typedef struct {
    Hands hands;
    SDL_GameController *pads[STICK_COUNT];
} Player;

void player_handle(Player *player, const SDL_Event *event);

/* As hands_next_field, after a look at the pads. */
Controls player_next_field(Player *player, PixelBox picture);

#endif
