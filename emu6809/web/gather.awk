# Makes one file of page.html and the style sheet and the scripts in `folder` that it names.
# A module comes after those that it imports, and they all become one.

function copy(name,    path, line, parts) {
    if (name in copied)
        return
    copied[name] = 1
    path = folder "/" name
    while ((getline line < path) > 0) {
        if (line ~ /^import /) {
            split(line, parts, "\"")
            copy(parts[2])
        } else {
            sub(/^export /, "", line)
            print line
        }
    }
    close(path)
}

function wrap(opening, closing,    parts) {
    split($0, parts, "\"")
    print opening
    copy(parts[4])
    print closing
}

/^<link rel="stylesheet" href=/ { wrap("<style>", "</style>"); next }
/^<script type="module" src=/ { wrap("<script type=\"module\">", "</script>"); next }
{ print }
