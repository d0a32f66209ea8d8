# shellcheck shell=bash
# provide.sh CHECKOUT PROJECT GROUP:ARTIFACT: puts the library's classes in PROJECT/classes, and the class path of what it
# needs in PROJECT/jars. The checkout comes first, and the release that the page names is for one that does not build.
checkout=$1 project=$2 published=$3
mkdir -p "$project/classes"
: >"$project/jars"
maven() { [[ -z $KIBBLE_OFFLINE ]] && mvn -B -q "$@" dependency:build-classpath -Dmdep.outputFile="$project/jars"; }

cd "$checkout" || exit
[[ -f pom.xml ]] && maven compile && cp -r target/classes/. "$project/classes" && exit
# A library with no dependencies needs no build tool.
find src/main/java -name '*.java' ! -name module-info.java -exec javac -nowarn -encoding UTF-8 -d "$project/classes" {} + && exit

[[ $published ]] && cd "$(mktemp -d)" || exit
cat >pom.xml <<POM
<project>
  <modelVersion>4.0.0</modelVersion><groupId>reader</groupId><artifactId>reader</artifactId><version>1</version>
  <dependencies><dependency>
    <groupId>${published%:*}</groupId><artifactId>${published#*:}</artifactId><version>RELEASE</version>
  </dependency></dependencies>
</project>
POM
maven && cd "$project/classes" && jar xf "$(cut -d: -f1 "$project/jars")"
