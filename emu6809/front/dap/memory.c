/* Memory as bytes and as instructions. A reference is an address as ELF has it, in hexadecimal. */
#include <b64/cdecode.h>
#include <b64/cencode.h>
#include <string.h>

#include "emu6809/debug/arithmetic.h"
#include "emu6809/front/dap/requests.h"
#include "support/command.h"
#include "support/number.h"

enum { MOST_INSTRUCTIONS = 4096 };

static json_t *reference_to(MemoryPlace place)
{
    return json_sprintf("0x%04X", (place.overlay ? place.overlay->number * ADDRESS_COUNT : 0) +
                                      place.address);
}

json_t *dap_reference(const Adapter *adapter, GuestAddress address)
{
    const GuestProgram *program = adapter->monitor->program;
    return reference_to(
        (MemoryPlace){program_overlay_at(program, address), cpu_address(program, address)});
}

bool dap_take_place(Request *request, json_t *object, const char *key, MemoryPlace *place)
{
    const char *text = "";
    json_int_t offset = 0;
    if (!dap_unpack(request, object, "{ss s?I}", key, &text, "offset", &offset))
        return false;
    long linked = parse_hexadecimal(text);
    place->overlay = program_overlay(request->adapter->monitor->program, linked / ADDRESS_COUNT);
    if (linked < 0 || (linked >= ADDRESS_COUNT && !place->overlay))
        return dap_refuse(request, "\"%s\" is not an address of this program's.", text);
    place->address = (int)(linked % ADDRESS_COUNT + clamp(offset, -ADDRESS_COUNT, ADDRESS_COUNT));
    return true;
}

static json_t *in_base64(Arena *arena, const Buffer *bytes)
{
    base64_encodestate state;
    char *text = arena_allocate(arena, 2 * bytes->size + sizeof "AA==\n"), *kept = text;
    base64_init_encodestate(&state);
    int size = base64_encode_block(bytes->bytes, (int)bytes->size, text, &state);
    size += base64_encode_blockend(text + size, &state);
    for (int index = 0; index < size; index++)
        if (text[index] != '\n')
            *kept++ = text[index];
    return json_stringn(text, kept - text);
}

void serve_read_memory(Request *request)
{
    MemoryPlace place = {0};
    json_int_t count = 0;
    if (!dap_take_place(request, request->arguments, "memoryReference", &place) ||
        !dap_unpack(request, request->arguments, "{sI}", "count", &count))
        return;
    int end = place.address + (int)clamp(count, 0, 2L * ADDRESS_COUNT);
    place.address = larger(place.address, 0);
    Buffer bytes = buffer_new(request->arena);
    for (int address = place.address; address < smaller(end, ADDRESS_COUNT); address++)
        buffer_add_byte(
            &bytes, monitor_peek(request->adapter->monitor, address_in(place.overlay, address)));
    json_object_update_new(request->body,
                           json_pack("{so so si}", "address", reference_to(place), "data",
                                     in_base64(request->arena, &bytes), "unreadableBytes",
                                     larger(end - place.address - (int)bytes.size, 0)));
}

static bool can_be_written(const Monitor *monitor, MemoryPlace place, int size)
{
    for (int address = place.address; address < place.address + size; address++)
        if (address < 0 || address >= ADDRESS_COUNT || !board_ram_at(monitor->board, address) ||
            !monitor_is_present(monitor, address_in(place.overlay, address)))
            return false;
    return true;
}

void serve_write_memory(Request *request)
{
    FrameView view = dap_view(request->adapter, request->arena, 0);
    DatumParser parser = {&view, .text = ""};
    MemoryPlace place = {0};
    const char *text = "";
    if (!dap_take_place(request, request->arguments, "memoryReference", &place) ||
        !dap_unpack(request, request->arguments, "{ss}", "data", &text))
        return;
    base64_decodestate state;
    char *bytes = arena_allocate(request->arena, strlen(text) + 1);
    base64_init_decodestate(&state);
    int size = base64_decode_block(text, (int)strlen(text), bytes, &state);
    if (!can_be_written(view.monitor, place, size))
        parser.problem = "Not all of that is RAM that is present.";
    Datum byte = {data_type_new(view.arena, DATA_INTEGER, 1, false), .in_memory = true,
                  .overlay = place.overlay};
    for (int index = 0; index < size && !parser.problem; index++) {
        byte.address = place.address + index;
        assign(&parser, byte, integer(&parser, bytes[index]));
    }
    if (parser.problem)
        dap_refuse(request, "%s", parser.problem);
    json_object_set_new(request->body, "bytesWritten", json_integer(size));
}

