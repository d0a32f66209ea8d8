import { Buffer } from "node:buffer";
import { stripVTControlCharacters } from "node:util";
import type { Session } from "../session/session.ts";

/** Fields that hold kibble's own words. A short secret such as `1` must not garble them. */
const STRUCTURAL = new Set([
  "status",
  "kind",
  "reason",
  "type",
  "id",
  "doc",
  "repo",
  "root",
  "source",
  "runtime",
  "network",
  "kibble",
]);
/** Anything shorter turns up in output by chance. */
const DISTINCTIVE_LENGTH = 6;
const MASK = "***";

/** Makes a function that hides the secrets in every text of a JSON value, also where they are split into lines or encoded. */
export function masker(secrets: Readonly<Record<string, string>>): <Value>(value: Value) => Value {
  const forms = Object.values(secrets).filter(Boolean).flatMap((secret) => [
    secret,
    ...[
      ...secret.split(/\r?\n/).map((line) => line.trim()),
      encodeURIComponent(secret.toWellFormed()),
      JSON.stringify(secret).slice(1, -1),
      ...[secret, `${secret}\n`].map((text) => Buffer.from(text).toString("base64").replace(/=+$/, "")),
    ].filter((form) => form.length >= DISTINCTIVE_LENGTH),
  ]).sort((one, other) => other.length - one.length);
  if (forms.length === 0) return (value) => value;
  const pattern = new RegExp(forms.map(howeverEscaped).join("|"), "g");
  const hide = (text: string) => {
    const masked = text.replace(pattern, MASK);
    // Reports drop colour codes, which would join the halves of a secret that `grep --color` has split.
    const shown = stripVTControlCharacters(masked);
    const again = shown.replace(pattern, MASK);
    return again === shown ? masked : again;
  };
  return (value) =>
    JSON.parse(
      JSON.stringify(value, (key, item) => typeof item === "string" && !STRUCTURAL.has(key) ? hide(item) : item),
    );
}

/** A pattern for the text, also as a shell or a programming language would quote it. */
function howeverEscaped(text: string): string {
  return [...text].map((character) => {
    const itself = character.replace(/[$()*+.?[\\\]^{|}]/, "\\$&");
    if (/[A-Za-z\d]/.test(character)) return character;
    if (character === "'") return String.raw`(?:'\\''|'"'"'|\\?')`;
    return String.raw`\\?${itself}`;
  }).join("");
}

/** Hides secrets as output leaves the session, before a clipped line could leave half of one behind. */
export function maskedSession(session: Session, secrets: Readonly<Record<string, string>>): Session {
  const distinctive = Object.entries(secrets).filter(([, value]) => value.length >= DISTINCTIVE_LENGTH);
  if (distinctive.length === 0) return session;
  const mask = masker(Object.fromEntries(distinctive));
  return {
    ...session,
    run: async (line, options) => {
      const evidence = await session.run(line, options);
      const { stdout, stderr, output } = evidence;
      return { ...evidence, ...mask({ stdout, stderr, output }) };
    },
    jobs: async () => mask(await session.jobs()),
  };
}
