# shellcheck shell=bash
# build.sh COMPILER SOURCE PROGRAM HEADER...: compiles a program against the project in $KIBBLE_C_TREE. It uses the
# libraries that have been built there. If those are not enough, it adds the sources beside its headers, and then those in src.
compiler=$1 source=$2 program=$3
shift 3
folders=() sources=() libraries=()
for header; do
  path=$(find "$KIBBLE_C_TREE" -path "*/$header" -not -path '*/test*/*' | awk '{ print length, $0 }' | sort -n | head -n 1)
  [[ ${path#* } ]] || continue
  path=${path#* }
  folders+=("-I${path%"$header"}")
done
mapfile -t libraries < <(find "$KIBBLE_C_TREE" -name 'lib*.a')
strict=()
[[ $compiler != cc ]] || strict=(-Werror=implicit-function-declaration)
# Parsing a C++ library's header is most of a snippet's build, so a page's later snippets share that work.
if [[ $compiler == c++ && ${folders[0]} ]]; then
  shared=${source%/*}/precompiled
  if [[ ! -d $shared ]]; then
    mkdir "$shared"
  elif [[ ! -e $shared/$1.gch ]]; then
    mkdir -p "$(dirname "$shared/$1")"
    c++ "${folders[@]}" -x c++-header "${folders[0]#-I}$1" -o "$shared/$1.gch" 2>/dev/null
  fi
  folders=("-I$shared" "${folders[@]}")
fi
# The page's own `#include "../x.h"` means the project's header, wherever kibble has put the program.
sed -i -E 's|^(#\s*include\s*")(\.\./)+|\1|' "$source"
export LC_ALL=C
"$compiler" "${strict[@]}" "${folders[@]}" -c -o "$program.o" "$source" || exit
find_sources() {
  local known=-1
  # Those sources include headers too, with sources of their own.
  while ((${#sources[@]} > known)); do
    known=${#sources[@]}
    mapfile -t sources < <("$compiler" "${folders[@]}" -MM "$source" "${sources[@]}" 2>/dev/null | grep -oE '\S+\.h(h|pp)?\b' |
      while read -r path; do realpath -eq "${path%.*}".{c,cc,cpp}; done | sort -u)
  done
}

# A program that is copied from the repository reads the file that lies beside it there.
folder=.
while read -r name; do
  mapfile -t found < <(find "$KIBBLE_C_TREE" -type f -path "*/${name##*../}" -not -path '*/test*/*')
  [[ -e $name || ! -e ${found[0]%/*}/$name || ${#found[@]} != 1 ]] || folder=${found[0]%/*}
done < <(grep -v '^\s*#' "$source" | grep -oP '(?<=")[\w./-]+\.\w+(?=")')
printf '#!/bin/bash\ncd %q && exec "$0.bin" "$@"\n' "$folder" >"$program" && chmod +x "$program"

link() {
  local file files=()
  # The C++ compiler would take a C file for C++, and change its names.
  for file; do [[ $file == *.c ]] && files+=(-x c "$file" -x none) || files+=("$file"); done
  "$compiler" "${folders[@]}" -o "$program.bin" "$program.o" "${files[@]}" -lm -pthread
}
# What has been built may be only a test's library.
link "${libraries[@]}" 2>/dev/null && exit
find_sources
link "${sources[@]}" "${libraries[@]}" 2>/dev/null && exit
# What the headers only declare may be anywhere in src. The linker takes from an archive just the files that it needs.
objects=${source%/*}/objects-$compiler
if [[ ${folders[0]} ]] && mkdir "$objects" 2>/dev/null; then
  find "$KIBBLE_C_TREE"/src -maxdepth 1 -regex '.*[.]\(c\|cc\|cpp\)' -print0 2>/dev/null | head -z -n 40 |
    (cd "$objects" && xargs -0 -r -n 1 -P 2 "$compiler" "${folders[@]}" -c 2>/dev/null; ar rc all.a ./*.o 2>/dev/null)
fi
# These come first, since a library that was built with flags of its own, as for a sanitizer, does not link without them.
[[ ! -e $objects/all.a ]] || libraries=("$objects/all.a" "${libraries[@]}")
link "${sources[@]}" "${libraries[@]}"
