import { type Bug, bugsIn } from "../../dogfood/triage/bugs.ts";
import { digestOf, writeDigest } from "../../dogfood/digest.ts";
import { bugText, digestText } from "../../dogfood/markdown.ts";
import { openProject } from "../../dogfood/project.ts";
import { findSession } from "../../dogfood/sessions.ts";
import * as tracker from "../../dogfood/triage/triage.ts";
import { jsonText, oneLine } from "../../report/text.ts";
import type { Command } from "../command.ts";
import { type Arguments, toggle, UsageError } from "../flags/flag.ts";
import { write } from "../output.ts";
import { inProject, SESSION, show, textFlag } from "./shared.ts";

const JSON_FLAG = toggle("json", "print them as JSON");
const FINDING = textFlag("finding", "ID", "the finding, as read-findings names it");
const SCENARIO = textFlag("scenario", "NAME", "the scenario that failed");
const DRY_RUN = toggle("dry-run", "print the report, and file nothing");

export function filingLine({ outcome, issue, title }: tracker.Filing): string {
  return oneLine(`${outcome}: ${issue} (${title})`);
}

async function showFilings(filings: readonly tracker.Filing[]): Promise<number> {
  await show(filings.map((filing) => `${filingLine(filing)}\n`).join(""));
  return 0;
}

export const digest: Command = {
  name: "digest",
  help: "write and print the digest of a session's day",
  flags: { "Session": [SESSION] },
  run: (args) =>
    inProject(async (work) => {
      const { digest, folder } = await writeDigest(work, findSession(work, args.get(SESSION)));
      await show(digestText(digest));
      await work.say(`the digest is in ${folder}`);
      return 0;
    }),
};

export const readFindings: Command = {
  name: "read-findings",
  help: "print a session's findings and failed journeys",
  flags: { "Session": [SESSION, JSON_FLAG] },
  async run(args) {
    const project = openProject(Deno.cwd());
    const session = findSession(project, args.get(SESSION));
    const bugs = bugsIn(project, session);
    if (args.get(JSON_FLAG)) {
      const findings = bugs.map(({ attempt, ...bug }) => ({ ...bug, evidence: attempt.folder }));
      await write(Deno.stdout, jsonText({ version: session.version, findings }));
    } else {
      const texts = bugs.map((bug) => `## ${bug.id}\n\n${bugText(bug)}`);
      await show(texts.join("\n") || `Session ${session.id} has no findings.\n`);
    }
    return 0;
  },
};

export const reportBug: Command = {
  name: "report-bug",
  help: "file one finding or failed journey in the tracker",
  flags: { "Bug": [SESSION, FINDING, SCENARIO, DRY_RUN] },
  run: (args) =>
    inProject(async (work) => {
      const session = findSession(work, args.get(SESSION));
      const bugs = bugsIn(work, session);
      if (bugs.length === 0) throw new Error(`session ${session.id} has no findings; name another with --session`);
      const bug = chosenBug(bugs, args);
      if (!args.get(DRY_RUN)) return await showFilings(await tracker.reportBug(work, bug));
      await show(bugText(bug));
      return 0;
    }),
};

export const triage: Command = {
  name: "triage",
  help: "file the findings and the digest of a session's day, each once",
  flags: { "Session": [SESSION] },
  run: (args) =>
    inProject(async (work) => {
      const { day } = findSession(work, args.get(SESSION));
      return await showFilings(await tracker.triage(work, digestOf(work, day)));
    }),
};

function chosenBug(bugs: readonly Bug[], args: Arguments): Bug {
  const [id, scenario] = [args.get(FINDING), args.get(SCENARIO)];
  const chosen = bugs.filter((bug) =>
    (!id || bug.id.startsWith(id)) && (!scenario || bug.scenario === scenario && bug.source === "failure")
  );
  if (chosen.length === 1) return chosen[0];
  throw new UsageError(`choose one with --finding: ${bugs.map(({ id, title }) => `${id} (${title})`).join(", ")}`);
}
