import type { Block } from "../../docs/document.ts";
import type { Call } from "../../shell/command.ts";
import { hasArgument, operands, programOf } from "../../shell/operands.ts";
import { names } from "../../shell/programs.ts";
import { callsProject } from "../project.ts";
import { sections } from "../prose.ts";
import { perBlock, type Rule } from "./rule.ts";

const FOR_CONTRIBUTORS =
  /^\W*(?:(?:local |for )?develop(?:ment|ing|ers?)|dev)\b(?! (?:server|mode|dependenc))|\bcontribut(?:e|ing|ions?|ors?)\b|\bhacking\b|\bmaintainers?\b|^\W*(?:releas(?:e|ing)|publishing)(?: (?:process|a |new|steps|check).*)?\W*$|\b(?:making|cutting) a release\b/i;
const ABOUT_TESTS =
  /^\W*(?:how to )?(?:run(?:ning)? (?:the )?)?(?:unit |integration )?(?:test(?:s|ing| suite)?|benchmarks?|linting|fuzzing|coverage)\W*$/i;

const DEVELOPER_TOOLS = names("pytest tox nox ctest pre-commit twine golangci-lint goreleaser unittest");
const TASK_RUNNERS = names(
  "make npm yarn pnpm bun cargo go just task rake deno hatch poetry pdm uv mvn gradle gradlew",
);
const DEVELOPER_TASK =
  /^(?:(?:tests?|check|lint|fmt|format|bench|cover(?:age)?|docs?|dist(?:check|clean))(?:[:_-].*)?|t|clippy|vet|fuzz|nextest|publish|release|clean|pytest|tox|pre-commit)$/;

export function isForContributors(block: Pick<Block, "headings">): boolean {
  return sections(block).some((heading) => FOR_CONTRIBUTORS.test(heading));
}

export function isDeveloperTask(call: Call): boolean {
  const program = programOf(call);
  const [first, second] = operands(call);
  if (DEVELOPER_TOOLS.has(program)) return true;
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

export const development: Rule = (situation) => {
  const { command, block, project } = situation;
  if (isForContributors(block)) return { reason: "development", detail: "in a section for contributors" };
  // A testing tool's own manual has a section about tests, too.
  if (sections(block).some((heading) => ABOUT_TESTS.test(heading)) && !usesProject(situation)) {
    return { reason: "development", detail: "in a section about the project's own tests" };
  }
  const task = command.calls.find((call) => !callsProject(call, project.binaries) && isDeveloperTask(call));
  if (task) return { reason: "development", detail: `${task.program} runs a contributor's task here` };
};
