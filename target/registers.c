/* The table of registers. */
#include "target/registers.h"

#include <strings.h>

const CpuRegisterInfo register_info[REG_NONE] = {
    [REG_X] = {"x", 2, 2, CELLS_X, 1},          [REG_U] = {"u", 2, 4, CELLS_U, 3},
    [REG_Y] = {"y", 2, 6, CELLS_Y, 2},          [REG_W] = {"w", 2, CELLS, CELLS_W, 6},
    [REG_D] = {"d", 2, CELL_A, CELLS_D, 0},     [REG_B] = {"b", 1, CELL_B, 1 << CELL_B, 9},
    [REG_A] = {"a", 1, CELL_A, 1 << CELL_A, 8}, [REG_S] = {"s", .size = 2, .number = 4},
    [REG_DP] = {"dp", .size = 1, .number = 11}, [REG_CC] = {"cc", .size = 1, .number = 10},
    [REG_PC] = {"pc", .size = 2, .number = 5},  [REG_PCR] = {"pcr", .size = 2, .number = 5},
};

CpuRegister register_named(const char *name)
{
    CpuRegister reg = 0;
    while (reg < REG_NONE && strcasecmp(name, register_info[reg].name) != 0)
        reg++;
    return reg == REG_W ? REG_NONE : reg;
}
