#!/bin/bash
# Starts an installed or frozen console away from the checkout, and hosts two whole games with real keys,
# watching the real clipboard. Usage: xvfb-run -a packaging/drive.sh [WINE_FOLDER/run] PROGRAM
set -euo pipefail
mapfile -t program < <(realpath "$@")
scratch=$(mktemp -d)
cd "$scratch"
export QT_QPA_PLATFORM=xcb LC_ALL=C.UTF-8

"${program[@]}" --data-dir data &
console=$!
trap 'kill $console 2>/dev/null; rm -rf "$scratch"' EXIT

fail() {
    echo "$1" >&2
    cat data/errors.log >&2 2>/dev/null
    exit 1
}
window_named() {
    timeout 60 xdotool search --sync --onlyvisible --limit 1 --name "$1" || fail "No window matches $1"
}
# Wine tells a program of its focus a moment after X does, and drops the keys in between.
focus() { xdotool windowfocus --sync "$1" sleep 1; }
press() { xdotool key "$1" sleep 0.2; }
enter() {
    xdotool type --delay 30 "$1"
    press Return
}
expect() {
    for _ in $(seq 200); do
        copied=$(timeout 5 xclip -o -selection clipboard 2>/dev/null) && [[ $copied == *"$1"* ]] && return
        sleep 0.1
    done
    fail "Expected $1 on the clipboard, which holds: $copied"
}

host_hide_and_seek_tag() {
    enter 'Fire, Acorn, Tree'
    press Return
    expect '.pick Fire, Acorn, Tree'
    enter 'tree'
    expect 'Hiders: Fire, Acorn | Seeker: Tree (4 lives) | Hiding Spots: Closet, Under the Bed'
    enter 'fire attic, acorn closet, tree attic'
    press Return
    expect '.roll 150 // Tree'
    enter '90 10'
    expect 'Hiders: Acorn | Seeker: Tree (4 lives)'
    enter 'acorn closet, tree closet'
    press Return
    expect '.roll 100 // Acorn'
    enter '90 10'
    expect 'Tree wins!'
}

# A theme is imported by its name when it is chosen, so a build can lack it and still start.
host_hunger_games() {
    press ctrl+n
    press ctrl+g
    enter 'hg'
    enter 'Wren, Moss, Otter'
    press Return
    expect '**Hunger Games!**'
    enter 'wren otter, moss otter, otter wren'
    press Return
    expect '.shuffle Wren, Moss, Otter'
    enter 'wren, moss, otter'
    expect 'Wren attacks Otter!'
    enter '83 18'
    expect '.shuffle Wren, Moss'
    enter 'moss, wren'
    expect 'Moss attacks Wren!'
    enter '20 70'
    expect 'Wren wins!'
}

open_dialogs() {
    for dialog in 'F1 Rules' 'ctrl+l Live link' 'ctrl+shift+o History'; do
        focus "$window"
        press "${dialog%% *}"
        opened=$(window_named "^${dialog#* }")
        # Under Wine an open dialog keeps the keys, whichever window is given the focus.
        focus "$opened"
        xdotool key Escape sleep 1
    done
}

window=$(window_named '^Host Console$')
sleep 2
focus "$window"
host_hide_and_seek_tag
host_hunger_games
open_dialogs
[[ ! -e data/errors.log ]] || fail 'The console logged an error:'
echo "${program[-1]} hosted two games."
