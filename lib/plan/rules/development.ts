import type { Block } from "../../docs/document.ts";
import type { Call } from "../../shell/command.ts";
import { hasArgument, operands, programOf } from "../../shell/operands.ts";
import { names } from "../../shell/programs.ts";
import { callsProject } from "../project.ts";
import { leadIn, sections } from "../prose.ts";
import { anyOf, perBlock, type Rule } from "./rule.ts";

const FOR_CONTRIBUTORS = anyOf([
  /^\W*(?:(?:local |for )?develop(?:ment|ing|ers?)|dev)\b(?! (?:server|mode|dependenc|and (?!test|contrib)|vs))/,
  /\bcontribut(?:e|ing|ions?|ors?)\b|\bhacking\b|\bmaintain(?:ers?|ing)\b|\btranslators\b|\bchores\b/,
  /\bpull requests? (?:are )?welcome|\b(?:send|submit)\w* (?:a )?(?:patch|pull request)|\bwant to help|\bget(?:ting)? involved|\bworking on\b/,
  /^\W*(?:releas(?:e|ing)|publishing)(?: (?:process|a |new|steps|check).*)?\W*$|\b(?:making|cutting) a release\b/,
]);
const TO_CONTRIBUTORS = anyOf([
  /\bbefore (?:you )?(?:open|send|submit)\w*[^.]{0,20}\b(?:PR|pull request|patch)|\bfork (?:and clone )?(?:this|the) (?:repo|project)/,
  /\b(?:maintainers|owners) only\b|\b(?:cut|publish)\w* a (?:new )?(?:release|version)\b|\bto contribute\b/,
  /\bif you(?: are|'re| want to be)? (?:hacking|contributing|working on|changing the)|\bto run (?:all )?(?:the|our) (?:\w+ )?test/,
]);
const ABOUT_TESTS =
  /^[^\w.`]*(?:how to )?(?:run(?:ning)? (?:the )?)?(?:unit |integration |regression )?(?:test(?:s|ing| suite)?|suite|checks|benchmarks?|linting|fuzzing.*|coverage)\W*$/i;

const DEVELOPER_TOOLS = names(`
  pytest tox nox ctest pre-commit twine golangci-lint goreleaser unittest gofmt shellcheck valgrind mypy changeset build
`);
const TASK_RUNNERS = names(
  "make npm yarn pnpm bun cargo go just task rake deno hatch poetry pdm uv mvn gradle gradlew",
);
const DEVELOPER_TASK =
  /^(?:(?:tests?|check|lint|fmt|format|bench|cover(?:age)?|docs?|dist(?:check|clean))(?:[:_-].*)?|t|clippy|vet|fuzz|nextest|xtask|insta|publish|release|clean|pytest|tox|pre-commit)$/;

const CHECKOUT_WORK =
  /^(?:git tag -[as]|npm (?:ci|version \w)|go generate|uv sync|poetry install)|\s(?:\.\/)?scripts\/release/;

export function isForContributors(block: Pick<Block, "headings">): boolean {
  return sections(block).some((heading) => FOR_CONTRIBUTORS.test(heading));
}

export function isDeveloperTask(call: Call): boolean {
  const program = programOf(call);
  const [first, second] = operands(call);
  if (DEVELOPER_TOOLS.has(program)) return !call.piped && call.program !== "build";
  if (program === "git") return first === "push";
  if (program === "rustup") return first === "target" || first === "component";
  if (
    /^pip3?$|^uv$/.test(program) &&
    hasArgument(call, /^\.\[.*(?:dev|test|doc)|(?:dev|test)\w*[-_/]req|req\w*[-_/](?:dev|test)/)
  ) {
    return true;
  }
  return TASK_RUNNERS.has(program) && DEVELOPER_TASK.test((first === "run" ? second : first) ?? "");
}

const usesProject = perBlock(({ siblings, project }) =>
  siblings.some((command) => command.calls.some((call) => callsProject(call, project.binaries)))
);

/** A block that never calls the tool, makes nothing of the reader's, and tests, tags or sets up the checkout. */
const tendsCheckout = perBlock((situation) => {
  const calls = situation.siblings.flatMap((command) => command.calls);
  const phrases = calls.map((call) => [call.program, ...call.args.map((arg) => arg.value)].join(" "));
  const isReaders = phrases.some((phrase) => /^(?:cd|mkdir) |^\S+ (?:init|new|create)\b/.test(phrase));
  return !usesProject(situation) && !isReaders &&
    (calls.some(isDeveloperTask) || phrases.some((phrase) => CHECKOUT_WORK.test(phrase)));
});

const addressedToContributors = perBlock((situation): string | undefined => {
  const { block } = situation;
  if (isForContributors(block)) return "in a section for contributors";
  if (TO_CONTRIBUTORS.test(leadIn(block))) return "the text addresses contributors";
  // A testing tool's own manual has a section about tests, too.
  if (sections(block).some((heading) => ABOUT_TESTS.test(heading)) && !usesProject(situation)) {
    return "in a section about the project's own tests";
  }
});

export const development: Rule = (situation) => {
  const { command, project } = situation;
  const skip = (detail: string) => ({ reason: "development", detail } as const);
  const addressed = addressedToContributors(situation);
  if (addressed) return skip(addressed);
  const task = command.calls.find((call) => !callsProject(call, project.binaries) && isDeveloperTask(call));
  if (task) return skip(`${task.program} runs a contributor's task here`);
  if (tendsCheckout(situation)) return skip("its block works on the project's checkout");
};
