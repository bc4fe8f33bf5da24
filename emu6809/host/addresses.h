/* The addresses in the options, which are text until there is a program with symbols. */
#ifndef EMU6809_HOST_ADDRESSES_H
#define EMU6809_HOST_ADDRESSES_H

#include "emu6809/debug/program.h"
#include "emu6809/host/options.h"

typedef VECTOR(AddressRange) AddressRangeVector;

/* What was not given is -1, or empty. Each is a GuestAddress, but for those that the CPU
 * is started with and those that are logged. */
typedef struct {
    int entry, stack, until;
    AddressRangeVector dumps, listings, logged;
} OptionAddresses;

/* Reports the first that makes no sense. */
bool find_addresses(Diagnostics *diagnostics, const EmulatorOptions *options,
                    const GuestProgram *program, OptionAddresses *found);

#endif
