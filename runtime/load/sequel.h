/* The loader of a program that is too big for BASIC to load.
 *
 * BASIC loads and starts only this, in its graphics memory. The program is the sequel, which
 * follows on the tape or in the same file of the disk. formats/sequel.c describes it. */
#ifndef LOAD_SEQUEL_H
#define LOAD_SEQUEL_H

#include <stdbool.h>
#include <stddef.h>

#include "coco/give_up.h"

enum { CHUNK_SIZE = 256, SIGNATURE_SIZE = 5 };

/* sequel_start.s. cc6809 fills in the first two. */
extern const char own_name[];
extern const unsigned char sequel_signature[SIGNATURE_SIZE];
void copy_to_any_ram(void *to, const void *from, size_t size);

/* sequel.c */
extern unsigned char chunk[CHUNK_SIZE];
bool chunk_starts_sequel(void);

/* sequel_disk.c or sequel_tape.c. Each reads into `chunk` and returns how much, or else gives up.
 */
unsigned read_first_chunk(void);
unsigned read_next_chunk(void);

#endif
