/* Enemies, lifts and the way out. Each is a rectangle in the map, and stays within it, so none has
 * to look at the tiles. A thing has an actor only while its rectangle is near the view. */
#include "cavern.h"
#include "sprites.h"

enum { MOST_THINGS = 22 }; /* in a cave; any more are left out */
enum { WAKES_A_FRAME = 3, STOMP_POINTS = 50 };
enum { NEAR_X = WIDE(3), NEAR_Y = 3 * TILE_HEIGHT };

typedef struct {
    uint8_t sheet, width, height;
    int dx, dy; /* to start with */
    void (*move)(Actor *self);
    void (*touch)(Actor *self);
} Kind;

typedef struct {
    const Kind *kind;             /* NULL once it is beaten */
    Actor *actor;                 /* or NULL */
    int left, top, right, bottom; /* how far the actor's corner may go */
} Thing;

static Thing things[MOST_THINGS], *things_end, *next_to_wake;

/* An actor has two words for a program's own use. */
#define THING_OF(actor) ((Thing *)(actor)->number)
#define TIMER_OF(actor) ((actor)->spare)

/* ---- Puffs of dust ---- */

static void fade(Actor *self)
{
    if (self->count == FRAMES(0.15))
        self->object = self->object->link;
}

static void make_puff(Actor *actor)
{
    actor->object = FRAME(PUFF, 0);
    actor->number = actor->dx = actor->dy = 0;
    actor->flags = ACTOR_EXPIRES;
    actor->count = FRAMES(0.3);
    actor->procedure = fade;
}

void add_puff(int x, int y)
{
    Actor *actor = add_actor(NULL, x, y);
    if (actor)
        make_puff(actor);
}

static void destroy(Actor *self)
{
    THING_OF(self)->kind = NULL;
    make_puff(self);
}

/* ---- Ways to move ---- */

static void turn_at_sides(Actor *self)
{
    if (self->dx < 0 ? self->x <= THING_OF(self)->left : self->x >= THING_OF(self)->right)
        self->dx = -self->dx;
}

static void pace(Actor *self)
{
    turn_at_sides(self);
    if (self->dy < 0 ? self->y <= THING_OF(self)->top : self->y >= THING_OF(self)->bottom)
        self->dy = -self->dy;
    if (game.frame % 4 == 0)
        self->object = self->object->link;
}

/* It is pulled toward the bottom of its rectangle, overshoots, and so swoops. */
static void flutter(Actor *self)
{
    self->dy += self->y < THING_OF(self)->bottom ? DOWN_GAIN(7) : -DOWN_GAIN(7);
    turn_at_sides(self);
    if (game.frame % 4 == 0)
        self->object = self->object->link;
}

/* Falls to the bottom, rests there, and leaps. Returns whether it is in the air. */
static bool leap_often(Actor *self, int speed, int gravity)
{
    if (self->y < THING_OF(self)->bottom) {
        self->dy += gravity;
        return true;
    }
    self->y = THING_OF(self)->bottom;
    self->dy = 0;
    if (++TIMER_OF(self) == FRAMES(0.9)) {
        TIMER_OF(self) = 0;
        self->dy = speed;
    }
    return self->dy;
}

static void hop(Actor *self)
{
    if (!leap_often(self, LEAP(12), GRAVITY)) {
        self->object = FRAME(SLIME, 0);
        self->dx = 0;
    } else if (self->object == FRAME(SLIME, 0)) {
        self->object = self->object->link;
        self->dx = hero->x < self->x ? -ACROSS(3) : ACROSS(3);
    } else {
        turn_at_sides(self);
    }
}

static void spout(Actor *self)
{
    self->flags = leap_often(self, LEAP(15), GRAVITY / 2) ? 0 : ACTOR_BLANKED;
    if (game.frame % 2)
        self->object = self->object->link;
}

/* It shakes when the hero comes near, and then drops. */
static void hang(Actor *self)
{
    enum { REACH = WIDE(3.5), WARNING = FRAMES(0.2) };
    if (self->y >= THING_OF(self)->bottom) {
        destroy(self);
        chosen_sound = crash_sound;
    } else if (TIMER_OF(self) == WARNING) {
        self->dy += GRAVITY;
    } else if (TIMER_OF(self) || (hero->y > self->y && hero->y < THING_OF(self)->bottom &&
                                  (unsigned)(hero->x - self->x + REACH) < 2 * REACH)) {
        TIMER_OF(self)++;
        self->x ^= 2;
    }
}

/* ---- What a touch does ---- */

static void sting(Actor *self)
{
    if (!(self->flags & ACTOR_BLANKED))
        hurt_hero();
}

