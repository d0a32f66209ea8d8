import { posix } from "node:path";
import { hasArgument, operands } from "../../shell/operands.ts";
import { SHELLS } from "../../shell/programs.ts";
import { type Ecosystem, OFFICIAL } from "../ecosystem.ts";
import { c, cpp } from "./language.ts";

const BUILD_TARGET = /^(?:all|build\w*|release|static|shared|bin\w*|deps|setup|compile|\d+|\w+=.*|\$\(nproc\))$/;

/** Makefiles, build scripts and copying by hand: they need no toolchain of their own. */
export const native: Ecosystem = {
  toolchain: "base",
  image: () => `${OFFICIAL}/buildpack-deps:trixie`,
  languages: [c, cpp],
  toolkit: async () => (await import("./toolkit.ts")).toolkit,
  programs: /^(?:gcc|g\+\+|cc|cmake|meson|autoreconf)$/,
  builds(call) {
    const words = operands(call);
    const script = SHELLS.has(call.program) ? words[0] ?? "" : call.program.includes("/") ? call.program : "";
    const task = posix.basename(script).replace(/\.(?:ba)?sh$/, "");
    if (/^(?:install|setup)$/.test(task)) return "install";
    if (/^(?:build|make|compile)$/.test(task)) return "build";
    if (/^(?:configure|autogen|bootstrap|buildconf)$/.test(task)) return "prepare";
    switch (call.program) {
      case "make":
      case "gmake":
      case "ninja":
      case "just": {
        if (words.some((word) => /^install\b/.test(word))) return "install";
        const targets = call.args.filter((arg, index) =>
          !arg.value.startsWith("-") && !/^-[Cf]$/.test(call.args[index - 1]?.value)
        );
        return targets.every((target) => BUILD_TARGET.test(target.value)) ? "build" : undefined;
      }
      case "cmake":
      case "meson":
        if (words[0] === "wrap") return undefined;
        if (hasArgument(call, /^(?:--)?install$/)) return "install";
        return hasArgument(call, /^(?:--build|compile)$/) ? "build" : "prepare";
      case "gcc":
      case "g++":
      case "cc":
      case "clang":
        return "build";
      case "autoreconf":
      case "autoconf":
        return "prepare";
      case "chmod":
        return hasArgument(call, /\+x|^0?7[05][05]$/) ? "prepare" : undefined;
      case "git":
        return /^(?:submodule|checkout|switch)$/.test(words[0] ?? "") ? "prepare" : undefined;
      case "ldconfig":
        return "install";
      case "export":
        return hasArgument(call, /^(?:LD_LIBRARY_)?PATH=/) ? "install" : undefined;
      case "cp":
      case "mv":
      case "ln":
      case "install":
        return /(?:^|\/)s?bin(?:\/[^/]*)?$/.test(words.at(-1) ?? "") ? "install" : undefined;
    }
  },
  debianPackages: /^(?:git|curl|wget|make|gcc|g\+\+|build-essential|sudo)$/,
  roles: {
    known: /g?make|cmake|ctest|ninja|meson|gcc|[gc]\+\+|cc|clang|autoreconf|autoconf|automake|just|task/,
    packageManager: /make|ninja/,
    taskRunner: /make|just|task/,
    contributorsTool: /ctest|valgrind|shellcheck|pre-commit/,
  },
};
