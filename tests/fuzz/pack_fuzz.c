/* Fuzzes formats/pack.h. The input is tried as a stream, and then is itself packed and unpacked. */
#include <assert.h>
#include <string.h>

#include "formats/pack.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena *arena = arena_new();
    Unpacked unpacked;
    if (unpack_bytes(arena, data, size, &unpacked)) {
        assert(unpacked.packed_size <= size && unpacked.bytes.size <= PACK_LIMIT);
        assert(unpacked.margin <= unpacked.packed_size);
        assert(unpacked.bytes.size + unpacked.margin >= unpacked.packed_size);
        assert(!unpack_bytes(arena, data, unpacked.packed_size - 1, &unpacked));
    }
    if (size <= PACK_LIMIT) {
        Buffer packed = pack_bytes(arena, data, size);
        bool is_valid = unpack_bytes(arena, packed.bytes, packed.size, &unpacked);
        assert(is_valid && unpacked.packed_size == packed.size && unpacked.bytes.size == size);
        assert(memcmp(unpacked.bytes.bytes, data, size) == 0);
    }
    arena_free(arena);
    return 0;
}