/* Whether the hero's feet were, a frame ago, no further than `depth` below the top of a thing. */
static bool came_from_above(const Actor *self, int depth)
{
    return hero->y + FEET_Y - ((hero->dy - self->dy) >> 8) <= self->y + depth;
}

static void sting_or_be_stomped(Actor *self)
{
    if (!came_from_above(self, 7)) {
        hurt_hero();
        return;
    }
    destroy(self);
    game.score += STOMP_POINTS;
    bounce_hero();
    chosen_sound = stomp_sound;
}

static void carry(Actor *self)
{
    if (hero->dy >= 0 && came_from_above(self, 4))
        carry_hero(self->dx / SPEED(1), self->y);
}

static void let_out(Actor *self)
{
    (void)self;
    game.state = CAVE_DONE;
}

#define ART(name) name##_SHEET, name##_WIDTH, name##_HEIGHT

static const Kind kinds[] = {
    [TYPE(BAT)] = {ART(BAT), ACROSS(3), -DOWN(3.5), flutter, sting_or_be_stomped},
    [TYPE(CRAB)] = {ART(CRAB), -ACROSS(2.5), 0, pace, sting_or_be_stomped},
    [TYPE(EMBER)] = {ART(EMBER), 0, 0, spout, sting},
    [TYPE(EXIT)] = {NO_SHEET, 2 * TILE_WIDTH, 2 * TILE_HEIGHT, 0, 0, NULL, let_out},
    [TYPE(ICICLE)] = {ART(ICICLE), 0, 0, hang, sting},
    [TYPE(LIFT)] = {ART(LIFT), SPEED(WIDE(0.125)), DOWN(3), pace, carry},
    [TYPE(SLIME)] = {ART(SLIME), 0, 0, hop, sting_or_be_stomped},
    [TYPE(SPIDER)] = {ART(SPIDER), 0, -DOWN(2.5), pace, sting},
    [TYPE(START)] = {0},
};

/* The hero's body is narrower than he looks, which makes a near miss a miss. */
void touch_things(void)
{
    int right = hero->x + BODY_X + BODY_WIDTH - 1, bottom = hero->y + FEET_Y - 1;
    for (Actor *actor = first_actor(); actor != hero && game.state == PLAYING;
         actor = actor->next) {
        if (!THING_OF(actor))
            continue;
        const Kind *kind = THING_OF(actor)->kind;
        if ((unsigned)(right - actor->x - 1) < (uint8_t)(kind->width + BODY_WIDTH - 3) &&
            (unsigned)(bottom - actor->y) < (uint8_t)(kind->height + BODY_HEIGHT - 3))
            kind->touch(actor);
    }
}

/* ---- Waking ---- */

static void wake(Thing *thing)
{
    const Kind *kind = thing->kind;
    bool starts_high = kind->dy > 0 || kind->move == hang;
    Actor *actor =
        add_actor(NULL, (thing->left + thing->right) / 2, starts_high ? thing->top : thing->bottom);
    if (!actor)
        return;
    put_behind(actor, hero);
    thing->actor = actor;
    if (kind->sheet != NO_SHEET)
        actor->object = sheets[kind->sheet]->frame;
    actor->number = (int)thing;
    actor->dx = thing->left == thing->right ? 0 : kind->dx;
    actor->dy = thing->top == thing->bottom ? 0 : kind->dy;
    actor->procedure = kind->move;
}

static void wake_next(void)
{
    Thing *thing = next_to_wake;
    if (++next_to_wake == things_end)
        next_to_wake = things;
    if (!thing->kind)
        return;
    bool is_near = thing->right > world.x - NEAR_X - TILE_WIDTH &&
                   thing->left < world.x + SCREEN_WIDTH + NEAR_X &&
                   thing->bottom > world.y - NEAR_Y && thing->top < world.y + VIEW_HEIGHT + NEAR_Y;
    if (is_near && !thing->actor) {
        wake(thing);
    } else if (!is_near && thing->actor) {
        remove_actor(thing->actor);
        thing->actor = NULL;
    }
}

void wake_things(void)
{
    for (uint8_t left = WAKES_A_FRAME; left; left--)
        wake_next();
}

void start_things(const Level *level)
{
    next_to_wake = things_end = things;
    const Place *place = level_place(level);
    while ((place = next_place(place)) && things_end != things + MOST_THINGS) {
        const Kind *kind = &kinds[place->type];
        int right = place->x + place->width - kind->width;
        int bottom = place->y + place->height - kind->height;
        if (kind->touch)
            *things_end++ = (Thing){kind, NULL, place->x, place->y, right, bottom};
    }
    if (things_end == things)
        (things_end++)->kind = NULL; /* wake_next needs one to go round */
    do
        wake_next();
    while (next_to_wake != things);
}
