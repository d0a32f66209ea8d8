import { join } from "node:path";
import { messageOf } from "../../../runtimes/failure.ts";
import type { CheckOptions } from "../../machine/options.ts";
import type { RepositoryPlan } from "../../plan/plan.ts";
import { CONFIG_FILES } from "../../repo/config/config.ts";
import { count } from "../../report/text.ts";
import { checkOptions } from "../flags/check.ts";
import { type Mode, pathsOf } from "../command.ts";
import { type Arguments, toggle, UsageError } from "../flags/flag.ts";
import { print, say } from "../output.ts";
import { JSON_OUTPUT, RESULT_FLAGS } from "../flags/report.ts";

const WRITE = toggle("write", "with --suggest, add the entries to the repository's .kibble.yml");

export const suggest: Mode = {
  flag: toggle("suggest", "ask a model about the lines skipped on a guess, and print a .kibble.yml"),
  flags: [WRITE],
  async run(args) {
    const idle = [JSON_OUTPUT, ...RESULT_FLAGS].find((flag) => args.get(flag));
    if (idle) throw new UsageError(`--${idle.name} needs a run's results, and --suggest runs nothing`);
    const options = checkOptions(args);
    const plan = await planOfOne(args, options);
    const { repository } = plan;
    const [{ suggestRules, withRules }, { entryAt }, { replaceFile }] = await Promise.all([
      import("../../advisor/suggest.ts"),
      import("../../repo/disk.ts"),
      import("../../repo/write.ts"),
    ]);
    const entries = await suggestRules(plan, await advisorFor(plan, options), say);
    const existing = CONFIG_FILES.find((name) => entryAt(join(repository.root, name)));
    const doc = existing ?? CONFIG_FILES[0];
    const rules = count(entries.length, "rule");
    if (!args.get(WRITE)) {
      const text = existing ? await Deno.readTextFile(join(repository.root, existing)) : "";
      await print(Deno.stdout, withRules(text, entries, doc));
      await say(`suggested ${rules}${entries.length > 0 ? "; review before you commit" : ""}`);
    } else if (entries.length > 0) {
      await replaceFile(repository, doc, (text) => withRules(text, entries, doc));
      await say(`added ${rules} to ${doc}; review before you commit`);
    } else {
      await say("there is no rule to add, so nothing was written");
    }
    return 0;
  },
};

async function planOfOne(args: Arguments, options: CheckOptions): Promise<RepositoryPlan> {
  const { planPaths } = await import("../../check/plan_paths.ts");
  const { plans, errors: [error] } = await planPaths(pathsOf(args), options);
  if (error) throw (await import("../../advisor/unplanned.ts")).errorFrom(error);
  if (plans.length > 1) throw new UsageError("--suggest drafts one .kibble.yml, so name one repository");
  return plans[0];
}

async function advisorFor({ repository }: RepositoryPlan, options: CheckOptions) {
  const [{ chooseAdvisor }, { secretsIn }] = await Promise.all([
    import("../../advisor/advisor.ts"),
    import("../../advisor/redact.ts"),
  ]);
  const { env, substitutions } = repository.config.examples;
  const secrets = [...Object.values(options.secrets), ...[options.env, env, substitutions].flatMap(secretsIn)];
  try {
    return chooseAdvisor({ env: Deno.env.toObject(), secrets });
  } catch (error) {
    throw new UsageError(`--suggest: ${messageOf(error)}`);
  }
}
