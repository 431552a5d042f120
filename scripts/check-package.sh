#!/usr/bin/env bash
# Installs the packed tarball outside the checkout and runs the main job there. With --git, installs from a git URL.
set -euo pipefail
checkout="$(cd "$(dirname "$0")/.." && pwd)"
scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

if [[ "${1:-}" == --git ]]; then
  npm install --global --install-links --prefix "$scratch" "git+file://$checkout"
else
  npm pack --silent "$checkout"
  npm install --global --ignore-scripts --prefix "$scratch" ./ebbing-*.tgz
  # The checkout has the same version of SQLite compiled already, which saves minutes.
  cp -R "$checkout/node_modules/better-sqlite3/build" lib/node_modules/ebbing/node_modules/better-sqlite3/
fi

expect() { grep -q -- "$1" || { echo "The installed package did not print: $1" >&2; exit 1; }; }
ebbing() { bin/ebbing --db ebbing.db "$@" >output && cat output; }

printf 'Topic,Mark,Date\nmoles,45%%,2027-01-01\n' >marks.csv
ebbing import marks.csv --now 2027-01-04 | expect "Imported 1 topic"
printf '/log acids 17/20\n/remind 18:00\n/topic acids\n' | ebbing chat --now 2027-01-04 | expect "Saved: .*curve.png"
ebbing chat --now 2027-01-05T19:00 </dev/null | expect "Reminder"
ebbing report --now 2027-01-05 | expect '"total_topics": 2'
echo "The installed package works."
