import { join, relative } from "node:path";
import { z } from "zod";
import { Problem } from "../problem.ts";
import { nearest } from "../repo/nearest.ts";
import { readYaml } from "../repo/config/yaml.ts";
import { type Portal, seconds } from "./config.ts";
import type { User } from "./credentials.ts";
import { placeOf, type Project } from "./project.ts";
import { namesIn, readText, validated } from "./stored.ts";
import { fill, variablesIn } from "./template.ts";
import { headerFor } from "./plain/recording.ts";
import { expectsErrors, isPlain, readSteps, type Step } from "./plain/steps.ts";

const word = z.union([z.string(), z.number()]).transform(String).optional();
const frontMatter = z.strictObject({
  portal: word,
  user: word,
  timeout_s: seconds.default(300),
  status: word,
  title: word,
  description: word,
});

export type Scenario = z.infer<typeof frontMatter> & {
  readonly body: string;
  readonly focus?: string;
  /** Where the body starts. */
  readonly place?: { readonly file: string; readonly line: number };
};

/** A scenario that is ready to follow. */
export interface Journey {
  /** Every variable is filled in, except the password. */
  readonly text: string;
  readonly password: string;
  readonly timeoutSeconds: number;
  readonly explores: boolean;
  readonly expectsErrors: boolean;
  /** Set when it needs no model: it is written in plain steps, or has a recording. */
  readonly plain?: { readonly steps: readonly Step[]; readonly isRecording: boolean; placeOf(line: number): string };
  /** Where a model's steps are kept, the text that they stand for, and the values to take out of them. */
  readonly recording?: {
    readonly path: string;
    readonly body: string;
    readonly variables: Readonly<Record<string, string>>;
  };
}

export const PASSWORD = "{{user_password}}";

const EXTENSION = /\.md$/i;

function scenarioFiles(project: Project): string[] {
  return namesIn(placeOf(project, "scenarios")).filter((file) =>
    EXTENSION.test(file) && !/^\.|^readme\.md$/i.test(file)
  );
}

export function scenarioNames(project: Project): string[] {
  return scenarioFiles(project).map((file) => file.replace(EXTENSION, ""));
}

/** The scenario's name, which may have been typed with its extension. */
export function knownScenario(project: Project, typed: string): string {
  const [name, names] = [typed.replace(EXTENSION, ""), scenarioNames(project)];
  if (names.includes(name)) return name;
  const near = nearest(name, names);
  const remedy = near ? `did you mean ${near}?` : `.dogfood/scenarios/ holds ${names.join(", ") || "none"}`;
  throw new Problem("bad-path", `there is no scenario '${name}'; ${remedy}`);
}

export function readScenario(project: Project, name: string): Scenario {
  const file = scenarioFiles(project).find((file) => file.replace(EXTENSION, "") === name)!;
  const path = placeOf(project, "scenarios", file);
  const text = readText(path) ?? "";
  const scenario = parseScenario(text);
  const line = text.slice(0, text.lastIndexOf(scenario.body)).split("\n").length;
  return { ...scenario, place: { file: relative(project.root, path), line } };
}

export function parseScenario(text: string): Scenario {
  const lines = text.trimStart().split("\n");
  const isRule = (line: string) => line.trimEnd() === "---";
  const end = isRule(lines[0]) ? lines.findIndex((line, index) => index > 0 && isRule(line)) : undefined;
  if (end === -1) throw new Problem("bad-config", "frontmatter: it is never closed; add a line of ---");
  const { value } = readYaml(end ? lines.slice(1, end).join("\n") : "", "frontmatter");
  const body = lines.slice(end ? end + 1 : 0).join("\n").trim();
  return { ...validated(value ?? {}, frontMatter, "frontmatter"), body };
}

