import type { ComparedReport } from "../../baseline/baseline.ts";
import type { Strictness } from "../../judge/outcome.ts";
import type { RepositoryPlan } from "../../plan/plan.ts";

export interface FormatContext extends Strictness {
  /** For the documents' text. Empty for a merged report, and unless a format `showsDocuments`. */
  readonly plans: readonly RepositoryPlan[];
}

type Render = (report: ComparedReport, context: FormatContext) => string;

export interface Format {
  readonly name: string;
  readonly showsDocuments?: boolean;
  load(): Promise<Render>;
}

export const FORMATS: readonly Format[] = [
  { name: "json", load: async () => (await import("./json.ts")).reportJson },
  { name: "junit", load: async () => (await import("./junit.ts")).junitReport },
  { name: "sarif", load: async () => (await import("./sarif.ts")).sarifReport },
  { name: "code-quality", load: async () => (await import("./code_quality.ts")).codeQualityReport },
  { name: "markdown", load: async () => (await import("./markdown.ts")).markdownReport },
  { name: "html", showsDocuments: true, load: async () => (await import("./html.ts")).htmlReport },
];
