import { z } from "zod";
import { nearestWords } from "../../drift/spelling.ts";
import { type Host, Unreachable } from "./hosts.ts";

export type BrewKind = "formula" | "cask";

export type Lookup =
  | { readonly state: "found"; readonly note?: string }
  | { readonly state: "missing"; readonly near?: readonly string[] }
  | { readonly state: "disabled"; readonly successor?: string };

const names = z.array(z.string()).nullish();
const Entry = z.object({
  // A cask's `name` is a list of titles, and its `token` is what one installs.
  name: z.union([z.string(), z.array(z.string())]).nullish(),
  token: z.string().nullish(),
  aliases: names,
  oldnames: names,
  old_tokens: names,
  deprecated: z.boolean().nullish(),
  disabled: z.boolean().nullish(),
  disable_replacement_formula: z.string().nullish(),
  disable_replacement_cask: z.string().nullish(),
});
type Entry = z.infer<typeof Entry>;
const Moves = z.record(z.string(), z.string()).optional();

/** Looks in Homebrew's own taps. Only a current name has a file of its own, so a miss is checked against the lists. */
export async function findInApi(api: Host, name: string, kinds: readonly BrewKind[]): Promise<Lookup> {
  for (const kind of kinds) {
    const entry = await read(api, `${kind}/${name}.json`, Entry.optional());
    if (entry) return describe(entry, name);
  }
  const current: string[] = [];
  for (const kind of kinds) {
    const entries = await read(api, `${kind}.json`, z.array(Entry));
    const entry = entries.find((entry) =>
      [nameOf(entry), entry.aliases, entry.oldnames, entry.old_tokens].flat().includes(name)
    );
    if (entry) return describe(entry, name);
    const moved = await movedTo(api, `${kind}_tap_migrations.json`, name);
    if (moved) return moved;
    for (const entry of entries) current.push(nameOf(entry));
  }
  return { state: "missing", near: nearestWords(name, current) };
}

/** Looks in the places of a GitHub tap where Homebrew does. `tap` is `user/name`. */
export async function findInTap(raw: Host, tap: string, name: string, kinds: readonly BrewKind[]): Promise<Lookup> {
  const [user, repository] = tap.split("/");
  const root = `${user}/homebrew-${repository.replace(/^homebrew-/, "")}/HEAD`;
  const shard = name.startsWith("lib") ? "lib" : name[0];
  const folders = {
    formula: ["Formula/", "HomebrewFormula/", "", `Formula/${shard}/`, `HomebrewFormula/${shard}/`, `Formula/${name}/`],
    cask: ["Casks/", `Casks/${name[0]}/`],
  };
  for (const path of [...kinds.flatMap((kind) => folders[kind]).map((f) => `${f}${name}.rb`), `Aliases/${name}`]) {
    if (await raw.has(`${root}/${path}`)) return { state: "found" };
  }
  for (const file of [...kinds.map((kind) => `${kind}_renames.json`), "tap_migrations.json"]) {
    const moved = await movedTo(raw, `${root}/${file}`, name);
    if (moved) return moved;
  }
  return { state: "missing" };
}

async function movedTo(host: Host, path: string, name: string): Promise<Lookup | undefined> {
  const moves = await read(host, path, Moves) ?? {};
  return Object.hasOwn(moves, name) ? { state: "found", note: `${name} has moved to ${moves[name]}` } : undefined;
}

async function read<T>(host: Host, path: string, schema: z.ZodType<T>): Promise<T> {
  const parsed = schema.safeParse(await host.json(path));
  if (!parsed.success) throw new Unreachable(`${path} is missing, or not in Homebrew's format`);
  return parsed.data;
}

function nameOf({ token, name }: Entry): string {
  return token ?? String(name);
}

function describe(entry: Entry, name: string): Lookup {
  if (entry.disabled) {
    return {
      state: "disabled",
      successor: entry.disable_replacement_formula ?? entry.disable_replacement_cask ?? undefined,
    };
  }
  if (entry.deprecated) return { state: "found", note: `${name} is deprecated` };
  const renamed = entry.oldnames?.includes(name) || entry.old_tokens?.includes(name);
  return renamed ? { state: "found", note: `${name} is now called ${nameOf(entry)}` } : { state: "found" };
}
