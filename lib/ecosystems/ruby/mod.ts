import { type Ecosystem, isLocalPath, isOwnPackage, OFFICIAL, positionals, wordsOf } from "../ecosystem.ts";
import { captures } from "../language.ts";
import { ruby as language } from "./language.ts";

const VALUED = /^(?:-[vsin]|--(?:version|source|install-dir|bindir|group))$/;

export const ruby: Ecosystem = {
  toolchain: "ruby",
  image: () => `${OFFICIAL}/ruby:3`,
  programs: /^(?:ruby|gem|bundle|rake|irb|bin\/rails)$/,
  installKinds: ["gem-install"],
  fetches(call, project) {
    const [verb, ...gems] = positionals(wordsOf(call), VALUED);
    const kind = new Map([["gem install", "gem-install"], ["bundle add", "library-install"]]).get(
      `${call.program} ${verb}`,
    );
    if (!kind || gems.length === 0 || gems.some((gem) => isLocalPath(gem) || gem.endsWith(".gem"))) return undefined;
    return { kind, modules: gems, own: gems.some((gem) => isOwnPackage(gem, project)) };
  },
  builds(call) {
    const [verb = "install"] = positionals(wordsOf(call), VALUED);
    if (call.program === "bundle") return verb === "install" ? "prepare" : undefined;
    if (call.program === "gem" || call.program === "rake") {
      return verb === "build" || verb === "install" && call.args.length > 0 ? verb : undefined;
    }
  },
  addsAs: ({ lines }) =>
    lines.flatMap((line, row) => {
      const [, name, rest] = line.match(/^\s*gem[ (]["']([\w.-]+)["']([^#]*)/) ?? [];
      // These take the gem from somewhere other than its registry.
      if (
        !name || /\b(?:git|github|path|source)\b|,\s*$/.test(rest) ||
        lines.some((text) => /^\s*(?:source|git\w*|path)\b.* do\b/.test(text))
      ) return [];
      const versions = captures(rest, /["']([~<>=! ]*\d[^"']*)["']/g).join(", ");
      // A version such as `x.y` is for the reader to choose.
      return { text: `bundle add ${name}${/^[^a-z]+$/i.test(versions) ? ` --version '${versions}'` : ""}`, row };
    }),
  manifests: { "Gemfile": async () => (await import("./manifest.ts")).gemfile },
  languages: [language],
  toolkit: async () => (await import("./toolkit.ts")).toolkit,
  roles: {
    known: /ruby|gem|bundle|rake/,
    interpreter: /ruby/,
    launcher: /bundle exec/,
    prompt: /irb/,
    packageManager: /gem/,
    taskRunner: /rake/,
  },
};
