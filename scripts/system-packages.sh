#!/bin/sh
# Installs what a bare Debian or Ubuntu lacks: packages by name, or those for venv, offscreen
# (the tests) or window.
set -eu

offscreen="libegl1 libgl1 libx11-6 libdbus-1-3 libfontconfig1 libfreetype6 libglib2.0-0
    libxkbcommon0 fonts-dejavu-core"
x11="libx11-xcb1 libxkbcommon-x11-0 libxcb1 libxcb-cursor0 libxcb-icccm4 libxcb-image0
    libxcb-keysyms1 libxcb-randr0 libxcb-render0 libxcb-render-util0 libxcb-shape0 libxcb-shm0
    libxcb-sync1 libxcb-util1 libxcb-xfixes0 libxcb-xkb1"

command -v apt-get >/dev/null && command -v dpkg-query >/dev/null || exit 0

missing=""
need() {
    for package; do
        # Newer releases add t64 to some names.
        dpkg-query -W -f '${Status}\n' "$package" "${package}t64" 2>/dev/null |
            grep -q 'ok installed' || missing="$missing $package"
    done
}
need_korean_font() {
    [ -n "$(fc-list :lang=ko 2>/dev/null)" ] || need fonts-nanum
}

python=${PYTHON:-python3}
# shellcheck disable=SC2086
for wanted; do
    case "$wanted" in
        venv)
            # python3-venv serves only the system's default Python; each version has its own.
            "$python" -c 'import ensurepip' 2>/dev/null ||
                need "$("$python" -c 'import sys; print("python%d.%d-venv" % sys.version_info[:2])')"
            ;;
        offscreen)
            need $offscreen
            need_korean_font
            ;;
        window)
            need $offscreen $x11
            # The font alone is worth asking for a password only if the system speaks Korean.
            case "${LC_ALL:-${LANG:-}}" in
                ko*) need_korean_font ;;
                *) [ -z "$missing" ] || need_korean_font ;;
            esac
            ;;
        *) need "$wanted" ;;
    esac
done
[ -n "$missing" ] || exit 0

echo "Installing missing system packages:$missing"
as_root=""
[ "$(id -u)" -eq 0 ] || as_root="sudo"
# shellcheck disable=SC2086
if ! { $as_root apt-get update -qq &&
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing; }; then
    echo "That failed. Ask an administrator to run: apt-get install$missing" >&2
    exit 1
fi
