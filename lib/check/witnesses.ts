import { posix } from "node:path";
import type { DriftFinding } from "../drift/drift_finding.ts";
import type { Check } from "../judge/result.ts";
import type { DocumentPlan, RepositoryPlan } from "../plan/plan.ts";
import type { Call } from "../shell/command.ts";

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
  const programOf = ({ program }: Call) => posix.basename(program);
  const mute = checks.flatMap(({ status, binaries = [] }) => status === "PASS-BUILD" ? binaries : []);
  const cited: DriftFinding[] = checks.flatMap(({ kind, findings }) => kind === "flag-check" ? findings : []);
  return [
    ...new Set([
      ...mute.flatMap((name) => firstWith((call) => programOf(call) === name)),
      ...cited.flatMap(({ subject }) => subject && !subject.silent ? subject : []).flatMap(({ command, name }) => {
        const [program, ...subcommands] = command.split(" ");
        return firstWith((call) =>
          programOf(call) === program &&
          [...subcommands, name].every((word) => call.args.some(({ value }) => value.split("=")[0] === word))
        );
      }),
    ]),
  ];
}
