import type { Reason, SkipReason } from "../plan/reasons.ts";
import type { HeldFinding } from "./place.ts";

const FORCE = "put <!-- kibble: run --> above the block, or give the line `run: true` in .kibble.yml";

/** What a maintainer does to have a skipped line judged. */
export const OVERRULE: Readonly<Record<SkipReason, string>> = {
  "placeholder": "give it a value under `examples.substitutions` in .kibble.yml, or mark it <!-- kibble: run -->",
  "other-platform": FORCE,
  "interactive": "give the line `stdin` and `run: true` in .kibble.yml, or mark it <!-- kibble: run -->",
  "credentials": "pass the secret with --env NAME, and mark the block <!-- kibble: run -->",
  "network": "use --network open, on a machine that reaches the host",
  "long-running":
    "mark it <!-- kibble: background -->, or give the line `background: true` and `readyLog` in .kibble.yml",
  "destructive": FORCE,
  "development": FORCE,
  "shell-setup": FORCE,
  "reader-input": "add the file under `examples.fixtures` in .kibble.yml",
  "missing-tool": "add its Debian package to `examples.packages` in .kibble.yml, or name an image under `images`",
  "needs-git-history": "make the commits that it needs under `examples.setup` in .kibble.yml",
  "directive": "remove the marker or the `skip` rule",
  "depends-on-skipped": "overrule the skip of the line it needs, or mark it <!-- kibble: run -->",
  "depends-on-failed": "fix the line that failed",
  "synopsis": FORCE,
  "alternative": FORCE,
  "fragment": FORCE,
  "not-selected": "drop the flag that narrows the run: --only, --lang, --examples=false or --stop-on-first-fail",
  "sandbox-limit": "for docs that you trust, try --runtime host; for a container, use `services` in .kibble.yml",
  "unverified": FORCE,
};

export function overruleFor(reason: Reason | undefined): string {
  return reason && Object.hasOwn(OVERRULE, reason) ? OVERRULE[reason as SkipReason] : FORCE;
}

/** What a maintainer does about a finding when the docs are right. */
export function settlementOf({ check, finding: { status, reason, line } }: HeldFinding): string | undefined {
  if (status === "ERROR") return undefined;
  if (reason === "undocumented-command" || line === undefined) {
    return "if it is meant to be so, run with --write-baseline";
  }
  const marker = (words: string) => `if the docs are right, put ${markerIn(check.doc ?? "", words)} above the block`;
  if (status === "TIMEOUT") return marker("timeout=10m");
  return marker(check.kind === "example" && /^(?:exit-code|hidden-failure)$/.test(reason) ? "nonzero-ok" : "skip");
}

function markerIn(doc: string, words: string): string {
  const text = `kibble: ${words}`;
  if (/\.re?st$/i.test(doc)) return `.. ${text}`;
  if (/\.a(?:scii)?doc$/i.test(doc)) return `// ${text}`;
  return /\.mdx$/i.test(doc) ? `{/* ${text} */}` : `<!-- ${text} -->`;
}
