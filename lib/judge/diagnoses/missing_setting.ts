import { SECRET_NAME } from "../../plan/rules/credentials.ts";
import { edits, nearest } from "../../repo/nearest.ts";
import { type Diagnosis, lineMatching, skipped, type Verdict } from "../case.ts";
import { isMentioned } from "../mentions.ts";

const UNSET =
  /\bnot (?:set|defined|found|present)\b|\bunset\b|\bmust be (?:set|defined)|\b(?:is|are) (?:required|empty|missing|undefined)|\bmissing\b|\bplease (?:set|export)|\bset (?:the )?\$?[A-Z]|unbound variable|^KeyError/i;
/** A tip that follows the real error, or a compiler's word on a constant. */
const ADVICE = /^\W*(?:to|note|hint|help|warning|tip)\b|\. To \w+|\bin this scope\b|\bundeclared\b/i;
const VARIABLE = /\b[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+\b|(?<=\$|variable ['"`]?)[A-Z]{3,}\b/;
const ALWAYS_SET = /^(?:HOME|PATH|PWD|OLDPWD|USER|SHELL|RANDOM|UID|HOSTNAME|OSTYPE|IFS|BASH\w*|TERM|LANG)$/;
const WANTS_ACCOUNT =
  /\b401\b.*Unauthori[sz]ed|\bnot (?:logged|signed) in\b|\bnot authenticated\b|authentication (?:failed|required)|please (?:log|sign) ?in|(?:missing|no|invalid|incorrect) (?:\w+ )?(?:api[ _-]?key|access token|auth token|credentials)|(?:api[ _-]?key|token) (?:is )?(?:required|missing|not (?:set|found|provided))|Permission denied \(publickey|could not read Username|Host key verification failed/i;

function readersVariable(name: string): Verdict {
  return SECRET_NAME.test(name)
    ? skipped("credentials", `it needs the reader's ${name}`)
    : skipped("placeholder", `the reader must set ${name}`);
}

export const missingSetting: Diagnosis = ({ line: { command }, complaint, ledger, setting }) => {
  const left = [...ledger.inOtherTerminal].find((name) =>
    !command.defines.includes(name) && (command.reads.includes(name) || complaint.split(/\W+/).includes(name))
  );
  if (left) {
    return { status: "GAP", reason: "missing-setting", detail: `it needs ${left}, which only the first terminal has` };
  }
  const unset = command.reads.find((name) =>
    !ledger.made.has(`$${name}`) && !command.defines.includes(name) && !ALWAYS_SET.test(name)
  );
  if (unset) {
    const meant = nearest(
      unset,
      [...ledger.made].filter((thing) => thing.startsWith("$")).map((thing) => thing.slice(1)),
    );
    if (!meant || edits(unset, meant) > 1) return readersVariable(unset);
    return {
      status: "GAP",
      reason: "missing-setting",
      detail: `no step sets ${unset}; an earlier one sets ${meant}`,
      fix: { find: unset, replace: meant },
    };
  }
  const name = complaint.split("\n").filter((text) => UNSET.test(text) && !ADVICE.test(text)).map((text) =>
    text.match(VARIABLE)?.[0]
  )
    .find((name) => name && !/^ERR_|^MODULE_NOT|_ERROR$/.test(name) && !command.text.includes(name));
  if (name && !ledger.made.has(`$${name}`)) {
    if (/_(?:HOME|ROOT|SDK)$/.test(name) && !setting.binaries.has(name.split("_")[0].toLowerCase())) {
      return skipped("missing-tool", `it needs the toolchain that ${name} would point at`);
    }
    const cause = ledger.spoiled.get(`$${name}`);
    if (cause || isMentioned(name, setting.plan)) return readersVariable(name);
    const status = setting.install === "installing" ? "SUSPECT" : "GAP";
    return { status, reason: "missing-setting", detail: `it needs ${name}, which no document mentions` };
  }
  const said = lineMatching(complaint, WANTS_ACCOUNT);
  return said ? skipped("credentials", `it needs an account: ${said}`) : undefined;
};
