/* A program's state in words, for the trace, the fault reports and the prompt alike. */
#ifndef EMU6809_FRONT_DESCRIBE_H
#define EMU6809_FRONT_DESCRIBE_H

#include "emu6809/debug/monitor.h"

/* "PC=4000 X=0000 ...". */
void describe_registers(Buffer *out, const Registers *registers, bool with_pc);

/* "main at hello.c:3", or as much of that as is known. */
void describe_place(const GuestProgram *program, Buffer *out, GuestPlace place);

/* " (overlay NAME)", if the address is in one. */
void describe_overlay(const GuestProgram *program, Buffer *out, GuestAddress address);

/* A line's number and its text. */
void describe_source(GuestProgram *program, Buffer *out, const GuestLine *line);

/* The address, the bytes and the instruction, with no line end. Returns its size. */
int describe_instruction(Monitor *monitor, Buffer *out, GuestAddress address);

/* Lines of 16 bytes in hexadecimal, from one GuestAddress to another. */
void describe_memory(const Monitor *monitor, Buffer *out, AddressRange addresses);

void describe_frame(const Monitor *monitor, Buffer *out, int frame);
void describe_backtrace(const Monitor *monitor, Buffer *out);

#endif
