import type { Block } from "../../docs/document.ts";
import { hasRole, programOf } from "../../ecosystems/roles.ts";
import type { Call } from "../../shell/command.ts";
import { operands } from "../../shell/operands.ts";
import { callsProject } from "../project.ts";
import { leadIn, sections } from "../prose.ts";
import { anyOf, perBlock, type Rule, type Situation } from "./rule.ts";

/** Each is a whole heading: one word among others says nothing, as in "Maintaining your database". */
const DEVELOPING =
  /^(?:(?:local|for|setting up(?: for| a| the| your)?) )*(?:develop(?:ment|ing|ers?)?|dev)(?:'?s)?(?: (?:set-? ?up|environment|guide|notes|workflow|instructions|locally|tips|tools|commands|build|and (?:test|contribut)\w*|\W \w+))*$/i;
const CONTRIBUTING = anyOf([
  /^(?:\w+ (?:and|\W) |how (?:to|can I|do I) |want to |(?:notes |info )?for |guidelines for )?(?:contribut(?:e|ing|ions?|ors?)|hacking|maintainers?|translators)(?: (?:guide\w*|notes|welcome|code|(?:to|on) .*|(?:and|\W) \w+))?$/,
  /^(?:pull requests?(?: are)?(?: welcome)?|(?:send|submit)\w* (?:a )?(?:patch|pull request)\w*|want to help|get(?:ting)? involved|working on (?:the (?:code\w*|project)|\S+ itself))$/,
  /^releas(?:e|ing)(?: (?:process|a |new|steps|check).*)?$|^publishing (?:a )?(?:new )?(?:release|version)|^(?:making|cutting) a release$/,
]);
const TO_CONTRIBUTORS = anyOf([
  /\bbefore (?:you )?(?:open|send|submit)\w*[^.]{0,20}\b(?:PR|pull request|patch)|\bfork (?:and clone )?(?:this|the) (?:repo|project)/,
  /\b(?:maintainers|owners) only\b|\b(?:cut|publish)\w* a (?:new )?(?:release|version)\b|\bto contribute\b/,
  /\bif you(?: are|'re| want to be)? (?:hacking|contributing|working on|changing the)|\bto run (?:all )?(?:the|our) (?:\w+ )?test/,
]);
const ABOUT_TESTS =
  /^[^\w.`]*(?:how to )?(?:run(?:ning)? (?:the )?)?(?:unit |integration |regression )?(?:test(?:s|ing| suite)?|suite|checks|benchmarks?|linting|fuzzing.*|coverage)\W*$/i;

const DEVELOPER_TASK =
  /^(?:(?:tests?|check|lint|fmt|format|bench|cover(?:age)?|docs?|dist(?:check|clean))(?:[:_-].*)?|t|clippy|vet|fuzz|nextest|xtask|insta|publish|release|clean)$/;

const RELEASES = /^git tag -[as]|\s(?:\.\/)?scripts\/release/;

export function isForContributors(block: Pick<Block, "headings">): boolean {
  return isHeaded(block, DEVELOPING) || isHeaded(block, CONTRIBUTING);
}

/** Beside such a section, "Development" is how to run the app on one's own machine. */
export function isForProduction(block: Pick<Block, "headings">): boolean {
  return isHeaded(block, /^(?:production|deploy(?:ment|ing)?)$/i);
}

function isHeaded(block: Pick<Block, "headings">, pattern: RegExp): boolean {
  return sections(block).some((heading) => pattern.test(heading.slice(0, 200).replace(/^\W+|\W+$/g, "")));
}

/** Where "Development" is all the set-up that a page has, it is the reader's. */
export function isKeptFromReaders({ block, isOnlySetUp }: Pick<Situation, "block" | "isOnlySetUp">): boolean {
  return isOnlySetUp ? isHeaded(block, CONTRIBUTING) : isForContributors(block);
}

export function isDeveloperTask(call: Call): boolean {
  const program = programOf(call);
  const [first, second] = operands(call);
  if (hasRole("contributorsTool", call) || hasRole("contributorsTool", program)) return !call.piped;
  if (program === "git") return first === "push";
  const task = (first === "run" ? second : first) ?? "";
  const isRunner = hasRole("taskRunner", call) || hasRole("taskRunner", program);
  return isRunner && (DEVELOPER_TASK.test(task) || hasRole("contributorsTool", task));
}

const usesProject = perBlock(({ siblings, project }) =>
  siblings.some((command) => command.calls.some((call) => callsProject(call, project.binaries)))
);

/** A block that never calls the tool, makes nothing of the reader's, and tests, tags or sets up the checkout. */
const maintainsCheckout = perBlock((situation) => {
  const calls = situation.siblings.flatMap((command) => command.calls);
  const phrases = calls.map((call) => [call.program, ...call.args.map((arg) => arg.value)].join(" "));
  const isReaders = phrases.some((phrase) => /^(?:cd|mkdir) |^\S+ (?:init|new|create)\b/.test(phrase));
  return !usesProject(situation) && !isReaders &&
    (calls.some(isDeveloperTask) ||
      phrases.some((phrase) => RELEASES.test(phrase) || hasRole("maintainsCheckout", phrase)));
});

const addressedToContributors = perBlock((situation): string | undefined => {
  const { block } = situation;
  if (isKeptFromReaders(situation)) return "in a section for contributors";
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
  if (!situation.isOnlySetUp && maintainsCheckout(situation)) return skip("its block works on the project's checkout");
};
