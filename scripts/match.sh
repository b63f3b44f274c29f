#!/usr/bin/env bash
set -euo pipefail

usage() {
    cat <<'END'
Usage: scripts/match.sh samuel|dame-rs PLAYER [EVAL OPTION]...

Installs an outside engine from PyPI and plays a match against it with `crownhead eval`.

  samuel     English checkers: the 157 three-move ballots with both colours, 314 games
  dame-rs    International draughts: 100 games

  MOVE_TIME        the time a move of the engine, and of a PLAYER with no limit [20ms]
  CROWNHEAD        the binary; without it, cargo makes a release build
  CROWNHEAD_CACHE  where the engine is kept [crownhead in $XDG_CACHE_HOME or ~/.cache]
END
}

case ${1:-} in
    samuel) game=english games=314 wrapper=hub_samuel.py packages=(samuel==0.1.9 pydraughts==0.6.7) ;;
    dame-rs) game=international games=100 wrapper=hub_dame.py packages=(dame-rs==0.2.0) ;;
    -h | --help) usage && exit 0 ;;
    *) usage >&2 && exit 2 ;;
esac
if [[ $# -lt 2 || $2 == -* ]]; then
    usage >&2 && exit 2
fi
engine=$1 player=$2
shift 2

scripts=$(cd "$(dirname "$0")" && pwd)
venv=${CROWNHEAD_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/crownhead}/engines/$engine
python=$venv/bin/python
move_time=${MOVE_TIME:-20ms}
if [[ -n ${CROWNHEAD:-} ]]; then
    crownhead=("$CROWNHEAD")
else
    crownhead=(cargo run --release --manifest-path "$scripts/../Cargo.toml" --bin crownhead --)
fi

# The stamp is written last, so an install that was cut short is done again.
if [[ ! -x $python || $(cat "$venv/installed" 2>/dev/null) != "${packages[*]}" ]]; then
    echo "Installing $engine in $venv" >&2
    if ! { python3 -m venv --clear "$venv" && "$python" -m pip install --quiet "${packages[@]}"; } >&2; then
        echo "error: could not install $engine: it needs python3 with venv, and samuel needs g++" >&2
        exit 1
    fi
    echo "${packages[*]}" >"$venv/installed"
fi

is_given() {
    local option
    for option in "${options[@]}"; do
        [[ $option == "$1" || $option == "$1="* ]] && return
    done
    return 1
}

options=(--game "$game" "$@")
is_given --games || options+=(--games "$games")
if [[ $engine == samuel ]] && ! is_given --openings; then
    ballots=$venv/ballots.pdn
    if [[ ! -s $ballots ]]; then
        "$python" "$scripts/ballots.py" >"$ballots.$$"
        mv "$ballots.$$" "$ballots"
    fi
    options+=(--openings "$ballots")
fi
if [[ ! $player =~ ^(random|perfect)$|,(time|sims|nodes|depth)=|,search=policy ]]; then
    player+=,time=$move_time
fi

command=$("$python" -c 'import shlex, sys; print(shlex.join(sys.argv[1:]))' "$python" "$scripts/$wrapper")
exec "${crownhead[@]}" eval "$player" "hub,cmd=$command,time=$move_time" "${options[@]}"
