import { join } from "node:path";
import { z } from "zod";
import { parseJson } from "../../advisor/http.ts";
import { complaintOf, installed, runProgram, within } from "../process/process.ts";
import { endTree } from "../process/tree.ts";
import { readText } from "../stored.ts";
import { chromiumArguments, chromiumOf, type OpenBrowser } from "./browser.ts";
import { type Action, pageTools } from "./page_tools.ts";

const SESSION = "dogfood";

const lines = z.array(z.looseObject({ text: z.string(), type: z.string().optional() })).default([]);
const result = z.looseObject({
  snapshot: z.string().optional(),
  messages: lines,
  errors: lines,
  requests: z.array(z.looseObject({ method: z.string(), url: z.string(), status: z.number().nullish() })).default([]),
});
const rows = z.array(z.object({ error: z.string().nullish(), result: result.catch(result.parse({})) }));

export const openAgentBrowser: OpenBrowser = async ({ project, scratch, signal, defer }) => {
  const remedy = "run `npm install --save-dev agent-browser`, or set browser.command";
  const command = installed(project, project.config.browser.command ?? ["agent-browser"], remedy);
  const chromium = chromiumOf(project);
  const env = {
    ...project.env,
    AGENT_BROWSER_SESSION: SESSION,
    AGENT_BROWSER_SOCKET_DIR: scratch,
    AGENT_BROWSER_ARGS: chromiumArguments(project).join("\n"),
    ...chromium && { AGENT_BROWSER_EXECUTABLE_PATH: chromium },
  };
  // A batch is read from standard input, so what is typed is never an argument.
  const batch = async (commands: readonly string[][], signal: AbortSignal) => {
    const launch = { cwd: scratch, env, signal, input: JSON.stringify(commands), spare: true };
    const exit = await runProgram([...command, "batch", "--json", "--bail"], launch);
    const { data } = rows.safeParse(parseJson(exit.stdout));
    const error = data?.find((row) => row.error)?.error;
    if (error || !data) throw new Error(error ?? `agent-browser ${complaintOf(exit, project.masks.all)}`);
    return data.map((row) => row.result);
  };
  defer(async () => {
    // The daemon is no child of kibble's, and would keep the browser for an hour.
    await batch([["close"]], within(5)).catch(() => {
      const daemon = Number(readText(join(scratch, `${SESSION}.pid`)));
      if (daemon > 1) endTree(daemon);
    });
  });
  // Requests are recorded from the first time that they are asked for.
  await batch([["open", "about:blank"], ["network", "requests"]], signal);
  return {
    ...pageTools(async (action, signal) =>
      (await batch([...commandsFor(action), ["snapshot"]], signal)).at(-1)?.snapshot ?? ""
    ),
    dismissDialog: (signal) => batch([["dialog", "dismiss"]], signal),
    async screenshot(signal) {
      const path = join(scratch, "screenshot.png");
      await batch([["screenshot", path]], signal);
      return await Deno.readFile(path);
    },
    async faults(signal) {
      const [{ messages }, { errors }, { requests }] = await batch(
        [["console"], ["errors"], ["network", "requests"]],
        signal,
      );
      return {
        consoleErrors: [
          ...messages.filter(({ type }) => type === "error").map(({ text }) => text),
          ...errors.map(({ text }) => text.replace(/^(?:Uncaught ?)?/, "Uncaught ")),
        ],
        // A request with no status may only have been redirected.
        failedRequests: requests.filter(({ status }) => (status ?? 0) >= 400)
          .map(({ method, url, status }) => `[${method}] ${url} => [${status}]`),
      };
    },
  };
};

function commandsFor(action: Action): string[][] {
  const element = "ref" in action ? action.ref.replace(/^@?/, "@") : "";
  switch (action.name) {
    case "navigate":
      return [["open", action.url]];
    case "snapshot":
      return [];
    case "click":
      return [["click", element]];
    case "fill":
      return [["fill", element, action.text]];
    case "select":
      return [["select", element, action.value]];
    case "press":
      return [["press", action.key]];
    case "back":
      return [["back"]];
    case "wait":
      return [["wait", String(Math.round(action.seconds * 1000))]];
  }
}
