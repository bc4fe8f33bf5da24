/* Sectors by way of variables, for programs that were written for CMOC. They need no ROM. */
#ifndef _H_dskcon
#define _H_dskcon

#include <cmoc.h>

enum { DSKREG = 0xFF40, FDCREG = 0xFF48 };

/* The operation (0 goes to track 0, 2 reads and 3 writes), drive, track, sector and buffer. */
extern unsigned char DCOPC, DCDRV, DCTRK, DCSEC, *DCBPT;
/* The controller's status, which is 0 for success. */
extern unsigned char DCSTA;
void dskcon_processSector(void);

/* For the program's IRQ handler to call at each field. It stops the motor after 120 of them. */
void dskcon_irqService(void);

/* The drives' bits in DSKREG, and the tracks that their heads are on. */
extern unsigned char dskcon_driveEnableMasks[4], DR0TRK[4];

/* A program that stops the motor through DSKREG must clear this too. */
extern unsigned char DRGRAM;

/* Of the rest, dskcon_shutdown stops the motor, and the others have no effect. */
typedef void (*dskcon_NmiServiceFunctionPointer)(void);
unsigned long dskcon_init(dskcon_NmiServiceFunctionPointer);
void dskcon_shutdown(unsigned long);
void dskcon_nmiService(void);

extern unsigned char RDYTMR, NMIFLG;
extern void *DNMIVC;

#endif
