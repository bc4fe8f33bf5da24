/* The court: walls on three sides, and the score under the fourth. */
#ifndef COURT_H
#define COURT_H

#include <cwriter.h>

enum { WALL = 4 };

void draw_court(void);
void draw_score(unsigned score, unsigned best);

/* Turns an actor back from any wall that it has reached. Returns whether it did. */
_Bool rebound(Actor *actor, int width);

#endif
