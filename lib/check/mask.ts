import { Buffer } from "node:buffer";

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
    ].filter((form) => form.length >= 6),
  ]).sort((one, other) => other.length - one.length);
  if (forms.length === 0) return (value) => value;
  const hide = (text: string) => forms.reduce((masked, form) => masked.replaceAll(form, MASK), text);
  return (value) =>
    JSON.parse(
      JSON.stringify(value, (key, item) => typeof item === "string" && !STRUCTURAL.has(key) ? hide(item) : item),
    );
}
