/* Keep the ball in the air. The stick or the arrows move the bat, the button or the space bar
 * serves, and BREAK quits. */
#include <cwriter.h>

#include "ball.h"
#include "bat.h"
#include "court.h"

#ifdef __COCO3__
#define MODE MODE_256_4
enum { SCALE = 2 }; /* its pixels are half the size */
#else
#define MODE MODE_CG3
enum { SCALE = 1 };
#endif

static Slot slots[2];
static Actor *ball, *bat;
static unsigned score, best;

static void move_bat(unsigned char controls)
{
    bat->dx = 0;
    if (controls & STICK_LEFT && bat->x > WALL)
        bat->dx = -SCALE * SPEED(2);
    if (controls & STICK_RIGHT && bat->x < video.width - WALL - BAT_WIDTH)
        bat->dx = SCALE * SPEED(2);
}

static void serve(void)
{
    score = 0;
    ball->dx = SCALE * (random_below(2) ? SPEED(0.6) : -SPEED(0.6));
    ball->dy = -SCALE * SPEED(1);
}

/* The further from the bat's middle, the more sideways it goes. */
static void hit(void)
{
    int offset = (ball->x + BALL_WIDTH / 2) - (bat->x + BAT_WIDTH / 2);
    ball->dx += offset * SCALE * SPEED(0.04);
    ball->dy = -ball->dy - SCALE * SPEED(0.05);
    if (++score > best)
        best = score;
    play_tone(880, 3);
}

static void move_ball(unsigned char controls)
{
    if (ball->dy == 0) {
        ball->x = bat->x + (BAT_WIDTH - BALL_WIDTH) / 2;
        ball->y = bat->y - BALL_HEIGHT;
        if (controls & STICK_FIRE)
            serve();
    } else if (rebound(ball, BALL_WIDTH)) {
        play_tone(440, 2);
    } else if (ball->dy > 0 && masks_touch(ball, bat)) {
        hit();
    } else if (ball->y >= video.object_height) {
        ball->dx = ball->dy = 0;
        play_tone(110, 20);
    }
}

int main(void)
{
    set_mode(MODE, PAGE_A, PAGE_B);
    start_cwriter(slots, 2);
    draw_court();
    bat = add_actor(BAT, (video.width - BAT_WIDTH) / 2, video.object_height - 2 * BAT_HEIGHT);
    ball = add_actor(BALL, 0, 0);
    while (!key_held(KEY_BREAK)) {
        unsigned char controls = read_controls();
        move_bat(controls);
        prcall(); /* moves each actor by its dx and dy */
        move_ball(controls);
        draw_score(score, best);
        display(1);
    }
    return 0;
}
