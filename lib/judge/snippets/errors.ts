import { textOf } from "../../docs/navigation.ts";
import { bracesLeftOpen, captures, isInModules } from "../../ecosystems/language.ts";
import { importsProject, ownModules } from "../../plan/languages/mod.ts";
import { HOLE_IN_CODE, NAMES_ITS_PLACE } from "../../plan/placeholders.ts";
import { nearest } from "../../repo/nearest.ts";
import { wholeWord } from "../../shell/flag_words.ts";
import { looksLikeFile } from "../../shell/operands.ts";
import { failed, lineMatching, skipped, suspected, type Verdict } from "../case.ts";
import { networkTrouble } from "../diagnoses/network.ts";
import { NOT_THERE } from "../lacks.ts";
import { because } from "../ledger.ts";
import { isElided, lacksClosingQuote, signOfExcerpt, stringsIn } from "./excerpt.ts";
import { onPurpose } from "./intent.ts";
import type { Explanation, RaisedCase } from "./snippet_case.ts";
import type { Proof } from "../result.ts";
import type { Raised } from "./report.ts";

const NEEDS_PERSON =
  /\bEOFError\b|\$DISPLAY|no display|not a (?:tty|terminal)|\/dev\/tty|Inappropriate ioctl|setRawMode/i;
const NEEDS_SERVICE = /Connection refused|\bECONNREFUSED\b|Address already in use|\bEADDRINUSE\b|could not connect/i;
const NEEDS_FILE =
  /No such file|\bENOENT\b|FileNotFoundError|kind: NotFound|(?:file|directory|path)\b.*(?:not exist|not found)/i;
const NEEDS_EXTRA =
  /\b(?:pip|npm) install\b|\bnot installed\b|\b(?:please|must) install\b|cannot open shared object|NoClassDefFound/i;
