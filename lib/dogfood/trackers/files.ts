import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { placeOf, type Project } from "../project.ts";
import { FORMAT, readText, writeWhole } from "../stored.ts";
import type { Tracker } from "./tracker.ts";

/** One Markdown file for each issue, with its comments below. */
export function filesTracker(project: Project): Tracker {
  const issueOf = (marker: string) => relative(project.root, placeOf(project, "issues", `${marker}.md`));
  const pathOf = (issue: string) => join(project.root, issue);
  return {
    find: (marker) => Promise.resolve([issueOf(marker)].find((issue) => existsSync(pathOf(issue)))),
    create(_title, body, marker) {
      writeWhole(pathOf(issueOf(marker)), `<!-- dogfood-issue: ${FORMAT} -->\n\n${body}`);
      return Promise.resolve(issueOf(marker));
    },
    holds: (issue, marker) => Promise.resolve(readText(pathOf(issue))?.includes(marker) ?? false),
    comment: (issue, body) => Deno.writeTextFile(pathOf(issue), `\n---\n\n${body}`, { append: true }),
  };
}
