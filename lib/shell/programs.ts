/** A set from a list of names separated by white space. */
export function names(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}

/** Their output is settled by their arguments and input. */
export const PLAIN_TOOLS = names(`
  echo printf cat head tail sort uniq wc cut tr sed awk grep egrep fgrep tee seq yes true false rev tac paste nl fold
  base64 md5sum sha1sum sha256sum xxd od hexdump diff cmp jq column cd export read test [ gzip gunzip zcat
`);

/** They print nothing when they work. */
export const SILENT_TOOLS = names("sleep kill wait break continue shift return set unset mkdir touch rm cp mv chmod");

export const SHELLS = names("sh bash zsh fish dash ksh");

export const TOOLCHAIN_PROGRAMS = names(`
  go gofmt cargo rustc rustup node npm npx yarn pnpm bun bunx deno corepack nvm tsc python python2 python3 py pip pip3
  pipx uv uvx poetry pdm hatch pipenv virtualenv pytest tox nox make gmake cmake ctest ninja meson gcc g++ cc c++ clang
  autoreconf autoconf automake just task ruby gem bundle rake java javac mvn gradle dotnet php composer perl cpan cpanm
  swift zig stack cabal ghc opam mix luarocks lua
`);

/** Package managers of other systems, and those that no clean Debian has. */
export const FOREIGN_MANAGERS = names(`
  brew port pacman yay paru pamac makepkg trizen dnf yum rpm rpm-ostree zypper emerge apk xbps-install eopkg urpmi
  swupd slackpkg sbopkg prt-get opkg pkg pkg_add pkgin pkgman nix nix-env nix-shell nix-build guix flox snap flatpak
  choco scoop winget mise volta module rtx asdf aqua pkgx devbox conda mamba micromamba pixi spack 0install webi eget gah stew
  subscription-manager add-apt-repository apt-add-repository apt-key dpkg gdebi deb-get pacstall cargo-binstall
`);

export const DEBIAN_MANAGERS = names("apt apt-get aptitude");

export const CONTAINER_TOOLS = names("docker docker-compose podman nerdctl singularity apptainer vagrant");

export const EDITORS = names("vi vim nvim nano emacs code subl gedit pico micro hx notepad $EDITOR $VISUAL");

const OTHER_TOOLS = names(`
  ls pwd mkdir rmdir rm cp mv ln touch chmod chown find xargs which type command source . eval exec exit set unset alias
  for while until if case function sleep wait kill pkill killall ps top env sudo doas su time timeout nohup watch man
  less more tree file stat du df date whoami id uname hostname tar zip unzip bzip2 xz curl wget http ssh scp rsync nc
  ping dig git gh hg svn openssl gpg ssh-keygen install ldconfig mktemp dd pushd popd open xdg-open pbcopy pbpaste xclip
  kubectl helm terraform aws gcloud az systemctl service journalctl crontab sqlite3 psql mysql redis-cli pre-commit
  basename dirname realpath readlink shuf history clear mount umount reboot shutdown
`);

const WELL_KNOWN = new Set([
  PLAIN_TOOLS,
  SHELLS,
  TOOLCHAIN_PROGRAMS,
  FOREIGN_MANAGERS,
  DEBIAN_MANAGERS,
  CONTAINER_TOOLS,
  EDITORS,
  OTHER_TOOLS,
].flatMap((set) => [...set]));

export function isWellKnown(program: string): boolean {
  return WELL_KNOWN.has(program) || /^(python|pip)3\.\d+$/.test(program);
}

/** The well-known program that this is with two letters swapped. One letter more or less makes too many real names. */
export function wellKnownLike(name: string): string | undefined {
  return name.length < 4 ? undefined : swapsOf(name).find((other) => WELL_KNOWN.has(other));
}

export function swapsOf(word: string): string[] {
  return [...word.slice(1, 40)].map((letter, at) => word.slice(0, at) + letter + word[at] + word.slice(at + 2))
    .filter((other) => other !== word);
}
