/* What a machine instruction changes, so that -g can follow values through the code. */
#ifndef CG6809_DESCRIBE_EFFECTS_H
#define CG6809_DESCRIBE_EFFECTS_H

#include "cg6809/code.h"

/* What a callee changes is not among them. */
CacheSet cells_changed_by(const Code *code);
/* How many bytes it writes at the address that its operand gives. */
int bytes_written_by(const Code *code);
/* The register that it loads or stores, or REG_NONE. */
CpuRegister register_loaded_by(const Code *code);
CpuRegister register_stored_by(const Code *code);

#endif
