# shellcheck shell=bash
# Drives a real tictaclog window on the X display, with data of its own. Sourced by scripts.

scratch=$(mktemp -d)
export XDG_DATA_HOME=$scratch/data LANG=en_US.UTF-8 LANGUAGE=en LC_ALL='' WINIT_X11_SCALE_FACTOR=1
unset WAYLAND_DISPLAY
app=
trap '[ -z "$app" ] || kill -9 "$app" 2>/dev/null; rm -rf "$scratch"' EXIT
saved=$XDG_DATA_HOME/tictaclog

open_window() {
    "$@" &
    app=$!
    window=$(timeout 60 xdotool search --sync --onlyvisible --name '^tictaclog$')
    xdotool windowfocus "$window"
}

kill_window() {
    kill -9 "$app"
    wait "$app" 2>/dev/null || true
    app=
}

click() {
    xdotool mousemove --window "$window" "$1" "$2" sleep 0.2 click 1 sleep 0.3
}

# Clicks a cell of a 3 by 3 board in a window of the first size.
click_cell() {
    local column=$(($(printf %d "'${1:0:1}") - 97)) row=${1:1}
    click $((175 + 205 * column)) $((790 - 205 * row))
}

# Whether a saved game, by default the first, matches a pattern without its white space.
game_has() {
    tr -d ' \n' <"$saved/game-${2:-1}.json" 2>/dev/null | grep -Eq "$1"
}

# Repeats a step until it succeeds, since a key may arrive before the window is ready for it.
until_so() {
    for _ in $(seq 120); do
        if "${@:2}"; then return; fi
        sleep 0.3
    done
    echo "it never came true that $1" >&2
    exit 1
}
