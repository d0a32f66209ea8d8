import { redact } from "../advisor/redact.ts";
import { masker } from "../secrets/mask.ts";
import { markupText } from "../report/text.ts";
import type { Credentials } from "./credentials.ts";

export type Mask = (text: string) => string;

export interface Masks {
  /** Hides passwords and keys. The model still has to read email addresses. */
  readonly forModel: Mask;
  /** Hides the addresses too, and changes nothing else. */
  readonly known: Mask;
  /** Also hides whatever is shaped like a secret, such as a token in a failed request. */
  readonly all: Mask;
}

export function masksOf({ users, env }: Credentials, keys: readonly string[]): Masks {
  const secrets = [...Object.values(users).map(({ password }) => password), ...Object.values(env), ...keys];
  // A plain user name such as `admin` is too common a word to hide.
  const addresses = Object.values(users).map(({ email }) => email).filter((email) => email.includes("@"));
  const known = hiding([...secrets, ...addresses]);
  return { forModel: hiding(secrets), known, all: (text) => redact(known(text)) };
}

function hiding(secrets: readonly string[]): Mask {
  return masker(Object.fromEntries(secrets.flatMap(formsOf).entries()));
}

/** How a secret comes back from a browser: in a script, a snapshot, markup or a form's address. */
function formsOf(secret: string): string[] {
  return [
    secret,
    secret.replace(/['\\]/g, "\\$&"),
    secret.replaceAll("'", "''"),
    markupText(secret),
    new URLSearchParams({ "": secret }).toString().slice(1),
  ];
}

/** Masks every text in a JSON value, which stays valid. */
export function maskValue<T>(value: T, mask: Mask): T {
  return JSON.parse(JSON.stringify(value), (_, item) => typeof item === "string" ? mask(item) : item);
}
