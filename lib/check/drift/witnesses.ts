import { posix } from "node:path";
import { citedIn } from "../../drift/reconcile.ts";
import type { Check } from "../../judge/result.ts";
import type { DocumentPlan, RepositoryPlan } from "../../plan/plan.ts";
import type { Call } from "../../shell/command.ts";

/**
 * The documents that were set aside, but whose lines could clear an alarm as they would in a whole run: by using a flag
 * that the help lacks, or by running a program that answered no smoke test.
 */
export function witnessesFor(checks: readonly Check[], plan: RepositoryPlan): DocumentPlan[] {
  const aside = plan.documents.filter(({ setAside }) => setAside);
  const firstWith = (isWanted: (call: Call) => boolean) =>
    aside.find(({ steps }) =>
      steps.some(({ lines }) => lines.some(({ skip, command }) => !skip && command.calls.some(isWanted)))
    ) ?? [];
  const nameOf = ({ program }: Call) => posix.basename(program);
  const mute = checks.flatMap(({ status, binaries = [] }) => status === "PASS-BUILD" ? binaries : []);
  const doubted = citedIn(checks).flatMap(({ subject }) => subject && !subject.silent ? subject : []);
  return [
    ...new Set([
      ...mute.flatMap((name) => firstWith((call) => nameOf(call) === name)),
      ...doubted.flatMap(({ command, name }) => {
        const [program, ...subcommands] = command.split(" ");
        return firstWith((call) =>
          nameOf(call) === program &&
          [...subcommands, name].every((word) => call.args.some(({ value }) => value.split("=")[0] === word))
        );
      }),
    ]),
  ];
}
