"""What each folder of host code may include. docs/architecture.md draws the same layout."""
from pathlib import PurePath

BASE = ("target/", "support/")
FILES = ("formats/", *BASE)
IR = ("compiler/ir/", *BASE)

# The CPU shares no table with the assembler, so the emulator sees only this much of target/.
MACHINES = ("target/machine.h", "target/coco_memory.h", "target/cpu.h", "target/format.h",
            "target/debugging.h", "support/")
CHIPS = ("emu6809/cpu/", "emu6809/chips/", *MACHINES)
# What is known of a board outside boards/.
BOARD = ("emu6809/cpu/", "emu6809/chips/screen.h", "emu6809/chips/font.h",
         "emu6809/chips/floppy.h",
         *(f"emu6809/boards/{name}.h"
           for name in ("board", "controls", "disks", "serial", "sound", "timing")),
         "formats/", "binutils/elf6809.h", *MACHINES)

# A file has the row of the longest folder that holds it, and may also include from that folder.
MAY_INCLUDE: dict[str, tuple[str, ...]] = {
    "tools/": ("cg6809/", "compiler/", "binutils/", *FILES),
    "emu6809/host/": ("emu6809/play/", "emu6809/front/", "emu6809/session/", "emu6809/debug/",
                      *BOARD),
    "emu6809/web/": ("emu6809/play/", "emu6809/session/session.h", *BOARD),
    "emu6809/play/": BOARD,
    "emu6809/front/": ("emu6809/session/", "emu6809/debug/", *BOARD),
    "emu6809/session/": ("emu6809/debug/", *BOARD),
    "emu6809/debug/": BOARD,
    "emu6809/boards/": ("formats/", *CHIPS),
    "emu6809/chips/": ("support/",),
    "emu6809/cpu/": ("support/",),
    "cg6809/": IR,
    "compiler/front/": ("formats/pack.h", *IR),
    "compiler/opt/": IR,
    "compiler/ir/": BASE,
    "binutils/as/": ("binutils/object.h", "binutils/elf6809.h", *FILES),
    "binutils/ld/": ("binutils/object.h", "binutils/elf6809.h", *FILES),
    "binutils/": BASE,
    "formats/": BASE,
    "target/": ("support/",),
    "support/": (),
}

# Headers that only these folders may include, whatever the table allows.
KEPT_TO: dict[str, tuple[str, ...]] = {
    "sys/file.h": ("tools/serio/",),
    "SDL": ("emu6809/host/",),
    "target/isa.h": ("target/", "binutils/as/", "cg6809/", "tools/png2gph/"),
    "jansson.h": ("emu6809/front/dap/",),
    "libelf.h": ("binutils/", "emu6809/session/", "emu6809/debug/"),
    "gelf.h": ("binutils/", "emu6809/session/", "emu6809/debug/"),
    "elfutils/": ("emu6809/session/", "emu6809/debug/"),
}

# All that may come from outside: C11, POSIX, and the libraries that docs/install.md names.
OUTSIDE = """
    assert.h ctype.h errno.h float.h inttypes.h limits.h locale.h math.h setjmp.h signal.h
    stdalign.h stdarg.h stdbool.h stddef.h stdint.h stdio.h stdlib.h stdnoreturn.h string.h time.h
    dirent.h fcntl.h grp.h poll.h strings.h sys/stat.h sys/types.h sys/wait.h termios.h unistd.h
    SDL.h ar.h b64/ dwarf.h elfutils/ expat.h gelf.h getopt.h gif_lib.h jansson.h libelf.h png.h
    samplerate.h smf.h sndfile.h zlib.h emmintrin.h sys/file.h sanitizer/""".split()

HOST_FOLDERS = tuple(sorted({PurePath(folder).parts[0] for folder in MAY_INCLUDE}))


def objection(file: str, header: str) -> str | None:
    """What is wrong with an include in a file of one of the HOST_FOLDERS, if anything."""
    for start, folders in KEPT_TO.items():
        if header.startswith(start) and not file.startswith(folders):
            return f"only {', '.join(folders)} may include {header}"
    folder = max((folder for folder in MAY_INCLUDE if file.startswith(folder)), key=len, default="")
    if not folder:
        return "its folder has no row in tests/layers.py"
    is_ours = PurePath(header).parts[0] in ("..", "tests", *HOST_FOLDERS)
    if is_ours and not header.startswith((folder, *MAY_INCLUDE[folder])):
        return f"the include of {header} does not point down the layout"
    if not is_ours and not header.startswith(tuple(OUTSIDE)):
        return f"{header} is not among the outside headers in tests/layers.py"
    return None
