# shellcheck shell=bash
# provide.sh CHECKOUT PROJECT GOAL GROUP:ARTIFACT:VERSION COMPILER NEED...: puts the library's classes in PROJECT/classes, and the
# class path of what it needs in PROJECT/jars. The checkout comes first, and the release that the page names is for one
# that does not build. COMPILER is Kotlin's, if it is wanted; its class path goes in PROJECT/kotlin.
# Each NEED is a dependency of a Gradle build.
checkout=$1 project=$2 goal=$3 published=$4 compiler=$5 needs=("${@:6}")
classes=$project/classes
mkdir -p "$classes"
: >"$project/jars"

# maven FILE ARGUMENT...: also writes the class path to FILE.
maven() { [[ -z $KIBBLE_OFFLINE ]] && mvn -B -q "${@:2}" dependency:build-classpath -Dmdep.outputFile="$1"; }

# resolve FILE GROUP:ARTIFACT:VERSION...
resolve() (
  cd "$(mktemp -d)" || exit
  {
    echo '<project><modelVersion>4.0.0</modelVersion><groupId>reader</groupId><artifactId>reader</artifactId>'
    echo '<version>1</version><dependencies>'
    printf '%s\n' "${@:2}" |
      sed -E 's|(.*):(.*):(.*)|<dependency><groupId>\1</groupId><artifactId>\2</artifactId><version>\3</version></dependency>|'
    echo '</dependencies></project>'
  } >pom.xml
  maven "$1"
)

unpack() { (cd "$classes" && while read -r file; do jar xf "$file"; done); }

from_maven() {
  [[ -f pom.xml ]] && maven "$project/jars" "$goal" -Dmaven.test.skip -Dmaven.javadoc.skip -Dgpg.skip || return
  [[ $goal == package ]] || { cp -r target/classes/. "$classes"; return; }
  find "$PWD/target" -maxdepth 1 -name '*.jar' | grep -Ev '/original-[^/]*$|-(sources|javadoc|tests)\.jar$' | unpack
  [[ $(ls "$classes") ]]
}

# Gradle and its plugins come from hosts of their own, so its sources are compiled directly, against what its script names.
from_sources() {
  local kotlin processors
  [[ -d src/main/java || -d src/main/kotlin ]] || return
  ((${#needs[@]} == 0)) || resolve "$project/jars" "${needs[@]}"
  [[ ${needs[*]} != *lombok* ]] || processors=1
  kotlin=$(find src/main -name '*.kt')
  [[ -z $kotlin ]] || "$project/kotlinc" -cp "$(<"$project/jars")" -d "$classes" src/main || return
  find src/main -name '*.java' ! -name module-info.java \
    -exec javac -nowarn ${processors:+-proc:full} -encoding UTF-8 -cp "$classes:$(<"$project/jars")" -d "$classes" {} + || return
  [[ ! -d src/main/resources ]] || cp -r src/main/resources/. "$classes"
}

from_release() {
  local group artifact version name
  IFS=: read -r group artifact version <<<"$published"
  [[ $group ]] || return
  rm -rf "${classes:?}"/*
  # Gradle finds the JVM's part of a multiplatform library by itself, and Maven has to be told.
  for name in ${compiler:+"$artifact-jvm"} "$artifact"; do
    resolve "$project/jars" "$group:$name:$version" || continue
    tr : '\n' <"$project/jars" | grep -F "/${group//.//}/" | unpack
    return
  done
}

if [[ $compiler ]] && resolve "$project/kotlin" "$compiler"; then
  # kotlinc -cp PATH ARGUMENT... compiles with the standard library added to PATH.
  tr : '\n' <"$project/kotlin" | grep '/kotlin-stdlib/' >"$project/kotlin-stdlib"
  cat >"$project/kotlinc" <<SCRIPT
#!/bin/bash
exec java -Xmx2g -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -cp "$(<"$project/kotlin")" org.jetbrains.kotlin.cli.jvm.K2JVMCompiler \\
  -no-stdlib -no-reflect -nowarn -Xskip-metadata-version-check -jvm-target 17 -cp "\$2:$(<"$project/kotlin-stdlib")" "\${@:3}"
SCRIPT
  chmod +x "$project/kotlinc"
fi

cd "$checkout" && { from_maven || from_sources || from_release; }
[[ ! -s $project/kotlin-stdlib ]] || printf ':%s' "$(<"$project/kotlin-stdlib")" >>"$project/jars"
