#!/bin/sh
# Puts the odd-tracker of this folder in your applications menu. Run it again if you move the folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data/applications" "$data/icons/hicolor/scalable/apps"
cp "$here/odd-tracker.svg" "$data/icons/hicolor/scalable/apps/"

# A desktop entry escapes a quoted path twice, and doubles its percent signs.
program=$(printf '%s' "$here/odd-tracker" | sed -e 's/[\\"`$]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
entry=$data/applications/odd-tracker.desktop
grep -v '^Exec=' "$here/odd-tracker.desktop" > "$entry"
printf 'Exec="%s" %%f\n' "$program" >> "$entry"
printf 'Added %s\n' "$entry"
