# shellcheck shell=bash
# gradle.sh FOLDER TREE: unpacks Gradle in FOLDER. It is the version that the project's wrapper names, if it has one.
set -e
url=$(sed -n 's/^distributionUrl *= *//p' "$2/gradle/wrapper/gradle-wrapper.properties" 2>/dev/null | tr -d '\\\r')
mkdir -p "$1/gradle"
cd "$1/gradle"
curl -fsSL -o gradle.zip "${url:-https://services.gradle.org/distributions/gradle-9.3.1-bin.zip}"
jar xf gradle.zip
rm gradle.zip
chmod +x gradle-*/bin/gradle
ln -s "$PWD"/gradle-*/bin/gradle "$1/bin/"
