#!/bin/bash
# Starts an installed or frozen console away from the checkout, and presses real keys until an
# announcement is on the real clipboard. Usage: xvfb-run -a packaging/drive.sh [WINE/run] PROGRAM
set -euo pipefail
mapfile -t program < <(realpath "$@")
scratch=$(mktemp -d)
cd "$scratch"
export QT_QPA_PLATFORM=xcb LC_ALL=C.UTF-8

"${program[@]}" --data-dir data &
console=$!
trap 'kill $console 2>/dev/null; rm -rf "$scratch"' EXIT

window_named() { timeout 60 xdotool search --sync --onlyvisible --name "$1" | head -n 1; }
# Wine tells a program of its focus a moment after X does, and drops the keys in between.
focus() { xdotool windowfocus --sync "$1" sleep 1; }
enter() { xdotool type --delay 30 "$1"; xdotool key Return; }
expect() {
    for _ in $(seq 100); do
        xclip -o -selection clipboard 2>/dev/null | grep -qF -- "$1" && return
        sleep 0.1
    done
    echo "Never on the clipboard: $1" >&2
    exit 1
}

window=$(window_named '^Host Console$')
sleep 2
focus "$window"
enter 'Fire, Acorn, Tree'
xdotool key Return
expect '.pick Fire, Acorn, Tree'
enter 'tree'
expect 'Hiders: Fire, Acorn | Seeker: Tree (4 lives) | Hiding Spots: Closet, Under the Bed'
enter 'fire attic, acorn closet, tree attic'
xdotool key Return
expect '.roll 150 // Tree'

# These parts are loaded only when they are asked for, so a build can lack them and still start.
for dialog in 'F1 Rules' 'ctrl+l Live link' 'ctrl+shift+o History'; do
    focus "$window"
    xdotool key "${dialog%% *}"
    opened=$(window_named "^${dialog#* }")
    # Under Wine an open dialog keeps the keys, whichever window is given the focus.
    focus "$opened"
    xdotool key Escape sleep 1
done
test ! -e data/errors.log
echo "${program[-1]} hosted a round."
