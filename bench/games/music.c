/* Counts the turns of a loop through each of FIELDS fields, with whatever PLAY starts, and prints
 * their sum and the least in two fields running. EACH_FIELD keeps an effect going. */
#include <debug.h>
#include <music.h>
#include <string.h>

#include "beep.h"
#include "tune.h"

static unsigned count_turns(void)
{
    unsigned turns = 0;
    for (unsigned char now = field_count; now == (unsigned char)field_count;)
        turns++;
    return turns;
}

int main(void)
{
    PLAY;
    unsigned long sum = 0;
    unsigned least = -1, before = -1U / 2;
    count_turns();
    for (unsigned field = 0; field < FIELDS; field++) {
        EACH_FIELD;
        unsigned turns = count_turns();
        sum += turns;
        if (before + turns < least)
            least = before + turns;
        before = turns;
    }
    debug_printf("%lu %u\n", sum, least);
    return 0;
}
