# shellcheck shell=bash
# provide.sh CHECKOUT PROJECT GOAL INSTALLED COMPILER NEED...: puts the library's classes in PROJECT/classes, and the class path
# of what it needs in PROJECT/jars. INSTALLED is the GROUP:ARTIFACT:VERSION that the page's install got; without one, the
# checkout is built. COMPILER is Kotlin's, if it is wanted; its class path goes in PROJECT/kotlin.
# Each NEED is a dependency of a Gradle build. $KIBBLE_GRADLE_INIT holds classpath.gradle, and $KIBBLE_GET_GRADLE the line that fetches Gradle.
shopt -s nullglob
checkout=$1 project=$2 goal=$3 installed=$4 compiler=$5 needs=("${@:6}")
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

# Each module of the build adds its own classes and dependencies. One that does not build, such as a benchmark, is left out.
from_maven() {
  local built=()
  [[ -f pom.xml ]] || return
  maven target/kibble.classpath --fail-at-end "$goal" -Dmaven.test.skip -Dmaven.javadoc.skip -Dgpg.skip
  mapfile -t built < <(find "$PWD" -name kibble.classpath -printf '%h\n')
  ((${#built[@]})) || return
  awk 1 "${built[@]/%//kibble.classpath}" | paste -sd : | tr -d '\n' >"$project/jars"
  if [[ $goal == package ]]; then
    find "${built[@]}" -maxdepth 1 -name '*.jar' | grep -Ev '/original-[^/]*$|-(sources|javadoc|tests)\.jar$' | unpack
  else
    cp -r "${built[@]/%//classes/.}" "$classes" 2>/dev/null
  fi
  [[ $(ls "$classes") ]]
}

from_gradle() {
  local listing
  [[ -z $KIBBLE_OFFLINE ]] && compgen -G '*.gradle*' >/dev/null || return
  type -P gradle >/dev/null || eval "$KIBBLE_GET_GRADLE" || return
  printf %s "$KIBBLE_GRADLE_INIT" >"$project/classpath.gradle"
  listing=$(timeout 180 gradle -q --continue -I "$project/classpath.gradle" kibbleClasspath)
  grep -q '^own ' <<<"$listing" || return
  sed -n 's/^own //p' <<<"$listing" | unpack
  sed -n 's/^needs //p' <<<"$listing" | paste -sd : | tr -d '\n' >"$project/jars"
}

# A plain layout compiles in a fraction of the time that Gradle takes to start, and needs none of its plugins.
from_sources() {
  local module modules left before=0
  ((${#needs[@]} == 0)) || resolve "$project/jars" "${needs[@]}"
  if [[ -d src/commonMain ]]; then
    "$project/kotlinc" -cp "$(<"$project/jars")" -d "$classes" -Xmulti-platform \
      -Xcommon-sources="$(find src/commonMain -name '*.kt' | paste -sd ,)" src/commonMain src/jvmMai[n] || return
  elif [[ -d src/main/java || -d src/main/kotlin ]]; then
    compile || return
  else
    # A module may need a later one, so those that fail are tried again for as long as others compile.
    left=(*/src/main)
    while ((${#left[@]} != before)); do
      before=${#left[@]} modules=("${left[@]}") left=()
      for module in "${modules[@]}"; do [[ $module == buildSrc/* ]] || (cd "${module%%/*}" && compile) || left+=("$module"); done
    done
  fi
  [[ $(ls "$classes") ]]
}

compile() {
  local kotlin processors
  [[ ${needs[*]} != *lombok* ]] || processors=1
  kotlin=$(find src/main -name '*.kt')
  [[ -z $kotlin ]] || "$project/kotlinc" -cp "$classes:$(<"$project/jars")" -d "$classes" src/main || return
  find src/main -name '*.java' ! -name module-info.java \
    -exec javac -nowarn ${processors:+-proc:full} -encoding UTF-8 -cp "$classes:$(<"$project/jars")" -d "$classes" {} + || return
  [[ ! -d src/main/resources ]] || cp -r src/main/resources/. "$classes"
}

from_install() {
  local group artifact version name
  IFS=: read -r group artifact version <<<"$installed"
  [[ $group ]] || return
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

cd "$checkout" || exit
from_install || from_maven || if [[ $goal == package ]]; then from_gradle || from_sources; else from_sources || from_gradle; fi
status=$?
[[ ! -s $project/kotlin-stdlib ]] || printf ':%s' "$(<"$project/kotlin-stdlib")" >>"$project/jars"
exit $status
