/** A project that is a pre-commit hook or a GitHub Action says in a manifest what a reader's YAML may ask of it. */
import type { Block } from "../../docs/document.ts";
import { textOf } from "../../docs/navigation.ts";
import type { Finding } from "../../judge/result.ts";
import { isMadeUp } from "../../plan/placeholders.ts";
import { nearest } from "../../repo/nearest.ts";
import type { Repository } from "../../repo/repository.ts";
import { badSettings, currentBlocks, type ReferenceCheck, unknownIn } from "../reference.ts";
import { parseSettings } from "./parse.ts";

type Mapping = Readonly<Record<string, unknown>>;

export const integrationReferences: ReferenceCheck = ({ document }, { repository }) =>
  currentBlocks(document).filter(({ language }) => /^ya?ml$/.test(language)).flatMap((block) =>
    mappingsIn(parseSettings(block).value).flatMap((one) =>
      unknownHook(one, block, repository) ?? unknownInput(one, block, repository) ?? []
    )
  );

function mappingsIn(value: unknown, seen = new Set<unknown>()): Mapping[] {
  // An alias can make a value hold itself.
  if (typeof value !== "object" || value === null || seen.has(value)) return [];
  seen.add(value);
  const inner = Object.values(value).flatMap((child) => mappingsIn(child, seen));
  return Array.isArray(value) ? inner : [value as Mapping, ...inner];
}

function manifestAt(path: string, { read }: Repository): unknown {
  return parseSettings({ language: "yaml", lines: textOf(path, read).split("\n") }).value;
}

function unknownHook({ repo, hooks }: Mapping, block: Block, repository: Repository): Finding | undefined {
  if (typeof repo !== "string") return undefined;
  const address = repo.toLowerCase().replace(/^https:\/\/|(?:\.git|\/)$/g, "");
  if (!Array.isArray(hooks) || !repository.identity.urls.some((url) => url.toLowerCase() === address)) return undefined;
  const offered = mappingsIn(manifestAt(".pre-commit-hooks.yaml", repository)).map(({ id }) => id).filter((id) =>
    typeof id === "string"
  );
  for (const hook of hooks.filter((hook) => typeof hook === "object" && hook !== null)) {
    if (hook.id === undefined) {
      const at = block.lines.findIndex((text) => text.includes(`- ${Object.keys(hook)[0]}:`));
      return badSettings(block, Math.max(at, 0), "pre-commit refuses a hook with no id");
    }
    const id = typeof hook.id === "string" ? hook.id : "";
    if (offered.length > 0 && /^[\w-]+$/.test(id) && !offered.includes(id) && !isMadeUp(id)) {
      return unknownIn(block, id, `.pre-commit-hooks.yaml has no hook ${id}`, nearest(id, offered));
    }
  }
}

function unknownInput({ uses, with: given }: Mapping, block: Block, repository: Repository): Finding | undefined {
  if (typeof uses !== "string") return undefined;
  const address = `github.com/${uses}`.toLowerCase().replace(/@.*/, "");
  const path = ["action.yml", "action.yaml"].find((name) => repository.files.has(name));
  if (!path || !repository.identity.urls.some((url) => url.toLowerCase() === address)) return undefined;
  const [{ inputs, runs } = {}] = mappingsIn(manifestAt(path, repository));
  if (!runs) return undefined;
  // A container action takes the last two without declaring them.
  const offered = [...Object.keys(inputs ?? {}), "args", "entrypoint"];
  const name = Object.keys(mappingsIn(given)[0] ?? {}).find((name) =>
    /^[\w-]+$/.test(name) && !offered.some((input) => input.toLowerCase() === name.toLowerCase()) && !isMadeUp(name)
  );
  return name ? unknownIn(block, name, `${path} has no input ${name}`, nearest(name, offered)) : undefined;
}
