/* What follows from a machine's FieldTiming. The figures themselves are only in its row. */
#ifndef EMU6809_BOARDS_TIMING_H
#define EMU6809_BOARDS_TIMING_H

#include "emu6809/chips/screen.h"
#include "target/machine.h"

static inline int cycles_per_field(const FieldTiming *timing)
{
    return timing->cycles_per_line * timing->lines_per_field;
}

static inline int ticks_per_field(const FieldTiming *timing)
{
    return cycles_per_field(timing) * timing->ticks_per_cycle;
}

static inline double fields_per_second(const FieldTiming *timing)
{
    return (double)timing->ticks_per_second / ticks_per_field(timing);
}

static inline bool has_serial_port(const Machine *machine)
{
    return machine->board == BOARD_COCO || machine->board == BOARD_COCO3;
}

/* Its screen is that monitor's while artifacts are off, and otherwise a composite one's. */
static inline bool has_rgb_monitor(const Machine *machine)
{
    return machine->board == BOARD_COCO3;
}

/* What its owners saw. */
static inline Artifacts usual_artifacts(const Machine *machine)
{
    bool is_clean = machine->field.is_pal || has_rgb_monitor(machine);
    return is_clean ? ARTIFACTS_OFF : ARTIFACTS_STANDARD;
}

#endif
