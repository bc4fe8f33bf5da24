"""A scene of actors that pass over each other and the edges, above a packed picture."""
from random import Random

from tests.games import png
from tests.harness import Case

CLEAR = (0, 0, 0, 0)
FOUR = [(0, 255, 0, 255), (255, 255, 0, 255), (0, 0, 255, 255), (255, 0, 0, 255)]

PROGRAM = """
#include <cwriter.h>
#include "floor.h"
#include "walker.h"

static Slot slots[8];
static char room[WALKER_SIZE];

static void walk(Actor *self)
{
    self->object = self->object->link;
}

int main(void)
{
    set_mode(MODE_CG3, PAGE_B, PAGE_B + 3072);
    video.object_height = 96 - FLOOR_HEIGHT;
    start_cwriter(slots, 8);
    background_color(COLOR_BLUE);
    unpack(room, WALKER_PACKED);
    for (int i = 0; i < 8; i++) {
        int goes_left = i % 2;
        Actor *actor = add_actor(object_frame(open_objects(room), goes_left * WALKER_MIRRORED),
                                 goes_left ? 124 - 4 * i : 6 * i - 8, 7 * i - 4);
        actor->dx = goes_left ? SPEED(-2) : SPEED(2);
        actor->dy = SPEED(1);
        actor->procedure = walk;
    }
    for (int frame = 0; frame < 24; frame++) {
        if (frame < 2)
            draw_picture(video.object_height, FLOOR);
        prcall();
        display(1);
    }
    for (;;)
        wait_fields(1);
}
"""
FIELDS = 200


def random_row(random: Random, width: int, inks: list[png.Pixel]) -> list[png.Pixel]:
    left = random.randrange(width)
    right = random.choice((width, random.randint(left, width)))
    return [random.choice(inks) if left <= x < right and random.random() < 0.9 else CLEAR
            for x in range(width)]


def build(case: Case, *form: str) -> None:
    """Leaves program.s19, which is still once FIELDS have passed."""
    random = Random(3)
    case.write("walker.png", png.encode([random_row(random, 16, [*FOUR]) for _ in range(36)]))
    case.write("floor.png", png.encode([[FOUR[(x // 8 + y // 4) % 4] for x in range(128)]
                                        for y in range(16)]))
    case.command("png2gph", "--mode=cg3", "--frame=16x12", "--mirror", "--packed", *form,
                 "walker.png", "-owalker.h")
    case.command("png2gph", "--mode=cg3", "--picture", "floor.png", "-ofloor.h")
    case.cc("-Wall", "-Werror", case.write("crowd.c", PROGRAM).name, "-o", "program.s19")
