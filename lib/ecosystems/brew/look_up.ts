import { fixOnLine } from "../../drift/repair.ts";
import type { Check, Finding } from "../../judge/result.ts";
import type { Install, RepositoryPlan } from "../../plan/plan.ts";
import type { Skip } from "../../plan/reasons.ts";
import { type BrewKind, findInApi, findInTap, type Lookup } from "./catalog.ts";
import { type Host, hostAt, Unreachable } from "./hosts.ts";

const API = "https://formulae.brew.sh/api";
const GITHUB_RAW = "https://raw.githubusercontent.com";
/** Nothing else may become part of an address. */
const NAME = /^(?:([a-z\d][\w-]*\/[a-z\d][\w.-]*)\/)?([a-z\d][\w@+.-]*)$/;
const OFFICIAL_TAP = /^homebrew\/(?:homebrew-)?(core|cask)$/;

interface Sources {
  readonly api: Host;
  readonly raw: Host;
  readonly kinds: readonly BrewKind[];
  /** The taps that the document adds, and whether each is at the remote that its name implies. */
  readonly taps: ReadonlyMap<string, boolean>;
}

type Result = Lookup & { readonly tap?: string } | { readonly state: "skipped"; readonly skip: Skip };

/** Checks that what a `brew install` line names exists, without installing it. */
export async function lookUpBrew(
  install: Install,
  plan: RepositoryPlan,
  options: { network: boolean; env: Record<string, string>; signal?: AbortSignal },
): Promise<Check> {
  const start = performance.now();
  const finish = (verdict: Pick<Check, "status" | "detail"> & Partial<Check>): Check => ({
    repo: plan.repository.name,
    kind: "brew",
    seconds: Math.round(performance.now() - start) / 1000,
    doc: install.doc,
    line: install.line,
    module: install.modules.join(" "),
    findings: [],
    ...verdict,
  });
  if (!options.network) return finish({ status: "SKIP", reason: "network", detail: "a look-up needs a network" });
  if (install.modules.length === 0) return finish({ status: "SKIP", reason: "unverified", detail: "names no formula" });

  const sources: Sources = {
    api: hostAt(options.env.HOMEBREW_API_DOMAIN || API, options.signal),
    raw: hostAt(options.env.KIBBLE_GITHUB_RAW || GITHUB_RAW, options.signal),
    kinds: kindsOf(install.cmd),
    taps: tapsOf(install),
  };
  const notes: string[] = [];
  let skip: Skip | undefined;
  for (const module of install.modules) {
    const result = await lookUp(module, sources);
    if (result.state === "skipped") skip ??= result.skip;
    else if (result.state === "found" && result.tap && !isTrusted(module, result.tap, install)) {
      const full = `${result.tap}/${module}`;
      const detail = `Homebrew 6 installs from a tap only after brew trust, or by the full name ${full}`;
      const { doc, line, cmd } = install;
      const finding = { doc, line, cmd, detail, fix: { find: module, replace: full } };
      return finish({ status: "GAP", detail, findings: [{ status: "GAP", reason: "untrusted-tap", ...finding }] });
    } else if (result.state === "found") notes.push(...result.note ? [result.note] : []);
    else {
      const finding = toFinding(install, module, result, sources.kinds);
      return finish({ status: "FAIL", detail: finding.detail, findings: [finding] });
    }
  }
  if (skip) return finish({ status: "SKIP", ...skip });
  return finish({ status: "PASS", lookup: true, detail: ["exists, not installed", ...notes].join("; ") });
}

function isTrusted(module: string, tap: string, { lines }: Install): boolean {
  return module.includes("/") || OFFICIAL_TAP.test(tap) ||
    lines.some(({ command }) => command.calls.some(({ args }) => args[0]?.value === "trust"));
}

function kindsOf(cmd: string): BrewKind[] {
  if (/\s--casks?\b|\bbrew cask\b/.test(cmd)) return ["cask"];
  return /\s--formulae?\b/.test(cmd) ? ["formula"] : ["formula", "cask"];
}

function tapsOf({ lines }: Install): Map<string, boolean> {
  const taps = new Map<string, boolean>();
  for (const { program, args } of lines.flatMap(({ command }) => command.calls)) {
    const [verb, tap, remote] = args.map(({ value }) => value.toLowerCase()).filter((word) => !word.startsWith("-"));
    if (program !== "brew" || verb !== "tap" || !tap) continue;
    const name = tap.replace("/homebrew-", "/");
    const implied = `https://github.com/${name.replace("/", "/homebrew-")}`;
    taps.set(name, remote === undefined || remote.replace(/\.git$|\/$/, "") === implied);
  }
  return taps;
}

async function lookUp(module: string, sources: Sources): Promise<Result> {
  const [, tap, name] = NAME.exec(module.toLowerCase()) ?? [];
  if (!name || /\.(?:rb|json)$/.test(name)) return unsettled("unverified", `${module} is not the name of a formula`);

  // A bare name may come from a tap that the document added, or from Homebrew's own.
  const places = tap ? [tap.replace("/homebrew-", "/")] : [...sources.taps.keys(), undefined];
  const results: Result[] = [];
  for (const place of places) {
    const result = await lookIn(place, name, sources);
    if (result.state === "found") return { ...result, tap: place };
    results.push(result);
  }
  return results.find(({ state }) => state === "skipped") ?? results[results.length - 1];
}

async function lookIn(tap: string | undefined, name: string, { api, raw, kinds, taps }: Sources): Promise<Result> {
  try {
    if (tap === undefined) return await findInApi(api, name, kinds);
    const official = OFFICIAL_TAP.exec(tap)?.[1];
    if (official) return await findInApi(api, name, [official === "cask" ? "cask" : "formula"]);
    if (taps.get(tap) === false || !NAME.exec(`${tap}/${name}`)?.[1]) {
      return unsettled("unverified", `the tap ${tap} is at a remote of its own, which kibble does not contact`);
    }
    return await findInTap(raw, tap, name, kinds);
  } catch (error) {
    if (error instanceof Unreachable) return unsettled("network", error.message);
    throw error;
  }
}

function unsettled(reason: Skip["reason"], detail: string): Result {
  return { state: "skipped", skip: { reason, detail } };
}

function toFinding(
  { doc, line, cmd }: Install,
  module: string,
  result: Exclude<Lookup, { state: "found" }>,
  kinds: readonly BrewKind[],
): Finding {
  const other = result.state === "disabled" ? result.successor : result.near?.[0];
  const fault = result.state === "disabled" ? `has disabled ${module}` : `has no ${kinds.join(" or ")} ${module}`;
  // A formula with a similar name is as likely to be another project's.
  const fix = other && fixOnLine(cmd.split("\n")[0], module, { word: other, guess: true });
  const detail = `Homebrew ${fault}${other ? `; perhaps ${other}` : ""}`;
  return { status: "FAIL", proof: "rejected", doc, line, reason: "unknown-formula", detail, cmd, ...fix && { fix } };
}
