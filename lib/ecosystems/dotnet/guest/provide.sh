# shellcheck shell=bash
# provide.sh PROJECT CHECKOUT NAMESPACE...: makes PROJECT a console program with these namespaces in use. It gets a reference
# to the library in CHECKOUT, unless that is empty because the package is installed.
cd "$1" || exit
compgen -G '*.csproj' >/dev/null || dotnet new console --no-restore --name Reader --output .
[[ -z $2 ]] || dotnet add reference "$2"/*.csproj
echo 'return;' >Program.cs
for name in "${@:3}"; do echo "global using $name;"; done >Usings.cs
# Another package of the repository may have some of them.
errors=$(dotnet build --disable-build-servers 2>&1) ||
  sed -i "$(sed -nE 's/.*Usings\.cs\(([0-9]+),.*error.*/\1d/p' <<<"$errors")" Usings.cs
