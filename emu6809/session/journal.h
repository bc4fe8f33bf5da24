/* The journal stands between a session and the world, so that a stretch of it can be run again.
 *
 * At first it passes everything through, and notes what comes in: the player's controls, standard
 * input, the answers about files and the bytes of a serial peer. In a replay it gives the session
 * those notes, and lets nothing out. */
#ifndef EMU6809_SESSION_JOURNAL_H
#define EMU6809_SESSION_JOURNAL_H

#include "emu6809/session/session.h"

/* Standard input has a tape of its own, since a run that takes another course still reads it. */
enum { TAPE_INPUT, TAPE_OTHERS, TAPE_COUNT };

/* How far a run has come in the journal, as plain data. */
typedef struct {
    size_t bytes[TAPE_COUNT];
    uint64_t dealings; /* bytes to and from the files and the peer, who cannot go back */
    Controls player;
} JournalPlace;

typedef struct {
    BoardStreams streams; /* the world's */
    const SerialPeer *peer;
    SerialPeer own_peer;
    Buffer tapes[TAPE_COUNT];
    size_t forgotten[TAPE_COUNT]; /* the bytes that came before each */

    /* For its owner to set. */
    JournalPlace place;
    bool is_replaying;
} Journal;

/* The session has not yet run. */
Journal *journal_start(Session *session);

/* Before each field: notes what the player holds, or in a replay says what that was. */
void journal_pass_player(Journal *journal, Controls *player);

/* The bytes that it holds from one place up to its own. */
size_t journal_size_since(const Journal *journal, const JournalPlace *place);
void journal_forget_before(Journal *journal, const JournalPlace *place);
/* The run takes another course from its place. */
void journal_forget_future(Journal *journal);

#endif
