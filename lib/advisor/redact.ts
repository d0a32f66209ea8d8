import { masker } from "../secrets/mask.ts";

const SECRET_NAME = String.raw`(?:pass(?:word|wd|phrase)|secret|token|credential|cookie|(?:api|access|private)key|` +
  String.raw`(?<=[_-])(?:key|pass|pwd|auth)|(?<=api )key)s?(?:[_-][\w-]{0,30})?`;
/** A variable or a placeholder stands for a secret without being one, and tells the model what the line needs. */
const VALUE = String.raw`(?!["']?(?:\$[{(]|\$[a-z_]+\b|<[a-z][a-z _-]{0,40}>|your[_-]))` +
  String.raw`(?:"[^"\n]*"|'[^'\n]*'|["']?[^\s"']+)`;

/** The first group of each is kept. Each starts at a fixed word or at the start of a run, so that time stays linear. */
const SHAPES: readonly RegExp[] = [
  /()-----BEGIN [A-Z ]{0,30}PRIVATE KEY[^]*?(?:-----END [A-Z ]{0,40}-----|$)/g,
  /(:\/\/)[^\s/]{1,500}(?=@)/g,
  /(\b(?:authorization["']?[ \t]{0,9}[:=][ \t"']{0,9}(?:(?:bearer|basic|token) +)?|bearer +))[\w.~+/=-]{8,}/gi,
  /(\s(?:-u|--user)[ =]["']?[^\s:]{1,100}:)(?!\$)[^\s"']+/g,
  new RegExp(String.raw`(${SECRET_NAME}\\?["']?[ \t]{0,9}(?:=>|[:=])[ \t]{0,9}\\?)${VALUE}`, "gi"),
  new RegExp(String.raw`(--(?:[a-z]{1,20}-){0,3}${SECRET_NAME}[ \t]{1,9})(?!-)${VALUE}`, "gi"),
  /()(?<![\w-])(?:[sr]k[-_]|pk_live_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|pypi-|AIza|ya29\.)[\w-]{16,}/g,
  /()(?<![\w-])(?:(?:npm|hf)_[A-Za-z0-9]{20,}|A[KS]IA[A-Z0-9]{16}|eyJ[\w-]{8,}\.[\w-]+\.[\w-]*)/g,
];

/** Long runs that no person typed: letters with digits, or base64 in both cases. */
const RANDOM_RUNS: readonly { readonly run: RegExp; readonly holds: readonly RegExp[] }[] = [
  { run: /[A-Za-z0-9+/]{40,}/g, holds: [/[a-z][A-Z]/, /[A-Z]\d|\d[A-Z]/, /[a-z]\d|\d[a-z]/] },
  { run: /[A-Za-z0-9]{24,}/g, holds: [/[a-z]/i, /\d/] },
];

/** Hides the known secrets, encoded too, and anything shaped like one. Redact before clipping, which can halve a secret. */
export function redact(text: string, secrets: Iterable<string> = []): string {
  const known = masker(Object.fromEntries([...secrets].entries()))(text);
  const shaped = SHAPES.reduce((rest, shape) => rest.replace(shape, "$1***"), known);
  return RANDOM_RUNS.reduce(
    (rest, { run, holds }) => rest.replace(run, (found) => holds.every((mark) => mark.test(found)) ? "***" : found),
    shaped,
  );
}

/** The values of the variables that are named like secrets. A short one is a setting, and would garble any text. */
export function secretsIn(variables: Readonly<Record<string, string>>): string[] {
  const named = new RegExp(`${SECRET_NAME}$`, "i");
  return Object.entries(variables).filter(([name, value]) => named.test(name) && value.length >= 8)
    .map(([, value]) => value);
}
