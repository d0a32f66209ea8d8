/** The commands that write a project's first files. None replaces a file unless it is forced to. */
import { basename, join } from "node:path";
import { entryAt } from "../repo/disk.ts";
import { PROGRAMS } from "./config.ts";
import { contextText } from "./context.ts";
import { OWNER_ONLY } from "./credentials.ts";
import { findUsersProgram } from "./process/process.ts";
import { CONFIG_FILE, openProject, placeOf, type Project } from "./project.ts";
import { SKILLS } from "./skills.ts";
import { readText, storedText, writeWhole } from "./stored.ts";

export interface Written {
  readonly path: string;
  readonly outcome: "created" | "updated" | "kept";
}

const IGNORED = ["/config/credentials.json*", "/sessions/", "/digests/", "/state/"];

const EXAMPLE = `---
timeout_s: 300
---

<!-- Plain steps like these need no model. Add a See step for a text that your first page shows. -->

1. Open {{base_url}}
2. Do not see "Internal Server Error"
`;

export function init(root: string, url: string): Written[] {
  const kind = PROGRAMS.find((name) => findUsersProgram(name, Deno.env.toObject())) ?? "plain";
  const config = {
    project: basename(root),
    portals: [{ id: "wms", url }],
    driver: { kind },
    browser: { kind: "playwright-mcp" },
    tracker: { kind: "files" },
    lifecycle: {},
    skipKinds: ["draft"],
  };
  return [
    put(join(root, CONFIG_FILE), storedText(config)),
    ignorePrivateFiles(root),
    put(placeOf({ root }, "scenarios", "example.md"), EXAMPLE),
    generateContext(openProject(root), false),
    ...installSkills(root, false),
  ];
}

export function initCredentials({ root }: Project): Written[] {
  const users = { admin: { email: "admin@example.com", password: "" } };
  return [ignorePrivateFiles(root), put(placeOf({ root }, "credentials"), storedText({ users }), false, OWNER_ONLY)];
}

export function generateContext(project: Project, force: boolean): Written {
  return put(placeOf(project, "context"), contextText(project), force);
}

/** `base` is a project's root or a home. Claude Code reads the first folder, and Codex the second. */
export function installSkills(base: string, force: boolean): Written[] {
  return [".claude", ".agents"].flatMap((folder) =>
    SKILLS.map(({ name, text }) => put(join(base, folder, "skills", name, "SKILL.md"), text, force))
  );
}

/** Adds what is missing, and keeps the user's own lines. */
export function ignorePrivateFiles(root: string): Written {
  const path = placeOf({ root }, "ignore");
  const lines = readText(path)?.trimEnd().split("\n") ?? [];
  const missing = IGNORED.filter((line) => !lines.includes(line));
  return put(path, `${[...lines, ...missing].join("\n")}\n`, missing.length > 0);
}

function put(path: string, text: string, force = false, mode?: number): Written {
  const exists = entryAt(path) !== undefined;
  if (exists && !force) return { path, outcome: "kept" };
  writeWhole(path, text, mode);
  return { path, outcome: exists ? "updated" : "created" };
}
