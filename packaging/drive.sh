#!/bin/bash
# Starts an installed or frozen console away from the checkout, and presses real keys until an
# announcement is on the real clipboard. Usage: xvfb-run -a packaging/drive.sh PROGRAM
set -euo pipefail
program=$(realpath "$1")
scratch=$(mktemp -d)
cd "$scratch"
export QT_QPA_PLATFORM=xcb LC_ALL=C.UTF-8

"$program" --data-dir data &
console=$!
trap 'kill $console 2>/dev/null; rm -rf "$scratch"' EXIT

enter() { xdotool type --delay 30 "$1"; xdotool key Return; }
expect() {
    for _ in $(seq 100); do
        xclip -o -selection clipboard 2>/dev/null | grep -qF -- "$1" && return
        sleep 0.1
    done
    echo "Never on the clipboard: $1" >&2
    exit 1
}

window=$(timeout 60 xdotool search --sync --onlyvisible --name '^Host Console$' | head -n 1)
xdotool windowfocus --sync "$window"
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
    xdotool windowfocus --sync "$window" key "${dialog%% *}"
    timeout 20 xdotool search --sync --onlyvisible --name "^${dialog#* }" >/dev/null
done
test ! -e data/errors.log
echo "$program hosted a round."
