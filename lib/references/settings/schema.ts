import { type OutputUnit, type Schema, Validator } from "@cfworker/json-schema";
import type { Block } from "../../docs/document.ts";
import { textOf } from "../../docs/navigation.ts";
import { parseOrEmpty, tableOf } from "../../ecosystems/manifest_reader.ts";
import type { Finding } from "../../judge/result.ts";
import type { RepositoryPlan } from "../../plan/plan.ts";
import { remembered } from "../../remembered.ts";
import type { Repository } from "../../repo/repository.ts";
import { wholeWord } from "../../shell/flag_words.ts";
import { badSettings } from "../reference.ts";
import { parseSettings } from "./parse.ts";

const SCHEMA_FILE = /(?:^|[/._-])schema\.json$/;
const NOT_SHIPPED = /(?:^|\/)(?:tests?|testdata|fixtures|examples?|vendor)\//;

/** The schemas that a repository holds. Their patterns are dropped, since an untrusted one can take for ever to match. */
const schemasOf = remembered(({ files, read }: Repository) =>
  [...files].filter((path) => SCHEMA_FILE.test(path) && !NOT_SHIPPED.test(path)).slice(0, 10).flatMap((path) => {
    const text = textOf(path, read);
    const withoutPatterns = (key: string, value: unknown) =>
      /^(?:pattern|format)$/.test(key) && typeof value === "string" ? undefined : value;
    const schema = parseOrEmpty(text, (text) => JSON.parse(text, withoutPatterns)) as Schema;
    return text.includes('"patternProperties"') ? [] : { path, schema };
  })
);

/** A key that the repository's own schema forbids, or a value of another type. An excerpt may leave out what is required. */
export function againstSchema(block: Block, { repository, binaries }: RepositoryPlan): Finding | undefined {
  const schemas = schemasOf(repository);
  const whole = schemas.length > 0 ? tableOf(parseSettings(block).value) : {};
  // The settings may be one table of a shared file.
  const inner = [repository.name, ...binaries].flatMap((name) => [tableOf(whole.tool)[name], whole[name]]);
  for (const settings of [...inner.map(tableOf), whole]) {
    const keys = Object.keys(settings).filter((key) => key !== "$schema");
    const [fitting, other] = schemas.filter(({ schema: { properties = {} } }) =>
      keys.filter((key) => Object.hasOwn(properties, key)).length * 2 > keys.length
    );
    const error = fitting && other === undefined ? errorsOf(fitting.schema, settings).find(isPlain) : undefined;
    if (!error) continue;
    const key = decodeURI(error.instanceLocation).split("/").findLast((part) => !/^\d+$/.test(part))!;
    const at = block.lines.findIndex((text) => !/^\s*#/.test(text) && wholeWord(key).test(text));
    if (
      at < 0 || key === "$schema" ||
      /[<|{]\w|\w ?\| ?\w|\.\.\.|\$|: (?:string|number|bool\w*|int\w*)\b/.test(block.lines[at])
    ) continue;
    // What a key with no value, a date or `yes` means depends on the tool's own parser.
    if (error.keyword !== "false" && /[:=]\s*(?:yes|no|on|off|\d{4}-\d\d-.*)?\s*(?:#.*)?$/i.test(block.lines[at])) {
      continue;
    }
    const detail = error.keyword === "false"
      ? `${fitting.path} allows no key ${key}`
      : `${fitting.path} refuses this ${key}: ${error.error.slice(0, 120)}`;
    return badSettings(block, at, detail);
  }
}

function errorsOf(schema: Schema, settings: unknown): OutputUnit[] {
  try {
    return new Validator(schema, "2019-09", true).validate(settings).errors;
  } catch {
    // It refers to another file, or the settings hold a value that JSON lacks.
    return [];
  }
}

/** Under a choice of schemas, each error tells only why one of them does not fit. */
function isPlain({ keyword }: OutputUnit, _index: number, all: readonly OutputUnit[]): boolean {
  return /^(?:false|type|enum)$/.test(keyword) && !all.some((other) => /^(?:anyOf|oneOf|if|not)$/.test(other.keyword));
}
