import type { KnownGuarantees, RuntimeRequest, RuntimeSurvey } from "../../runtimes/mod.ts";
import type { RuntimeName } from "../../runtimes/runtime.ts";
import { VERSION } from "../version.ts";
import type { Paint, Screen } from "./paint.ts";
import { oneLine, paragraphs } from "./text.ts";

/** What `kibble doctor --json` prints. */
export interface Diagnosis {
  readonly version: 1;
  readonly kibble: string;
  /** The one that a run would use. */
  readonly runtime: RuntimeName | null;
  readonly runtimes: readonly RuntimeSurvey[];
}

export function diagnose(surveys: readonly RuntimeSurvey[], { choice, allowFallback }: RuntimeRequest): Diagnosis {
  const runtimes = surveys.map((survey) => ({
    ...survey,
    chosen: choice === "auto"
      ? survey.chosen && (allowFallback || survey.name !== "bubblewrap")
      : survey.answers && survey.name === choice,
  }));
  return { version: 1, kibble: VERSION, runtime: runtimes.find(({ chosen }) => chosen)?.name ?? null, runtimes };
}

export function doctorReport({ runtime, runtimes }: Diagnosis, { paint }: Screen): string {
  const others = runtimes.filter(({ answers, name }) => answers && name !== "host").map(({ name }) =>
    `--runtime ${name}`
  );
  const remedy = others.length > 0
    ? `Follow a remedy above, or pass ${others.join(" or ")}.`
    : "Install and start Podman or Docker, or pass --runtime host for docs that you trust.";
  return paragraphs([
    runtimes.flatMap((survey) => surveyLines(survey, paint)),
    runtime
      ? [`${paint("Ready", "green", "bold")}: a run would use ${runtime}.`]
      : [`${paint("Not ready", "red", "bold")}: a run would find no runtime. ${remedy}`, "`kibble scan` needs none."],
  ]);
}

function surveyLines(survey: RuntimeSurvey, paint: Paint): string[] {
  const name = paint(survey.name.padEnd(10), "bold");
  if (!survey.answers) return [`${name}  ${paint("no ", "red")}  ${oneLine(survey.remedy)}`];
  const { version, endpoint, guarantees } = survey;
  const under = (text: string) => " ".repeat(17) + text;
  return [
    `${name}  ${paint("yes", "green")}  ${oneLine([version, endpoint].filter(Boolean).join(", "))}`,
    under(paint(abilities(guarantees), "dim")),
    ...guarantees.unenforced.map((limit) => under(paint(oneLine(limit), "yellow"))),
  ];
}

const NETWORKS = { either: "network on or off", never: "no network", always: "the network cannot be cut" } as const;

function abilities({ clean, network, installs, unenforced }: KnownGuarantees): string {
  return [
    clean ? "a clean machine" : "not a clean machine",
    NETWORKS[network],
    !installs && "runs no installs",
    unenforced.length === 0 && "every limit enforced",
  ].filter(Boolean).join("; ");
}
