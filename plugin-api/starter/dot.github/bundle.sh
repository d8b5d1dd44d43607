#!/usr/bin/env bash
# Makes a bundle in dist/ from the committed files and from libraries/OS-ARCH/, where there is no `beatwright plugin pack`.
set -euo pipefail

package() { sed -n "s/^$1 = \"\(.*\)\"/\1/p" Cargo.toml | head -n 1; }

id=my_plugin
version=$(package version)
bundle=$PWD/dist/$id-$version.bwplugin
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

git archive HEAD | tar -x -C "$work"
cp -r libraries "$work"
printf 'format = 1\nid = "%s"\nversion = "%s"\nlicense = "%s"\n' "$id" "$version" "$(package license)" >"$work/bundle.toml"
mkdir -p dist
rm -f "$bundle"
(cd "$work" && zip -qr "$bundle" -- *)
echo "$bundle"
