/* The sim machine's ports. The build gives assembly the same numbers as hardware.inc. */
#ifndef HARDWARE_H
#define HARDWARE_H

#define OUTPUT_PORT 0xFF00
#define ERROR_PORT 0xFF01
#define INPUT_PORT 0xFF02 /* a word */
#define EXIT_PORT 0xFF04
#define CYCLES_PORT 0xFF08 /* a long */
#define FILE_DATA_PORT 0xFF14
#define FILE_COMMAND_PORT 0xFF15

#endif
