#!/bin/sh
# Types Korean into each editor through a real input method, on a screen and a bus of its own.
set -eu

if [ -z "${GRADIENT_EXPLORER_IBUS:-}" ]; then
    sh scripts/system-packages.sh window
    sh scripts/system-packages.sh xvfb xauth xdotool ibus ibus-hangul dbus
    XDG_CONFIG_HOME=$(mktemp -d)
    trap 'rm -r "$XDG_CONFIG_HOME"' EXIT
    export XDG_CONFIG_HOME GRADIENT_EXPLORER_IBUS=1 QT_IM_MODULE=ibus QT_QPA_PLATFORM=xcb
    xvfb-run -a -s "-screen 0 1366x768x24" dbus-run-session -- sh "$0"
    exit
fi

gsettings set org.freedesktop.ibus.engine.hangul initial-input-mode hangul
ibus-daemon --panel disable --emoji-extension disable &
sleep 2
ibus engine hangul || [ "$(ibus engine)" = hangul ]
.venv/bin/python -m pytest -q tests/explorer/window/test_input_method.py
