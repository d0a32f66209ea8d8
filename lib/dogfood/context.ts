import { paragraphs } from "../report/text.ts";
import type { Project } from "./project.ts";
import { scenarioNames } from "./scenario.ts";
import { FORMAT } from "./stored.ts";

/** A map of the project for skills and drivers. It names users by key alone, so it can be committed. */
export function contextText(project: Project): string {
  const { portals, driver, browser, tracker, promptHints } = project.config;
  const section = (title: string, items: readonly string[]) => [
    [`## ${title}`],
    (items.length > 0 ? items : ["none"]).map((item) => `- ${item}`),
  ];
  return paragraphs([
    [`<!-- dogfood-context: ${FORMAT} -->`, `# ${project.name}`],
    ...section("Configuration (dogfoodrc.json)", [
      `driver: ${driver.kind}`,
      `browser: ${browser.kind}`,
      `tracker: ${tracker.kind}`,
    ]),
    ...section("Portals", portals.map(({ id, url }) => `${id}: ${url}`)),
    ...section("Credential keys", Object.keys(project.credentials.users)),
    ...section("Scenarios (.dogfood/scenarios/)", scenarioNames(project)),
    ...section("Prompt hints", promptHints),
    ...section("Artifacts", [
      ".dogfood/sessions/ID/summary.json: a run's verdicts",
      ".dogfood/sessions/ID/scenarios/NAME/attempt-N/: steps, screenshots, logs and findings",
      ".dogfood/digests/DAY/digest.md: a day's digest",
    ]),
  ]);
}
