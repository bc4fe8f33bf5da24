/* What the compiler's DWARF means beyond the standard, for the emulator that reads it.
 *
 * - A register goes by CpuRegisterInfo.number.
 * - A function's frame base is S at its first instruction.
 * - A call's first byte has what is so before the call. Its other bytes have what is so while the
 *   callee runs, with the registers as they were at the call.
 * - A row of the line table is a statement only where the code is in the source's order.
 * - An inlined call that starts in several places has a label for each but its DW_AT_entry_pc.
 * - An artificial variable of a function or of a unit, with the name below, has for the pieces of
 *   its location the memory that is not as the source has it. */
#ifndef TARGET_DEBUGGING_H
#define TARGET_DEBUGGING_H

#define STALE_MEMORY "stale memory"

#endif
