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
