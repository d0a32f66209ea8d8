import { z } from "zod";
import { parseDuration } from "./duration.ts";
import { nearest } from "../nearest.ts";
import { cleanPath } from "../paths.ts";
import { TOOLCHAINS } from "../../ecosystems/mod.ts";

// Each message here finishes a sentence that starts with the key's name.

/** YAML 1.1 spellings, which people and other tools still write. */
function asBoolean(value: unknown): unknown {
  if (typeof value !== "string") return value;
  return /^(?:true|yes|on)$/i.test(value) ? true : /^(?:false|no|off)$/i.test(value) ? false : value;
}

const flag = z.preprocess(asBoolean, z.boolean("must be true or false"));
const NOT_TEXT = 'must be text; put it in quotes if it holds ": " or starts with a bracket';
const scalar = z.union([z.string(), z.number(), z.boolean()], NOT_TEXT);
const withoutNul = z.string().refine((value) => !value.includes("\0"), "must not hold a NUL character");
const text = scalar.transform(String).pipe(withoutNul);
const textOrEmpty = text.nullable().transform((value) => value ?? "");
const filled = text.refine((value) => value.trim() !== "", "must not be empty");
const path = z.string("must be a path").transform(cleanPath)
  .pipe(z.string("must be a relative path that stays inside the repository, and out of .git"));

const NOT_PERCENT = "must be a number from 0 to 100";
const NOT_DURATION = "must be a duration above zero, such as 90, 90s or 4m";
const duration = z.union([z.number(), z.string()], NOT_DURATION)
  .transform((value) => parseDuration(String(value))).pipe(z.number(NOT_DURATION));

function named(pattern: RegExp, message: string) {
  return z.string(message).regex(pattern, message);
}

function list<Item extends z.ZodType>(item: Item, description: string) {
  return z.array(item, 'must be a list, with "- " before each entry').nullish()
    .transform((items) => items ?? []).describe(description);
}

function table(key: z.ZodString, description: string) {
  const error = (issue: z.core.$ZodRawIssue): string =>
    issue.code === "invalid_key" ? issue.issues[0].message : 'must hold "name: value" pairs';
  return z.record(key, textOrEmpty, { error }).nullish().transform((pairs) => pairs ?? {}).describe(description);
}

/** `below` names the keys that belong one level down, and where. */
function section<Shape extends z.ZodRawShape>(shape: Shape, below?: { keys: z.ZodRawShape; place: string }) {
  const keys = Object.keys(shape);
  const error = (issue: z.core.$ZodRawIssue): string => {
    if (issue.code !== "unrecognized_keys") return `must hold "key: value" pairs, from ${keys.join(", ")}`;
    const [key] = issue.keys;
    if (below && Object.hasOwn(below.keys, key)) return `belongs ${below.place}`;
    const guess = nearest(key, keys);
    return `is not a known key; ${guess ? `did you mean "${guess}"?` : `the keys here are ${keys.join(", ")}`}`;
  };
  return z.strictObject(shape, { error });
}

const ruleKeys = {
  match: filled.optional().describe("Selects the lines that contain this text."),
  binary: filled.optional().describe("Selects the lines that run this program."),
  subcommand: filled.optional().describe("Selects the lines that use this subcommand."),
  doc: path.optional().describe("Selects the lines of this document."),
  skip: z.preprocess(asBoolean, z.union([z.boolean(), filled], "must be a reason, or true")).optional()
    .transform((skip) => skip === true ? "skipped by a rule in .kibble.yml" : skip || undefined).optional()
    .describe("Skips the line, with this reason."),
  run: flag.optional().describe("Runs a line that would be skipped."),
  nonzeroOk: flag.optional().describe("Accepts a nonzero exit code."),
  background: flag.optional().describe("Leaves the line running while later lines run."),
  readyLog: filled.optional().describe("Text that a background line prints once it is ready."),
  timeout: duration.optional().describe("How long the line may take: 90, 90s or 4m."),
  stdin: text.optional().describe("Text for the line's standard input."),
  answers: z.array(textOrEmpty, 'must be a list, with "- " before each entry').optional().describe(
    "What to type at the line's prompts, in order.",
  ),
  terminal: flag.optional().describe("Runs the line under a terminal."),
  status: z.coerce.number("must be an HTTP status, such as 404").int().min(100, "must be an HTTP status, such as 404")
    .optional().describe("The HTTP status that the documented server should answer with."),
  substitutions: z.record(z.string().min(1), textOrEmpty, 'must hold "name: value" pairs').optional().describe(
    "Placeholder text in these lines only, and what replaces it.",
  ),
  exactOutput: flag.optional().describe("Fails the line on any difference from the output shown."),
};

