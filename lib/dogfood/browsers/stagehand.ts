import { installed } from "../process/process.ts";
import { chromiumArguments, chromiumOf, type OpenBrowser } from "./browser.ts";
import { connect } from "./mcp.ts";
import { pageTools } from "./page_tools.ts";

/**
 * Stagehand is a Node library with no server, so this gives it the little of MCP that kibble's client needs. It runs
 * in the project's root, where the import finds the user's copy. It uses only calls that need no model.
 */
const BRIDGE = String.raw`
import { createInterface } from "node:readline";
const { localBrowser, Stagehand } = await import("@browserbasehq/stagehand");
if (!localBrowser) throw new Error("kibble needs Stagehand 4; upgrade @browserbasehq/stagehand");
let browser, stagehand, page, paths = {};
const consoleErrors = [], failedRequests = new Set();
const element = ({ ref }) => {
  if (!paths[ref]) throw new Error("The last snapshot has no element " + ref);
  return page.locator("xpath=" + paths[ref]);
};
const noteRequests = async () => {
  const failed = await page.evaluate(() => performance.getEntries().filter((entry) => entry.responseStatus >= 400)
    .map((entry) => entry.name + " => [" + entry.responseStatus + "]"));
  for (const line of failed) failedRequests.add(line);
};
const actions = {
  navigate: ({ url }) => page.goto(url),
  snapshot: () => {},
  click: (action) => element(action).click(),
  fill: (action) => element(action).fill(action.text),
  select: (action) => element(action).selectOption(action.value),
  press: ({ key }) => page.keyPress(key),
  back: () => page.goBack(),
  wait: ({ seconds }) => page.waitForTimeout(Math.round(seconds * 1000)),
};
const tools = {
  async open(options) {
    browser = await localBrowser.launch({ ...options, headless: true });
    stagehand = await Stagehand.create({ browser });
    [page] = await browser.context.pages();
    await page.on("console", ({ params: { type, args } }) => {
      if (type === "error") consoleErrors.push(args.map((arg) => arg.value ?? arg.description).join(" "));
    });
    await page.addInitScript(() => {
      addEventListener("error", (event) => console.error(event.message.replace(/^(?:Uncaught )?/, "Uncaught ")));
      addEventListener("unhandledrejection", (event) => console.error("Uncaught " + event.reason));
    });
  },
  async act(action) {
    await actions[action.name](action);
    await page.waitForTimeout(300);
    await page.waitForLoadState("load");
    await noteRequests();
    const { formattedTree, xpathMap } = await page.snapshot();
    paths = xpathMap;
    return formattedTree;
  },
  screenshot: async () => Buffer.from(await page.screenshot()).toString("base64"),
  faults: () => JSON.stringify({ consoleErrors, failedRequests: [...failedRequests] }),
  async browser_close() {
    await stagehand?.close();
    await browser?.close();
  },
};
async function answer(method, params) {
  const serverInfo = { name: "stagehand", version: "4" };
  if (method === "initialize") return { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo };
  try {
    return { content: [{ type: "text", text: await tools[params.name](params.arguments) ?? "" }] };
  } catch (error) {
    return { content: [{ type: "text", text: error.message }], isError: true };
  }
}
createInterface({ input: process.stdin }).on("line", async (line) => {
  const { id, method, params } = JSON.parse(line);
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: await answer(method, params) }));
});
`;

export const openStagehand: OpenBrowser = async (opening) => {
  const { project, signal } = opening;
  const node = installed(project, project.config.browser.command ?? ["node"], "Stagehand needs Node 22.18 or later");
  const server = await connect([...node, "--input-type=module", "--eval", BRIDGE], project.root, opening);
  await server.call("open", { executablePath: chromiumOf(project), args: chromiumArguments(project) }, signal);
  return {
    ...pageTools(async (action, signal) => (await server.call("act", action, signal)).text),
    screenshot: async (signal) => Uint8Array.fromBase64((await server.call("screenshot", {}, signal)).text),
    faults: async (signal) => JSON.parse((await server.call("faults", {}, signal)).text),
  };
};
