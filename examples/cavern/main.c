/* Cavern: an old miner goes through four caves after the Heart of the Mountain.
 *
 *     machine.h    what differs between the machines
 *     caves.c      the list of caves, each a map in levels/
 *     play.c       the loop of frames
 *     hero.c       running and jumping, and what the tiles do to him
 *     things.c     enemies, lifts and the way out
 *     crumble.c    stones that give way
 *     camera.c     what the view follows
 *     controls.c   the stick and the keys, read by the clock
 *     status.c     the status bar
 *     screens.c    the title, the cards and the ending
 *     scores.c     the best scores, and their file
 *     disk.c       pictures, caves and tunes from the disk
 *     sprites.c    the art of the actors
 *     sounds.c     the effects
 */
#include "cavern.h"
#include "sprites.h"

enum { FIRST_LIVES = 5 };

Game game;

static void play_jingle(const char *file)
{
    play_music(load_tune(file), MUSIC_ONCE);
    wait_for_music(0);
}

static void enter_cave(const Cave *cave)
{
    static char heading[] = "CAVE 1";
    heading[5] = '1' + game.cave;
    show_card(heading, cave->name);
    draw_centered(130, cave->hint, INK);
    if (game.cave)
        play_jingle("ONWARD.TUN");
    Level *level = load_cave(cave);
    play_music(load_tune(cave->tune), MUSIC_LOOP);
    play_cave(level);
}

static void play_game(void)
{
    game = (Game){.lives = FIRST_LIVES};
    do
        enter_cave(&caves[game.cave]);
    while (game.state == CAVE_DONE && ++game.cave < CAVE_COUNT);

    if (game.state == CAVE_DONE) {
        show_ending();
    } else if (game.state == GAME_OVER) {
        show_card("GAME OVER", "THE MOUNTAIN KEEPS ITS HEART");
        play_jingle("OVER.TUN");
    }
}

int main(void)
{
    set_mode(MODE, PAGE_A, PAGE_B);
    set_music_share(0); /* on a CoCo 2 or a Dragon, sound gets the time that each frame has left */
    show_card("CAVERN", "");
    load_sprites();
    load_scores();
    draw_title();
    while (wait_at_title()) {
        play_game();
        offer_score(game.score);
    }
    return 0;
}
