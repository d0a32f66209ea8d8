/** Reports for tests. */

export const RUN = { kibble: "0.1.0", runtime: "podman", clean: true, network: "open" };

export const reportOf = (checks, run = {}) => ({ version: 1, run: { ...RUN, ...run }, warnings: [], checks });

export const pass = (line, cmd) => ({ line, endLine: line, cmd, status: "PASS", code: 0, output: "", seconds: 0.01 });
export const skip = (line, cmd, reason = "placeholder") => ({ line, endLine: line, cmd, status: "SKIP", reason, detail: "why" });
export const broken = (line, cmd, status = "FAIL") => ({ ...pass(line, cmd), status, code: 2, reason: "exit-code", detail: "it broke" });

/** An example check, with a finding for each line that is an alarm. */
export function example(lines, fields = {}) {
  const doc = fields.doc ?? "README.md";
  const findings = lines.filter(({ status }) => status !== "PASS" && status !== "SKIP")
    .map(({ seconds: _, ...line }) => ({ ...line, doc }));
  const status = findings[0]?.status ?? (lines.some(({ status }) => status === "PASS") ? "PASS" : "SKIP");
  const steps = [{ id: "b1", heading: "Usage", lines }];
  return { repo: "tally", root: "", kind: "example", status, seconds: 1.4, detail: `${lines.length} lines`, doc, steps, findings, ...fields };
}

export const install = (fields = {}) => ({
  repo: "tally", root: "", kind: "go-install", status: "PASS", seconds: 28, detail: "tally 1.4.0", doc: "README.md", line: 9,
  module: "example.com/tally@latest", findings: [], ...fields,
});

export const TYPICAL = {
  ...reportOf([
    install({ cached: true }),
    example([
      { ...pass(21, "tally count notes.txt"), output: "3 lines\n" },
      skip(30, "tally push --key <api-key>"),
      {
        ...broken(42, "tally 合計 \\\n\t--output totals.csv"), endLine: 43, reason: "unknown-flag", detail: "tally has no flag --output",
        output: "error: unknown flag: --output\n", fix: { find: "--output", replace: "--out-dir" }, hint: "It was renamed in 1.3.",
      },
    ], { source: "checkout" }),
    example([
      { ...broken(7, "tally --version", "DRIFT"), code: 0, reason: "stale-output", detail: "the shown output is stale", diff: "-tally 1.2.0\n+tally 1.4.0" },
    ], { doc: "docs/first steps.md" }),
    { repo: "tally", root: "", kind: "flag-check", status: "PASS", seconds: 0.2, detail: "9 cited flags exist", findings: [] },
  ], { seconds: 31.2 }),
  warnings: [".kibble.yml:4: this rule matches no line"],
};

export const NASTY = `"q" 'q' <script>document.title=1</script><img src=x onerror="document.title=1"> & ]]> | \`\`\` [a](b) 100%` +
  "\n::error::owned\r::add-mask::x ##[error]owned \x1b]0;title\x07\x1b[2J\x1b[31m\x00\x08\x9b\u202e\u2066\ud800\uffff END";

/** NASTY in every field that a document, a container or a folder's name can fill. */
export const HOSTILE = {
  ...reportOf([
    example([
      { ...broken(3, NASTY), detail: NASTY, output: NASTY, hint: NASTY, fix: { find: "<script>", replace: NASTY } },
      { ...broken(9, NASTY, "DRIFT"), detail: NASTY, diff: NASTY },
      { ...skip(15, NASTY), detail: NASTY },
    ], { repo: `::warning::${NASTY}`, doc: `::notice::${NASTY}`, detail: NASTY, image: NASTY }),
  ]),
  warnings: [NASTY],
};

/** What must reach no screen and no file. */
export const UNSAFE = /(?![\n\t])[\p{Cc}\p{Cs}\p{Bidi_Control}\uffff]/u;
