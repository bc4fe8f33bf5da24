/* The sheets of frames that actors show. Their headers give only sizes. */
#ifndef SPRITES_H
#define SPRITES_H

#include <world.h>

#include "bat_art.h"
#include "crab_art.h"
#include "ember_art.h"
#include "hero_art.h"
#include "icicle_art.h"
#include "lift_art.h"
#include "ouch_art.h"
#include "puff_art.h"
#include "slime_art.h"
#include "spider_art.h"

/* In the order in which the Makefile joins them into SPRITES.ART. */
#define EACH_SHEET(DO) \
    DO(HERO) DO(OUCH) DO(BAT) DO(CRAB) DO(EMBER) DO(ICICLE) DO(LIFT) DO(PUFF) DO(SLIME) DO(SPIDER)

#define AS_NAME(name) name##_SHEET,
enum { EACH_SHEET(AS_NAME) SHEET_COUNT, NO_SHEET = SHEET_COUNT };

extern const KeptObject *sheets[SHEET_COUNT];
#define FRAME(name, number) (sheets[name##_SHEET][number].frame)

void load_sprites(void);

#endif
