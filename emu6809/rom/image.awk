# Turns the S-records of a ROM into two arrays in C, which boards/coco/own_rom.h declares.
# Usage: awk -v name=NAME -f image.awk NAME.s19

/^S1/ {
    sub(/\r$/, "")
    start = "\n[0x" substr($0, 5, 4) "] ="
    bytes = bytes start
    marks = marks start
    for (at = 9; at < length($0) - 1; at += 2) {
        bytes = bytes " 0x" substr($0, at, 2) ","
        marks = marks " 1,"
    }
}

END {
    # Two entries may share a byte.
    print "#pragma clang diagnostic ignored \"-Winitializer-overrides\""
    print "const unsigned char " name "_rom_image[0x10000] = {" bytes "};"
    print "const _Bool " name "_rom_is_assembled[0x10000] = {" marks "};"
}
