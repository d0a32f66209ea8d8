import { textOf } from "../../docs/navigation.ts";
import { nearest } from "../../repo/nearest.ts";
import { isUsageWord } from "../../plan/placeholders.ts";
import type { Call } from "../../shell/command.ts";
import { missingVerb } from "../missing_verb.ts";
import type { LineSite, UnknownWord } from "../toolkit.ts";

/** For each task runner: the flag that chooses a task, what it calls one, and the files that may define it. */
const RUNNERS: Readonly<Record<string, readonly [string, string, RegExp]>> = {
  tox: ["-e", "environment", /(?:^|\/)(?:tox\.(?:ini|toml)|pyproject\.toml|setup\.cfg)$/],
  nox: ["-s", "session", /(?:^|\/)noxfile\.py$/],
};
/** tox knows these without being told. */
const INTERPRETER = /^(?:py|pypy|python|\d|ALL$)/;

export function unknownWord(call: Call, { repository, folder }: LineSite): UnknownWord | undefined {
  if (/^pip3?$/.test(call.program)) return missingVerb(call, repository);
  if (folder === undefined || !Object.hasOwn(RUNNERS, call.program)) return undefined;
  const [flag, noun, definedIn] = RUNNERS[call.program];
  const text = [...repository.files].filter((path) => definedIn.test(path))
    .map((path) => textOf(path, repository.read)).filter((text) => /testenv|tool\.tox|env_list|nox\.session/.test(text))
    .join("\n");
  const known: string[] = text.match(/[A-Za-z\d]+/g) ?? [];
  const asked = call.args.find((_, at) => call.args[at - 1]?.value === flag)?.value ?? "";
  // A name is made of factors, which a file may list apart, as in `{lint,docs}-fast`.
  const word = asked.split(",").find((name) =>
    /^[a-z][a-z\d_-]+$/.test(name) && !isUsageWord(name) && !/^(?:env|session|task)|name$/.test(name) &&
    name.split(/[-_]/).some((factor) => !INTERPRETER.test(factor) && !known.includes(factor) && !/\d$/.test(factor))
  );
  return text && word
    ? { word, detail: `${call.program} has no ${noun} ${word} here`, meant: nearest(word, known) }
    : undefined;
}
