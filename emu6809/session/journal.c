/* A run asks for its input in the same order each time, so a tape needs only the bytes. */
#include "emu6809/session/journal.h"

#include <assert.h>
#include <string.h>

/* Where on a tape the run is. */
static size_t offset_on(const Journal *journal, int tape)
{
    return journal->place.bytes[tape] - journal->forgotten[tape];
}

/* Whether what comes next must be asked of the world. */
static bool is_new(const Journal *journal, int tape)
{
    bool is_at_end = offset_on(journal, tape) == journal->tapes[tape].size;
    assert(!is_at_end || !journal->is_replaying);
    return is_at_end;
}

/* Notes the bytes if they are new, and otherwise replaces them with those that were noted. */
static void pass(Journal *journal, int tape, void *bytes, size_t size)
{
    Buffer *notes = &journal->tapes[tape];
    if (size && is_new(journal, tape))
        buffer_add(notes, bytes, size);
    assert(offset_on(journal, tape) + size <= notes->size);
    memcpy(bytes, notes->bytes + offset_on(journal, tape), size);
    journal->place.bytes[tape] += size;
}

static int read_input(void *context)
{
    Journal *journal = context;
    int16_t byte = -1;
    if (is_new(journal, TAPE_INPUT) && journal->streams.read_input)
        byte = (int16_t)journal->streams.read_input(journal->streams.context);
    pass(journal, TAPE_INPUT, &byte, sizeof byte);
    return byte;
}

static void write_output(void *context, uint8_t byte)
{
    const Journal *journal = context;
    if (!journal->is_replaying && journal->streams.write_output)
        journal->streams.write_output(journal->streams.context, byte);
}

static void write_error(void *context, uint8_t byte)
{
    const Journal *journal = context;
    if (!journal->is_replaying && journal->streams.write_error)
        journal->streams.write_error(journal->streams.context, byte);
}

static void note_access(void *context, const DiskAccess *access)
{
    const Journal *journal = context;
    if (!journal->is_replaying && journal->streams.note_access)
        journal->streams.note_access(journal->streams.context, access);
}

static void write_files(void *context, bool is_command, uint8_t byte)
{
    Journal *journal = context;
    journal->place.dealings++;
    if (!journal->is_replaying && journal->streams.write_files)
        journal->streams.write_files(journal->streams.context, is_command, byte);
}

static uint8_t read_files(void *context)
{
    Journal *journal = context;
    uint8_t byte = UINT8_MAX;
    journal->place.dealings++;
    if (!journal->is_replaying && journal->streams.read_files)
        byte = journal->streams.read_files(journal->streams.context);
    pass(journal, TAPE_OTHERS, &byte, sizeof byte);
    return byte;
}

static long peer_baud(void *context)
{
    Journal *journal = context;
    int32_t baud = 0;
    if (!journal->is_replaying)
        baud = (int32_t)journal->peer->baud(journal->peer->context);
    pass(journal, TAPE_OTHERS, &baud, sizeof baud);
    return baud;
}

static size_t read_peer(void *context, uint8_t *bytes, size_t room)
{
    Journal *journal = context;
    uint16_t size = 0;
    if (!journal->is_replaying)
        size = journal->peer->read(journal->peer->context, bytes, room);
    pass(journal, TAPE_OTHERS, &size, sizeof size);
    assert(size <= room);
    pass(journal, TAPE_OTHERS, bytes, size);
    journal->place.dealings += size;
    return size;
}

static void write_peer(void *context, const uint8_t *bytes, size_t size)
{
    Journal *journal = context;
    journal->place.dealings += size;
    if (!journal->is_replaying)
        journal->peer->write(journal->peer->context, bytes, size);
}

Journal *journal_start(Session *session)
{
    assert(!session->progress.fields_begun);
    Journal *journal = NEW(session->arena, Journal);
    *journal = (Journal){session->board->streams,
                         session->plan.cable.peer,
                         {journal, peer_baud, read_peer, write_peer},
                         {buffer_new(session->arena), buffer_new(session->arena)},
                         .place.player = CONTROLS_AT_REST};
    session->board->streams = (BoardStreams){journal,     read_input,  write_output, write_error,
                                             note_access, write_files, read_files};
    if (journal->peer)
        session->plan.cable.peer = &journal->own_peer;
    return journal;
}

void journal_pass_player(Journal *journal, Controls *player)
{
    bool has_changed = !controls_are_same(player, &journal->place.player);
    pass(journal, TAPE_OTHERS, &has_changed, sizeof has_changed);
    if (has_changed) {
        pass(journal, TAPE_OTHERS, player, sizeof *player);
        journal->place.player = *player;
    }
    *player = journal->place.player;
}

size_t journal_size_since(const Journal *journal, const JournalPlace *place)
{
    size_t size = 0;
    for (int tape = 0; tape < TAPE_COUNT; tape++)
        size += journal->place.bytes[tape] - place->bytes[tape];
    return size;
}

void journal_forget_before(Journal *journal, const JournalPlace *place)
{
    for (int tape = 0; tape < TAPE_COUNT; tape++) {
        Buffer *notes = &journal->tapes[tape];
        size_t size = place->bytes[tape] - journal->forgotten[tape];
        assert(size <= offset_on(journal, tape));
        notes->size -= size;
        memmove(notes->bytes, notes->bytes + size, notes->size);
        journal->forgotten[tape] += size;
    }
}

void journal_forget_future(Journal *journal)
{
    journal->tapes[TAPE_OTHERS].size = offset_on(journal, TAPE_OTHERS);
}
