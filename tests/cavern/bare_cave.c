/* A cave with nothing in it wakes nothing, whatever the cave before it had. */
#include <assert.h>
#include <debug.h>

#include "../../examples/cavern/cavern.h"

typedef struct {
    Level head;
    Place places[4]; /* its own, the others, and one of zeros */
} SmallCave;

#define PLACE(type)                       \
    {                                     \
        type, sizeof(Place), 0, 0, 32, 32 \
    }

static const SmallCave two_exits = {{LEVEL_MARK}, {PLACE(1), PLACE(TYPE(EXIT)), PLACE(TYPE(EXIT))}};
static const SmallCave bare = {{LEVEL_MARK}, {PLACE(1)}};
static Slot slots[4];

Game game;

static int things_awake(const SmallCave *cave)
{
    int count = 0;
    start_cwriter(slots, 4);
    hero = add_actor(NULL, 0, 0);
    start_things(&cave->head);
    wake_things();
    for (const Actor *actor = first_actor(); actor; actor = actor->next)
        count += actor != hero;
    return count;
}

int main(void)
{
    world.x = 4 * SCREEN_WIDTH;
    assert(things_awake(&two_exits) == 0);
    world.x = 0;
    assert(things_awake(&bare) == 0);
    assert(things_awake(&two_exits) == 2);
    debug_printf("passed\n");
    return 0;
}
