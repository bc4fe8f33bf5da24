/* For -g: writes where the variables of a point are, given which places hold which names. */
#ifndef CG6809_DESCRIBE_LOCATE_H
#define CG6809_DESCRIBE_LOCATE_H

#include "cg6809/describe/track.h"
#include "support/buffer.h"

typedef enum {
    SOURCE_NONE,
    SOURCE_NUMBER,
    SOURCE_CELL,
    SOURCE_ARRIVAL, /* a cell as it was at the function's first instruction */
    SOURCE_FRAME,   /* from the frame base */
    SOURCE_MEMORY,  /* at symbol + at */
    SOURCE_HIGH,    /* of the address symbol + at */
    SOURCE_LOW,
} ByteSourceKind;

/* Where a byte can be had. */
typedef struct {
    ByteSourceKind kind;
    int at;
    const Symbol *symbol;
} ByteSource;

typedef struct {
    const LowFunction *low;
    const Routine *routine;
    ByteSource *sources; /* by name */
    bool has_frame;      /* its areas have their offsets, and variables may come and go in it */
    Map places;          /* Whereabouts, by their text */
    Buffer text;         /* of the one being written */
    int size, budget;
    CacheSet cells;
} Locator;

/* An area's offset from the frame base. */
int frame_offset(const Routine *routine, const Area *area);
/* Fills in the sightings and what is stale. */
void locate_point(Locator *locator, const SourcePoint *point, Sight *sight);

#endif
