#!/usr/bin/env bash
# Drives the REPL through a real terminal, in a tmux of its own. JAVA_HOME picks the JDK.
set -euo pipefail
mom=$(cd "$(dirname "$0")/../../../.." && pwd)/mom
scratch=$(mktemp -d)
terminal() { tmux -u -f /dev/null -S "$scratch/socket" "$@"; }
trap 'terminal kill-server; rm -rf "$scratch"' EXIT

keys() { terminal send-keys "$@"; }
enter() { keys -l "$1" && keys Enter; }

# Waits until the screen's last lines, joined by |, match a pattern.
expect() {
  for _ in $(seq 600); do
    [[ $(terminal capture-pane -p | grep . | paste -sd '|') =~ $1$ ]] && return
    sleep 0.1
  done
  echo "expected the screen to end in: $1" >&2
  terminal capture-pane -p >&2
  exit 1
}

"$mom" --version >/dev/null
# shellcheck disable=SC2016 # The shell in the terminal expands these.
MOM=$mom HOME=$scratch terminal new-session -d -x 100 -y 50 \
  'for _ in 1 2; do "$MOM" repl 2>>"$HOME/errors"; echo "ended with $?"; done; cat'
expect 'mom>'

enter 'fn twice(α) {'
expect '\.\.\.>'
enter '  2 * α }'
expect 'α }\|mom>'
enter 'var n = twice(21); n != 0; n'
expect '\|true\|42\|mom>'

keys -l 'let a = analy' && keys Tab
expect 'let a = analyze'
keys -l '(quadratic(eigenv' && keys Tab
expect 'eigenvalues:'
enter '[1]), gd(0.5))'
expect '0.5\)\)\|mom>'
keys -l 'a.efo' && keys Tab Enter
expect 'a.efold\|2\|mom>'
keys Up
expect '\|2\|mom> a.efold'
keys C-c
expect '\|mom>'

enter 'print "looping"; while true { n += 1 }'
expect '\|looping'
keys C-c
expect '\|looping.*mom>'
enter 'n > 42'
expect '\|true\|mom>'
keys C-d
expect 'ended with 0\|Mom [^|]*\|mom>'

keys Up
expect 'mom> n > 42'
keys C-u
enter ':quit'
expect 'ended with 0'
diff <(printf '\ninterrupted\n') "$scratch/errors"
echo "tmux: the REPL works"
