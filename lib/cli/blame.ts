import { type Blame, blame } from "../history/blame.ts";
import type { CheckOptions } from "../machine/options.ts";
import type { Commit } from "../repo/history.ts";
import { openTargets } from "../repo/open.ts";
import { count, jsonText, oneLine } from "../report/text.ts";
import { checkOptions } from "./flags/check.ts";
import { type Arguments, UsageError } from "./flags/flag.ts";
import { JSON_OUTPUT } from "./flags/report.ts";
import { print, say } from "./output.ts";
import { interruptibly } from "./signals.ts";

/** Exits 0 when it names what broke the line, or the line passes; 1 when it cannot tell. */
export async function blameLine(args: Arguments): Promise<number> {
  const [target] = await openTargets(args.operands.slice(0, 1));
  if ("problem" in target) throw new UsageError(target.problem.message);
  const { repository, scopes: [{ path: doc, line }] } = target;
  if (line === undefined || args.operands.length > 1) throw new UsageError("name one line, such as README.md:12");
  if (!repository.identity.inGit) throw new UsageError(`${repository.name} has no git history; run this in a clone`);
  // A release is the same at every commit, so only the checkout can show a change in the code.
  const chosen = checkOptions(args);
  const source = chosen.source === "auto" ? "checkout" : chosen.source;
  const options: CheckOptions = {
    ...chosen,
    source,
    shard: undefined,
    changedSince: undefined,
    stopOnFirstFail: false,
  };
  return await interruptibly(async (signal) => {
    const answer = await blame({
      repository,
      doc,
      line,
      options,
      hooks: { signal },
      onTried: ({ id, date }, state) => say(`${id.slice(0, 10)} ${date}: ${state}`),
    }).catch((error) => signal.aborted ? undefined : Promise.reject(error));
    if (answer) {
      await print(
        Deno.stdout,
        args.get(JSON_OUTPUT) ? jsonText(answer) : `${oneLine(`${doc}:${line} ${sentenceFor(answer)}`)}\n`,
      );
    }
    return !answer || answer.result === "never-passed" || answer.result === "not-run" ? 1 : 0;
  });
}

function sentenceFor(answer: Blame): string {
  switch (answer.result) {
    case "passes":
      return "passes, so there is nothing to blame";
    case "not-run":
      return answer.detail
        ? `was not run: ${answer.detail}`
        : "is not a line that runs here; `kibble scan` lists those";
    case "uncommitted":
      return "passes at the last commit that builds, so a change that is not committed broke it";
    case "never-passed": {
      const { tried, unjudged, added, shallow } = answer;
      if (tried === 0) return "is not in the last commit, so it has no history";
      return [
        `passed at no commit (${tried} tried): it never worked, or something outside changed`,
        unjudged > 0 && `${count(unjudged, "commit")} did not build, or did not run it`,
        added && `It was added in ${describe(added)}`,
        shallow && 'This clone is shallow; "git fetch --unshallow" brings the older commits',
      ].filter(Boolean).join(". ");
    }
    case "found": {
      const { commit, changed, untested } = answer;
      const doubt = untested.length > 0
        ? `. The ${count(untested.length, "commit")} before it could not be tried, and may be at fault`
        : "";
      return `broke in ${describe(commit)}, which changed the ${changed}${doubt}`;
    }
  }
}

function describe({ id, date, subject }: Commit): string {
  return `${id.slice(0, 10)} (${date}) "${subject}"`;
}
