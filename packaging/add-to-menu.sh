#!/bin/sh
# Puts Host Console in this user's application menu, to run from the folder that this script is in.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
menu=${XDG_DATA_HOME:-$HOME/.local/share}/applications
mkdir -p "$menu"
{
    grep -v -e '^Exec=' -e '^Icon=' "$here/hostconsole.desktop"
    printf 'Exec="%s/hostconsole"\nIcon=%s/hostconsole.png\n' "$here" "$here"
} >"$menu/hostconsole.desktop"
echo "Added $menu/hostconsole.desktop"