const rule = section(ruleKeys)
  .refine(
    ({ match, binary, subcommand, doc }) => match ?? binary ?? subcommand ?? doc,
    "selects no lines; give it match, binary, subcommand or doc",
  )
  .refine(({ skip, run }) => !(skip && run), "has both skip and run; keep one");

const fixture = section({
  path: path.describe("Where the file goes, relative to the repository."),
  contents: textOrEmpty.prefault("").describe("The file's text."),
});

const disable = flag.default(false).describe("Turns example checks off. Installs are still checked.");

const variable = named(/^[A-Za-z_]\w*$/, "is not a variable name; use letters, digits and _, with no digit first");

const exampleKeys = {
  disable,
  packages: list(
    named(/^[a-z0-9][a-z0-9+.-]+(?::[a-z0-9]+)?(?:=[\w.+:~-]+)?$/, "must be one Debian package name, such as jq"),
    "Debian packages to install before the examples run.",
  ),
  docs: list(path, "Documents to read besides the usual ones."),
  skipDocs: list(path, "Documents to leave out."),
  chains: list(
    z.array(path, "must be a list of documents"),
    "Lists of documents, each of which continues the one before.",
  ),
  env: table(
    variable,
    "Variables to export in every document's session.",
  ),
  substitutions: table(z.string().min(1, "needs some text to replace"), "Placeholder text, and what replaces it."),
  fixtures: list(fixture, "Files to create before the examples run."),
  setup: list(filled, "Shell lines to run once, after the install."),
  steps: list(rule, "Rules for single lines."),
};

const image = named(/^[A-Za-z0-9][\w.:/@-]*$/, "must be an image name, such as docker.io/library/node:22");
const imageKeys = Object.fromEntries(TOOLCHAINS.map((toolchain) => [toolchain, image.optional()]));

const service = section({
  image: image.describe("The image to run."),
  env: table(variable, "Its variables."),
  ports: list(
    text.pipe(named(/^(?:\d{1,5}:)?\d{1,5}$/, "must be a port, or two as in 8080:80")),
    "Its ports on localhost.",
  ),
  ready: filled.optional().describe("A shell line that succeeds inside it once it is ready."),
});

export const configSchema = section({
  version: z.preprocess(
    (version) => typeof version === "string" ? Number(version) : version,
    z.literal(1, "must be 1, the only version that this kibble reads"),
  ).optional().describe("The version of this format."),
  disable,
  source: z.enum(["auto", "checkout", "published"], "must be auto, checkout or published").optional().describe(
    "As --source.",
  ),
  strict: flag.optional().describe("As --strict."),
  baseline: path.optional().describe("As --baseline."),
  minVerified: z.coerce.number(NOT_PERCENT).min(0, NOT_PERCENT).max(100, NOT_PERCENT).optional().describe(
    "As --min-verified.",
  ),
  images: section(imageKeys).nullish().describe("The container image for each toolchain."),
  services: z.record(z.string().regex(/^[A-Za-z0-9][\w.-]*$/), service, "must hold each service under its host name")
    .nullish().transform((services) => services ?? undefined).optional().describe(
      "Containers that run beside each page.",
    ),
  examples: section(exampleKeys, { keys: ruleKeys, place: "in a rule under examples.steps" }).nullish()
    .describe("How the documented examples are replayed."),
}, { keys: exampleKeys, place: "under examples:" }).nullable();
