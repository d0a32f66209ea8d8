import { posix } from "node:path";
import { textOf } from "../docs/navigation.ts";
import { ecosystemOf } from "../ecosystems/mod.ts";
import { covers } from "../judge/outcome.ts";
import { isMadeUp } from "../plan/placeholders.ts";
import { nearest } from "../repo/nearest.ts";
import { packageKey } from "../repo/package_key.ts";
import { isCurrent, type ReferenceCheck, unknownIn } from "./reference.ts";

/** An install of the project asks for an extra that no manifest has. pip only warns of that, and installs without. */
export const extraReferences: ReferenceCheck = ({ installs, document }, { repository }) =>
  installs.filter(({ own }) => own).flatMap(({ lines, toolchain }) => {
    const manifests = repository.manifests.filter((manifest) => manifest.toolchain === toolchain);
    const text = Object.keys(ecosystemOf(toolchain).manifests ?? {}).flatMap((name) =>
      manifests.map(({ folder }) => textOf(posix.join(folder, name), repository.read))
    ).join("\n");
    // A build may work its extras out, or read them from other files.
    if (manifests.length === 0 || /dynamic *=[^\]]*optional|\bsetup\(/.test(text)) return [];
    const known = text.match(/[\w-]+/g) ?? [];
    const keys = new Set(known.map(packageKey));
    const names = [".", ...manifests.flatMap(({ name }) => name ?? [])].map(packageKey);
    return lines.flatMap(({ command, skip }) => {
      const block = document.blocks.find((block) => covers(block, command.line));
      if (!block || skip && skip.reason !== "development" || !isCurrent(block)) return [];
      const asked = command.calls.flatMap(({ args }) => args).flatMap(({ value }) => {
        const [, name = "", list = ""] = value.match(/^([\w.-]+)\[([\w, -]+)\]/) ?? [];
        return names.includes(packageKey(name)) ? list.split(/[, ]+/) : [];
      });
      const word = asked.find((word) =>
        !keys.has(packageKey(word)) && !isMadeUp(word) && !/^(?:extra|option|feature|name)|[A-Z]/.test(word)
      );
      return word ? unknownIn(block, word, `the project has no extra ${word}`, nearest(word, known), command.line) : [];
    });
  });
