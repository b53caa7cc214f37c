#!/bin/bash
# Installs what a bare Debian or Ubuntu needs to run, freeze and drive the console, and any PACKAGE named.
# Usage: packaging/linux-libraries.sh [PACKAGE...]
set -euo pipefail
packages=(
    # Qt, offscreen
    libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libxkbcommon0 libx11-6 fonts-dejavu-core
    # Qt, in a real window
    libx11-xcb1 libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-image0 libxcb-randr0
    libxcb-render0 libxcb-render-util0 libxcb-shape0 libxcb-shm0 libxcb-sync1 libxcb-util1 libxcb-xfixes0 libxcb-xkb1
    # Freezing it and driving it
    binutils xvfb xauth xdotool xclip
)
as_root=()
((EUID == 0)) || as_root=(sudo)
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${packages[@]}" "$@" >/dev/null
