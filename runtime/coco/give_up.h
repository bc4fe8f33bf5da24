/* For libraries that have been asked for what they cannot do. refuse.s has it. */
#ifndef COCO_GIVE_UP_H
#define COCO_GIVE_UP_H

/* Ends the program with a message in capitals, on BASIC's screen. */
_Noreturn void _give_up(const char *message);

#endif
