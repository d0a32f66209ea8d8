import { Problem } from "../../problem.ts";
import type { PlannedLine, RepositoryPlan } from "../plan.ts";
import { languageNamed, LANGUAGES } from "./mod.ts";

const SHELL = ["shell", "sh", "bash", "zsh", "console"];

/** For `--lang`: skips the example lines in any other language. Installs stay, as the rest needs them. */
export function narrowToLanguages(plan: RepositoryPlan, languages: readonly string[]): RepositoryPlan {
  const chosen = new Set(languages.map(canonicalName));
  const narrow = (line: PlannedLine): PlannedLine => {
    const name = line.language ?? "shell";
    return chosen.has(name) ? line : { ...line, skip: { reason: "not-selected", detail: `--lang leaves out ${name}` } };
  };
  return {
    ...plan,
    documents: plan.documents.map((document) => ({
      ...document,
      steps: document.steps.map((step) => ({ ...step, lines: step.lines.map(narrow) })),
    })),
  };
}

function canonicalName(typed: string): string {
  const label = typed.trim().toLowerCase();
  const name = SHELL.includes(label) ? "shell" : languageNamed(label)?.name;
  if (name) return name;
  const names = ["shell", ...LANGUAGES.map(({ name }) => name)].join(", ");
  throw new Problem("bad-config", `--lang does not know "${typed}"; choose from ${names}`);
}