const READS_SETTING =
  /\bos\.(?:environ|[gG]etenv)\b|\bprocess\.env\b|\benv::var\b|[eE]nv(?:_?[vV]ar)?\(["'][A-Z][A-Z\d_]+["']/;
const WANTS_ACCOUNT = /api[ _-]?key|credentials|access[ _-]token|unauthori[sz]ed|authenticat|environment variable/i;
const READS_INPUT =
  /\b(?:sys\.(?:argv|stdin)|process\.(?:argv|stdin)|os\.(?:Args|Stdin)|env::args|parse_args\(\)|parentPort|ARGV\b|argv\[|argc, argv\)|(?<=[(,] ?)args\)|args\[)/;
const PROOF_BY_KIND: Partial<Record<Raised["kind"], Proof>> = {
  syntax: "syntax",
  module: "rejected",
  export: "rejected",
  member: "rejected",
  signature: "rejected",
};

function said({ error }: RaisedCase): string {
  return [error.type, error.message.split("\n")[0].slice(0, 200)].filter(Boolean).join(": ");
}

/** A member that was renamed is gone from the project's code, while tests and comments there still use another package's. */
function mayBeExtension({ language, error, setting: { plan: { repository } } }: RaisedCase): boolean {
  const word = wholeWord(error.subject ?? "");
  return language.hasExtensionMethods === true &&
    [...repository.files].some((path) => language.extension.test(path) && word.test(textOf(path, repository.read)));
}

/** Another block writes `Settings.db`, where `Settings` is a class that the page defines. */
function isMemberOfPagesClass({ error: { subject }, block, setting }: RaisedCase): boolean {
  const others = setting.document.document.blocks.filter((other) => other !== block).flatMap(({ lines }) => lines);
  const text = others.join("\n");
  return captures(text, /\bclass (\w+)/g).some((name) => wholeWord(`${name}.${subject}`).test(text));
}

/** A type is gone by the time that the code runs. */
function isOnlyAType({ language, error: { subject = "" }, setting: { plan: { repository } } }: RaisedCase): boolean {
  const declares = /^\w+$/.test(subject) && language.declaresType?.(subject);
  return declares
    ? [...repository.files].some((path) =>
      language.extension.test(path) && declares.test(textOf(path, repository.read))
    )
    : false;
}

function fault(raised: RaisedCase): Verdict {
  const { error: { line = 1, subject, offered = [] }, block } = raised;
  const meant = subject && block.lines[line - 1]?.includes(subject) && nearest(subject, offered);
  const place = {
    line: block.line + Math.min(line, block.lines.length) - 1,
    ...(meant && meant !== subject && { fix: { find: subject, replace: meant, guess: true } }),
  };
  // Code that kibble had to complete may not parse, or not fit, through kibble's own doing.
  const isCompleted = raised.line.assumptions !== undefined && /^(?:syntax|signature|other)$/.test(raised.error.kind) &&
    !raised.error.badCallToProject;
  if (isCompleted && (raised.report.end === "unbuilt" || raised.error.kind === "syntax")) {
    return skipped("fragment", `it does not compile as it stands: ${raised.error.message}`);
  }
  if (raised.error.kind === "member" && mayBeExtension(raised)) {
    const assumptions = [`${subject} is not an extension method of another package`];
    return suspected("snippet-error", said(raised), { ...place, assumptions });
  }
  const proof = PROOF_BY_KIND[raised.error.kind];
  if (proof) return failed(proof, "snippet-error", said(raised), place);
  const [data] = raised.line.past.dataUsedBy(raised.report);
  const { type, message, inside, isRefusal } = raised.error;
  const unknown = inside && (/^(?:Key|Lookup)Error$/.test(type) || NOT_THERE.test(message)) &&
    stringsIn(raised.line.code).find((text) => message.split(/['"`]/).includes(text));
  const { code } = raised.line;
  const showsResult = /^>>> /m.test(code) || raised.line.outputBlock !== undefined;
  const isExcerpt = !showsResult && raised.line.past.reachesProject(raised.report.uses ?? []) &&
    !importsProject(code, raised.language, raised.setting.plan.repository);
  const assumptions = [
    data && `${data} still holds what an earlier snippet gave it`,
    isRefusal && "the library's refusal is not shown on purpose, nor for want of the reader's data or settings",
    isExcerpt && "it is meant to run as it stands, after the snippets above",
    unknown && `${unknown} is not something that only the reader has`,
  ].filter((doubt) => typeof doubt === "string");
  return suspected("snippet-error", said(raised), { ...place, assumptions });
}

const syntax: Explanation = (raised) => {
  const { error, line: { code, past }, language, setting } = raised;
  if (error.kind !== "syntax") return undefined;
  if (/already been declared|Duplicate export/.test(error.message)) {
    return skipped("fragment", "it shows alternatives that declare the same name");
  }
  if (error.partOf) return skipped("fragment", `it is part of ${error.partOf}`);
  if (raised.report.end === "unbuilt" && bracesLeftOpen(code) > 0) {
    return skipped("fragment", "it stops before the program's end");
  }
  const sign = signOfExcerpt(code, error);
  if (sign) return skipped("fragment", `it holds ${sign}, and does not parse`);
  // A call with real arguments, on something that an earlier snippet got from the project.
  const callee = stringsIn(code).length > 0 && code.match(/^(?:(?:#|\/\/).*\n)*(\w+)(?:\.\w+)+\(/)?.[1];
  return importsProject(code, language, setting.plan.repository) || callee && past.reachesProject([callee]) ||
      lacksClosingQuote(code, error)
    ? fault(raised)
    : skipped("fragment", `it does not parse, and may be an excerpt: ${error.message}`);
};

const otherRuntime: Explanation = ({ language, error }) => {
  const skip = language.missingRuntime?.(error);
  return skip && skipped(skip.reason, skip.detail);
};

const undefinedName: Explanation = (raised) => {
  const { error: { kind, subject = "", inside }, line } = raised;
  if (kind !== "name") return undefined;
  if (inside) return undefined;
  const isWholeProgram = raised.report.end === "unbuilt" && !line.assumptions && !isElided(line.code);
  if (isWholeProgram && raised.fromProject && raised.language.isStandardModule?.(subject)) {
    const at = raised.block.line + (raised.error.line ?? 1) - 1;
    return { status: "GAP", reason: "unbound-name", detail: `it uses ${subject}, which it never imports`, line: at };
  }
  const cause = line.past.wouldDefine(subject);
  // It makes one thing, and then prints another that the page never has.
  const made = line.code.match(new RegExp(String.raw`^(\w+) = .*\n+print\(${subject.replace(/\W/g, "")}\)`, "m"))?.[1];
  if (made && !cause && raised.fromProject && !line.past.defined(subject)) {
    const place = {
      line: raised.block.line + (raised.error.line ?? 1) - 1,
      fix: { find: subject, replace: made, guess: true },
    };
    return { status: "GAP", reason: "unbound-name", detail: `nothing defines ${subject}; perhaps ${made}`, ...place };
  }
  return cause ? because(cause, `it needs ${subject} from`) : skipped("fragment", `no snippet defines ${subject}`);
};

const missingModule: Explanation = (raised) => {
  const { error: { kind, subject = "", inside }, line, language, setting, ledger } = raised;
  if (kind !== "module") return undefined;
  const own = ownModules(language, setting.plan.repository);
  if (/^[./~]|^@\//.test(subject)) return skipped("reader-input", `${subject} is the reader's own module`);
  if (networkTrouble(raised)) return skipped("network", `it needs the network, to fetch ${subject}`);
  if (!isInModules(subject, own)) {
    // A package that cannot be imported at all is broken. A part of it may need an extra.
    const text = raised.block.lines[(raised.error.line ?? 1) - 1] ?? "";
    if (inside && line.installed && language.imports(text).some((name) => own.includes(name))) {
      return unlessReported(raised);
    }
    return ledger.missedInstall
      ? because(ledger.missedInstall, `it needs ${subject}, perhaps from`)
      : skipped("missing-tool", `it needs ${subject}, which the docs never install`);
  }
  if (setting.install === "failed") return skipped("depends-on-failed", `it needs ${subject}, whose install failed`);
  if (!own.includes(subject) && !inside) return fault(raised);
  return inside && line.installed
    ? unlessReported(raised)
    : skipped("missing-tool", `it needs ${subject}, which no install here provides: ${said(raised)}`);
};

function unlessReported(raised: RaisedCase): Verdict {
  const earlier = raised.line.past.failedWith(said(raised));
  return earlier ? because(earlier, "it fails in the same way as") : fault(raised);
}

/** The project no longer has what the snippet calls. No data and no network would change that. */
const changedInterface: Explanation = (raised) => {
  const { error, line: { code }, doubt, fromProject, evidence, report, language, setting } = raised;
  if (!/^(?:export|member|signature)$/.test(error.kind) || !fromProject) return undefined;
  const feature = lineMatching(evidence.output, /gated (?:behind|here)|configured out/);
  if (feature) return skipped("missing-tool", `it needs a feature that the install does not turn on: ${feature}`);
  const isPages = raised.report.end === "unbuilt" && error.subject &&
    setting.document.document.blocks.some((other) =>
      other !== raised.block &&
      other.lines.some((text) => /^\w.*\)\s*\{?\s*$/.test(text) && text.includes(` ${error.subject}(`))
    );
  if (isPages) return skipped("fragment", `it needs ${error.subject}, from another block`);
  if (language.lacksImport?.(error, code, setting.plan.repository)) {
    return skipped("fragment", `it does not compile as it stands: ${error.message}`);
  }
  if (error.kind === "export") {
    return isOnlyAType(raised) ? skipped("fragment", `it shows ${error.subject}, a type, as a value`) : fault(raised);
  }
  if (error.kind === "member" && isMemberOfPagesClass(raised)) {
    return skipped("fragment", `it needs ${error.subject}, which the page gives to a class of its own`);
  }
  if (error.kind === "member") return doubt && error.elsewhere !== false ? undefined : fault(raised);
  // On a line of its own, `tool.run()` may only name the function.
  const isMention = !code.trim().includes("\n") && /missing \d+ required/.test(error.message) &&
    !importsProject(code, language, setting.plan.repository);
  if (isMention || isElided(code)) return skipped("fragment", `it leaves something out: ${said(raised)}`);
  return report.guessed?.length ? undefined : fault(raised);
};

/** It works where file names ignore case, as they do on the author's Mac. */
const wrongCase: Explanation = (raised) => {
  const { line, block, error, setting: { plan: { repository: { files } } } } = raised;
  const named = stringsIn(line.code).filter((text) => error.message.includes(text) && !files.has(text));
  for (const path of named) {
    const meant = files.values().find((file) => file.toLowerCase() === path.toLowerCase());
    if (!meant || !looksLikeFile(path)) continue;
    const at = block.line + block.lines.findIndex((text) => text.includes(path));
    const detail = `there is no ${path}; the repository has ${meant}`;
    return { status: "GAP", reason: "missing-file", detail, line: at, fix: { find: path, replace: meant } };
  }
};

const surroundingsLack: Explanation = (raised) => {
  const { line: { code }, evidence, error } = raised;
  const complaint = `${said(raised)}\n${error.message}\n${evidence.output.slice(-2000)}`;
  if (error.kind === "disabled") return skipped("other-platform", `this machine has no ${error.subject}`);
  const trouble = networkTrouble(raised) ?? lineMatching(complaint, /fetch failed|URLError/);
  if (trouble) return skipped("network", `it needs the network: ${trouble}`);
  if (evidence.outOfMemory) return skipped("sandbox-limit", "it ran out of memory");
  if (NEEDS_PERSON.test(complaint)) return skipped("interactive", `it needs a person: ${said(raised)}`);
  if (NEEDS_SERVICE.test(complaint)) return skipped("missing-tool", `it needs a service or a port: ${said(raised)}`);
  if (NEEDS_EXTRA.test(complaint)) return skipped("missing-tool", `it needs something more: ${said(raised)}`);
  if (NEEDS_FILE.test(complaint)) return skipped("reader-input", `it needs the reader's files: ${said(raised)}`);
  if (READS_SETTING.test(code) || WANTS_ACCOUNT.test(said(raised))) {
    return skipped("credentials", `it needs the reader's keys or settings: ${said(raised)}`);
  }
  if (/Exit$/.test(error.type)) return skipped("reader-input", "it is a program that wants arguments");
  const input = code.match(READS_INPUT)?.[0];
  if (input) return skipped("reader-input", `it takes its input from ${input}`);
  const strings = stringsIn(code);
  const hole = strings.find((text) =>
    HOLE_IN_CODE.test(text) || NAMES_ITS_PLACE.test(text) && error.message.includes(text)
  );
  if (hole) return skipped("placeholder", `the reader must fill in ${hole}`);
  const url = strings.find((text) => /^[a-z+]+:\/\//.test(text));
  if (url && /\b[45]\d\d\b|connect|request|response|JSON|timed? ?out/i.test(said(raised))) {
    return skipped("network", `it depends on what ${url} answers`);
  }
};

const unprovenFault: Explanation = (raised) => {
  const { doubt, fromProject, line, block, setting, report, ledger } = raised;
  if (doubt?.cause) return because(doubt.cause, `${said(raised)}; its data depends on`);
  if (doubt) return skipped("reader-input", `${said(raised)}; it depends on ${doubt.on}`);
  if (raised.error.kind === "unused") return skipped("fragment", `it leaves the rest to the reader: ${said(raised)}`);
  if (isElided(line.code)) return skipped("fragment", `it leaves something out: ${said(raised)}`);
  if (!fromProject) return skipped("fragment", `it does not use the project, and may be a sample: ${said(raised)}`);
  if (report.end === "unbuilt") {
    return skipped(line.assumptions ? "fragment" : "unverified", `it could not be built: ${said(raised)}`);
  }
  if (setting.document.steps.some((step) => step.block === block && step.files.length > 0)) {
    return skipped("fragment", `it is a file for something else to load: ${said(raised)}`);
  }
  return ledger.missedSetUp && because(ledger.missedSetUp, `${said(raised)}; it may need`);
};

/** The first that speaks decides. Proof comes before any excuse. */
const EXPLANATIONS: readonly Explanation[] = [
  onPurpose,
  syntax,
  otherRuntime,
  undefinedName,
  missingModule,
  changedInterface,
  wrongCase,
  surroundingsLack,
  unprovenFault,
];

export function judgeError(raised: RaisedCase): Verdict {
  for (const explanation of EXPLANATIONS) {
    const verdict = explanation(raised);
    if (verdict) return verdict;
  }
  return unlessReported(raised);
}
