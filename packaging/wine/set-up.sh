#!/bin/bash
# Prepares a folder in which Windows Python runs this checkout under Wine. Written for Debian 12, with uv and
# micromamba on the path. Usage: packaging/wine/set-up.sh FOLDER
set -euo pipefail
fail() { echo "$1" >&2; exit 2; }
(($# == 1)) || fail "Usage: $0 FOLDER"
for tool in uv micromamba; do command -v $tool >/dev/null || fail "$tool is not on the path."; done

here=$(dirname "$(realpath "$0")")
home=$(realpath -m "$1")
python=$home/python-for-windows
system32=$home/prefix/drive_c/windows/system32
cd "$here/../.."

# Usage: fetch_for_windows FOLDER PACKAGE
fetch_for_windows() {
    micromamba create --quiet --yes --root-prefix "$home/downloads" --prefix "$1" \
        --platform win-64 --override-channels --channel conda-forge "$2"
}

install_python() {
    fetch_for_windows "$python" python=3.11
    # micromamba makes a Linux-style lib/ too, and to Wine that is the same name as Lib/.
    rm -rf "${python:?}/lib"
    uv export --quiet --frozen --all-groups --no-emit-project --no-hashes --output-file "$home/locked.txt"
    uv pip install --quiet --python-platform windows --python-version 3.11 --only-binary :all: \
        --target "$python/Lib/site-packages" --requirements "$home/locked.txt" pip
    install -t "$home" "$here/run" "$here/python"
}

make_prefix() {
    WINEPREFIX=$home/prefix xvfb-run -a bash -c "${home@Q}/run winecfg -v win10 && wineserver --wait"
    # Wine 8 lacks a function that Qt calls on a screen's colour profile, and Qt then drops the screen.
    find "$system32/spool/drivers/color" -type f -delete
    # Offscreen, Qt has no fonts but these.
    install -D -t "$home/fonts" /usr/share/fonts/truetype/dejavu/DejaVuSans{,-Bold}.ttf
}

# Links a DLL with no code, whose exports (on standard input, as `name = library.name`) lead to other DLLs.
link_forwarding_dll() {
    sed '1i EXPORTS' >"$home/$1.def"
    x86_64-w64-mingw32-ld --shared --entry 0 --output "$system32/$1.dll" "$home/$1.def"
}

supply_what_wine_lacks() {
    # The tests' cryptography package draws its random bytes from here.
    link_forwarding_dll bcryptprimitives <<<'ProcessPrng = advapi32.SystemFunction036'

    # Qt uses the ICU that comes with Windows, whose names carry no version. This copy is kept away from
    # Python so that it does not end up in the frozen folder.
    fetch_for_windows "$home/icu" icu
    cp "$home"/icu/Library/bin/icu{uc,dt}[0-9]*.dll "$system32"
    x86_64-w64-mingw32-objdump --private-headers "$system32"/icuuc[0-9]*.dll |
        grep -oiE '\bucnv_\w+_[0-9]+$' | sort -u |
        sed -E 's/(.*)_([0-9]+)/\1 = icuuc\2.&/' | link_forwarding_dll icuuc
}

install_checkout() {
    xvfb-run -a "$home/python" -m pip install -qq --no-index --no-deps --no-build-isolation --editable .
    xvfb-run -a "$home/python" -c 'import PySide6.QtWidgets, cryptography.x509, hostconsole.resources'
}

mkdir -p "$home"
packaging/linux-libraries.sh wine wine64 fonts-wine binutils-mingw-w64-x86-64
install_python
make_prefix
supply_what_wine_lacks
install_checkout
echo "Windows Python is $home/python"
