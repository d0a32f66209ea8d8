import { indexOfProgram, programIn, programOf } from "../../ecosystems/roles.ts";
import { toolkitOf } from "../../ecosystems/toolkits.ts";
import { isInstall } from "../../judge/outcome.ts";
import { posix } from "node:path";
import { codeOf } from "../../drift/project.ts";
import type { DocumentPlan, Install, RepositoryPlan } from "../../plan/plan.ts";
import { parseCommand } from "../../shell/parse.ts";
import type { Installed } from "./install.ts";
import type { CheckOptions } from "../../machine/options.ts";

/** The project's programs that a document's lines call, other than by the path of a file in the repository. */
export function programsRunBy({ steps, folder }: DocumentPlan, { binaries, repository }: RepositoryPlan): string[] {
  return steps.flatMap(({ lines }) => lines).filter(({ skip }) => !skip)
    .flatMap(({ command, run, language }) =>
      (language || run === command.text ? command : parseCommand(run, command.line)).calls
    )
    .filter(({ program }) => !program.includes("/") || !repository.files.has(posix.join(folder, program)))
    // A launcher takes a package's name, and runs its program.
    .flatMap((call) => {
      const name = programOf(call);
      const launched = repository.manifests.find((one) =>
        one.name === name && toolkitOf(one.toolchain).launcher === call.program
      );
      return launched?.binaries ?? [name];
    }).filter((name) => binaries.includes(name));
}

/** The project's programs that the selected documents show with an argument, which a help screen could confirm. */
export function programsCitedIn({ documents, binaries }: RepositoryPlan): string[] {
  const code = documents.filter(({ selected }) => selected).flatMap(({ document }) => codeOf(document));
  const leading = new Set(code.flatMap((line) => {
    const words = line.trim().replace(/^\$ /, "").split(/ +/);
    const at = indexOfProgram(words);
    const name = at > 0 ? programIn(words[at]) : words[0].replace(/^\.\//, "");
    return name && /^[\w[<-]/.test(words[at + 1] ?? "") ? name : [];
  }));
  return binaries.filter((name) => leading.has(name));
}

/** An `--only` that lists installs rules out every build that it does not list. */
export function allowsCheckoutBuild({ only = [] }: CheckOptions): boolean {
  return only.includes("checkout-build") || !only.some(isInstall);
}

/** No documented line is behind this build, so it raises no alarm. */
export function asFallback({ check, base }: Installed, { cmd }: Install): Installed {
  const about = { ...check, doc: undefined, line: undefined, steps: undefined, findings: [] };
  if (check.status === "ERROR") return { check: { ...about, findings: check.findings.map(withoutPlace) } };
  if (base?.programs.length) {
    const detail = "no documented install gave the program, so the checkout was built in its place";
    return { check: { ...about, status: "PASS", detail }, base };
  }
  const why = base ? `\`${cmd}\` made no documented program` : check.detail;
  const detail = `no documented install gave the program, and neither did a build of the checkout: ${why}`;
  return { check: { ...about, status: "SKIP", reason: check.reason ?? "unverified", detail } };
}

function withoutPlace<Placed>(placed: Placed): Placed {
  return { ...placed, doc: undefined, line: undefined };
}
