#!/bin/sh
# Installs what a bare Debian or Ubuntu lacks for: venv, offscreen (the tests), or window.
set -eu

offscreen="libegl1 libgl1 libx11-6 libdbus-1-3 libfontconfig1 libfreetype6 libglib2.0-0
    libxkbcommon0 fonts-dejavu-core"
x11="libx11-xcb1 libxkbcommon-x11-0 libxcb1 libxcb-cursor0 libxcb-icccm4 libxcb-image0
    libxcb-keysyms1 libxcb-randr0 libxcb-render0 libxcb-render-util0 libxcb-shape0 libxcb-shm0
    libxcb-sync1 libxcb-util1 libxcb-xfixes0 libxcb-xkb1"

case "$1" in
    venv) wanted="python3-venv" ;;
    offscreen) wanted="$offscreen" ;;
    window) wanted="$offscreen $x11" ;;
    *) wanted="$*" ;;
esac

command -v apt-get >/dev/null && command -v dpkg-query >/dev/null || exit 0

missing=""
for package in $wanted; do
    # Newer releases add t64 to some names.
    dpkg-query -W -f '${Status}\n' "$package" "${package}t64" 2>/dev/null |
        grep -q 'ok installed' || missing="$missing $package"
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