/* Code is decoded from some way before the place asked for. It falls into step at the start of a
 * symbol, at the start of a line, and at that place: no instruction may reach across those. */
typedef struct {
    const Monitor *monitor;
    MemoryPlace anchor;
} Decoder;

static bool is_boundary(const Decoder *decoder, int address)
{
    const GuestProgram *program = decoder->monitor->program;
    if (address == decoder->anchor.address || address == ADDRESS_COUNT)
        return true;
    GuestAddress own = address_in(decoder->anchor.overlay, address);
    return program->symbol_at[own] != program->symbol_at[own - 1] ||
           program->line_at[own] != program->line_at[own - 1];
}

static Disassembly decode(const Decoder *decoder, int address)
{
    GuestAddress own = address_in(decoder->anchor.overlay, address);
    Disassembly instruction = monitor_disassemble(decoder->monitor, own);
    for (int inner = address + 1; inner < address + instruction.size; inner++) {
        if (is_boundary(decoder, inner)) {
            instruction = (Disassembly){.size = 1, .target = -1};
            snprintf(instruction.text, sizeof instruction.text, "fcb   $%02X",
                     monitor_peek(decoder->monitor, own));
        }
    }
    return instruction;
}

/* The addresses of so many instructions before and from the anchor, or fewer at memory's ends.
 * Returns the anchor's index. */
static int find_starts(Arena *arena, const Decoder *decoder, int before, int after,
                       IntVector *starts)
{
    enum { RUN_UP = 32 };
    int anchor = decoder->anchor.address;
    int address = larger(anchor - before * LONGEST_INSTRUCTION - RUN_UP, 0);
    for (; address < anchor; address += decode(decoder, address).size)
        PUSH(arena, starts, address);
    int index = starts->count;
    for (; after > 0 && address < ADDRESS_COUNT; after--, address += decode(decoder, address).size)
        PUSH(arena, starts, address);
    return index;
}

static json_t *describe_code(Request *request, const Decoder *decoder, int address)
{
    const GuestOverlay *overlay = decoder->anchor.overlay;
    const GuestProgram *program = decoder->monitor->program;
    GuestAddress own = address_in(overlay, address);
    Disassembly instruction = decode(decoder, address);
    Buffer bytes = buffer_new(request->arena), text = buffer_new(request->arena);
    for (int index = 0; index < instruction.size; index++)
        buffer_add_item(&bytes, " ", "%02X",
                        monitor_peek(decoder->monitor, address_in(overlay, address + index)));
    buffer_add_string(&text, instruction.text);
    if (instruction.target >= 0)
        program_add_label(program, &text, address_in(overlay, instruction.target));
    json_t *answer =
        json_pack("{so ss so}", "address", reference_to((MemoryPlace){overlay, address}),
                  "instructionBytes", bytes.bytes, "instruction", wire_text(text.bytes));
    if (program->symbol_at[own] && program->symbol_at[own]->address == own)
        json_object_set_new(answer, "symbol", wire_text(program->symbol_at[own]->name));
    dap_set_place(request->adapter, answer, "location", program->line_at[own]);
    return answer;
}

/* There must be as many as were asked for, so those beyond memory are marked as invalid. */
void serve_disassemble(Request *request)
{
    Decoder decoder = {.monitor = request->adapter->monitor};
    json_int_t first = 0, count = 0;
    if (!dap_take_place(request, request->arguments, "memoryReference", &decoder.anchor) ||
        !dap_unpack(request, request->arguments, "{sI s?I}", "instructionCount", &count,
                    "instructionOffset", &first))
        return;
    if (count < 0 || count > MOST_INSTRUCTIONS || first < -ADDRESS_COUNT || first > ADDRESS_COUNT) {
        dap_refuse(request, "At most %d instructions are shown at a time, within 64K.",
                   MOST_INSTRUCTIONS);
        return;
    }
    decoder.anchor.address = (int)clamp(decoder.anchor.address, 0, ADDRESS_COUNT);
    IntVector starts = {0};
    int at = find_starts(request->arena, &decoder, (int)greater(-first, 0), (int)(first + count),
                         &starts) +
             (int)first;
    json_t *answers = json_array();
    for (; count--; at++)
        json_array_append_new(answers, at >= 0 && at < starts.count
                                           ? describe_code(request, &decoder, starts.items[at])
                                           : json_pack("{ss ss ss}", "address", "-1", "instruction",
                                                       "", "presentationHint", "invalid"));
    json_object_set_new(request->body, "instructions", answers);
}