export function exploration(
  { credentials }: Project,
  { focus, ...choices }: Pick<Scenario, "portal" | "user" | "timeout_s"> & { readonly focus: string },
): Scenario {
  const signsIn = choices.user !== undefined || credentials.users.admin?.password;
  const body = [
    "Explore {{base_url}} as a curious new user, for up to {{duration_seconds}} seconds. Focus on: {{focus}}",
    ...signsIn ? [`If you need to, sign in as {{user_email}} with the password ${PASSWORD}`] : [],
  ].join("\n");
  return { ...choices, focus, body };
}

export function journeyOf(project: Project, scenario: Scenario): Journey {
  if (!scenario.body) throw new Problem("bad-config", "the scenario is empty; describe the journey in it");
  const portal = portalOf(project, scenario.portal);
  const used = variablesIn(scenario.body);
  // A journey that never signs in needs no credentials.
  const needsUser = scenario.user !== undefined || used.includes("user_email") || used.includes("user_password");
  const key = scenario.user ?? "admin";
  const user = needsUser ? userOf(project, key) : { email: "", password: "" };
  if (used.includes("user_password") && !user.password) {
    throw new Problem("bad-config", `user '${key}' has no password; fill it in .dogfood/config/credentials.json`);
  }
  const urls = Object.fromEntries(project.config.portals.map(({ id, url }) => [`${id}_url`, url]));
  const variables = {
    ...urls,
    base_url: portal.url,
    portal: portal.id,
    user_email: user.email,
    user_password: PASSWORD,
    focus: scenario.focus ?? "",
    duration_seconds: String(scenario.timeout_s),
  };
  const text = fill(scenario.body, variables);
  const { place, body } = scenario;
  const recordedIn = place?.file.replace(EXTENSION, ".steps");
  const recorded = recordedIn && readText(join(project.root, recordedIn));
  const stepsOf = (text: string, file: string, first: number, isRecording: boolean) => {
    const placeOf = (line: number) => `${file}:${first + line - 1}`;
    const steps = readSteps(text, placeOf).map((step) =>
      step.verb === "open" ? { ...step, target: new URL(step.target, portal.url).href } : step
    );
    return { steps, isRecording, placeOf };
  };
  const isRecorded = recorded?.startsWith(headerFor(body));
  if (recorded && !isRecorded && project.config.driver.kind === "plain" && !isPlain(text)) {
    const remedy = "record it again with a model, or write it in plain steps and delete the recording";
    throw new Problem("bad-config", `${place!.file} has changed since ${recordedIn} was recorded; ${remedy}`);
  }
  const recordedValues = { base_url: portal.url, ...urls, user_email: user.email, user_password: user.password };
  const plain = !place
    ? undefined
    : recorded && isRecorded
    ? stepsOf(fill(recorded, variables), recordedIn!, 1, true)
    : project.config.driver.kind === "plain" || isPlain(text)
    ? stepsOf(text, place.file, place.line, false)
    : undefined;
  return {
    plain,
    recording: recordedIn ? { path: join(project.root, recordedIn), body, variables: recordedValues } : undefined,
    text: used.includes("base_url") ? text : `The app is at ${portal.url}\n\n${text}`,
    password: user.password,
    timeoutSeconds: scenario.timeout_s,
    explores: scenario.focus !== undefined,
    expectsErrors: expectsErrors(isRecorded ? `${body}\n${recorded}` : body),
  };
}

function portalOf({ config: { portals } }: Project, id: string | undefined): Portal {
  const portal = portals.find((portal) => portal.id === (id ?? "wms"));
  if (portal || id === undefined) return portal ?? portals[0];
  const known = portals.map((portal) => portal.id).join(", ");
  throw new Problem("bad-config", `frontmatter: unknown portal '${id}'; dogfoodrc.json has ${known}`);
}

function userOf({ credentials: { users } }: Project, key: string): User {
  if (Object.hasOwn(users, key)) return users[key];
  const known = Object.keys(users).join(", ");
  const remedy = known ? `the credentials file has ${known}` : "run `kibble dogfood credentials init`";
  throw new Problem("bad-config", `frontmatter: unknown user '${key}'; ${remedy}`);
}
