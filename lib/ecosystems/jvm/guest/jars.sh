# shellcheck shell=bash
# jars.sh FOLDER NAME...: beside the jar that was built of each program, puts a script of that name which runs it, and a link NAME.jar.
folder=$1
for name in "${@:2}"; do
  # The largest holds its dependencies.
  jar=$(find "$folder" -maxdepth 4 -name "$name*.jar" -printf '%s %p\n' | grep -Ev -- '-(sources|javadoc|tests)\.jar$' | sort -rn | head -n 1)
  jar=${jar#* }
  [[ $jar && ! -e ${jar%/*}/$name ]] || continue
  # A jar that cannot start by itself is a library, whatever the page does with another build of it.
  (cd "$(mktemp -d)" && { timeout 10 java -jar "$jar" --help || timeout 10 java -jar "$jar" --version; }) &>/dev/null </dev/null || continue
  printf '#!/bin/bash\nexec java -XX:TieredStopAtLevel=1 -jar %q "$@"\n' "$jar" >"${jar%/*}/$name"
  [[ -e ${jar%/*}/$name.jar ]] || ln -s "$jar" "${jar%/*}/$name.jar"
  chmod +x "${jar%/*}/$name"
done
