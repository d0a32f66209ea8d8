import { join } from "node:path";
import { installed } from "../process/process.ts";
import { readText } from "../stored.ts";
import { chromiumArguments, chromiumOf, type OpenBrowser } from "./browser.ts";
import { connect } from "./mcp.ts";

/** No user runs code, closing would lose the evidence, and screenshots are kibble's to keep. */
const WITHHELD = /^browser_(run_code\w*|evaluate|install|close|take_screenshot)$/;
const SNAPSHOT_LINK = /^- \[Snapshot\]\((?:\.\/)?(page-[\w-]+\.yml)\)$/m;

export const openPlaywright: OpenBrowser = async (opening) => {
  const { project, scratch, signal } = opening;
  const remedy = "run `npm install --save-dev @playwright/mcp`, or set browser.command";
  const command = installed(project, project.config.browser.command ?? ["playwright-mcp"], remedy);
  const [config, output] = [join(scratch, "playwright.json"), join(scratch, "pages")];
  const launchOptions = { args: chromiumArguments(project), ...Deno.uid() === 0 && { chromiumSandbox: false } };
  Deno.writeTextFileSync(config, JSON.stringify({ codegen: "none", browser: { launchOptions } }));
  Deno.mkdirSync(output);
  const chromium = chromiumOf(project);
  const flags = ["--headless", "--isolated", "--config", config, "--output-dir", output];
  const server = await connect(
    [...command, ...flags, ...chromium ? ["--executable-path", chromium] : []],
    output,
    opening,
  );
  // The browser starts at the first call. If it cannot, that must not look like a fault of the app.
  await server.call("browser_navigate", { url: "about:blank" }, signal);
  return {
    tools: (await server.tools()).filter(({ name }) => !WITHHELD.test(name)),
    typingTools: ["browser_type", "browser_fill_form"],
    async call(name, args, signal) {
      // A model that has no files could not follow the link that an action gives for its snapshot.
      const { text } = await server.call(name, args, signal);
      return text.replace(SNAPSHOT_LINK, (link, file) => readText(join(output, file)) ?? link);
    },
    dismissDialog: (signal) => server.call("browser_handle_dialog", { accept: false }, signal),
    screenshot: async (signal) => (await server.call("browser_take_screenshot", { type: "png" }, signal)).image,
    async faults(signal) {
      const console = await server.call("browser_console_messages", { level: "error", all: true }, signal);
      const network = await server.call("browser_network_requests", { static: true, all: true }, signal);
      return {
        consoleErrors: consoleErrorsIn(console.text),
        failedRequests: network.text.split("\n").filter((line) => / => \[([45]\d\d|FAILED)\]/.test(line))
          .map((line) => line.replace(/^\d+\. /, "")),
      };
    },
  };
};

/** What a page logged runs from `[ERROR]` to its place, over any number of lines. Anything else was thrown. */
function consoleErrorsIn(answer: string): string[] {
  const list = answer.split(/^### /m).find((part) => part.startsWith("Result")) ?? "";
  const entries = list.replace(/^(?:Result|Total messages:.*|Returning \d.*)$/gm, "")
    .match(/^\[[A-Z]+\] [^]*? @ .*:\d+$|^\S.*/gm) ?? [];
  return entries.map((entry) => /^\[[A-Z]+\] /.test(entry) ? entry.split("\n")[0] : `Uncaught ${entry}`);
}
