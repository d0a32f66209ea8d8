import assert from "node:assert/strict";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { DEFAULT_OPTIONS } from "../lib/machine/options.ts";
import { planPaths } from "../lib/check/plan_paths.ts";
import { htmlReport } from "../lib/report/formats/html.ts";
import { rootFromHere } from "../lib/report/place.ts";
import { broken, example, HOSTILE, NASTY, pass, reportOf, skip } from "../lib/report/testdata/reports.ts";
import { runProgram } from "./support/kibble.ts";
import { makeFolder, makeRepo } from "./support/repo.ts";

const README =
  `# Tally\n\nIt counts <b>things</b>.\n\n\`\`\`sh\necho one\nfalse\necho <name>\n\`\`\`\n\n\`\`\`json\n{}\n\`\`\`\n`;

Deno.test({
  name: "html: in Chromium",
  sanitizeOps: false,
  sanitizeResources: false,
  async fn(t) {
    const executablePath = (await runProgram(["sh", "-c", "command -v chromium"])).stdout.trim();
    const browser = await chromium.launch({ executablePath, args: ["--host-resolver-rules=MAP * ~NOTFOUND"] });
    const open = async (report, plans) => {
      const page = await browser.newPage();
      const events = [];
      page.on("console", (message) => events.push(message.text())).on(
        "request",
        (request) => events.push(request.url()),
      );
      const url = `file://${
        join(makeFolder({ "report.html": htmlReport(report, { strict: false, plans }) }), "report.html")
      }`;
      await page.goto(url);
      assert.deepEqual(events, [url]);
      return page;
    };
    try {
      await t.step("each block is marked, and output is a click away", async () => {
        const { plans } = await planPaths([makeRepo({ "README.md": README })], DEFAULT_OPTIONS);
        const lines = [{ ...pass(6, "echo one"), output: "one\n" }, broken(7, "false"), skip(8, "echo <name>")];
        const page = await open(reportOf([example(lines, { root: rootFromHere(plans[0].repository) })]), plans);
        assert.deepEqual(await page.locator(".row").allTextContents(), README.trimEnd().split("\n"));
        assert.deepEqual(await page.locator("summary .badge").allTextContents(), ["PASS", "FAIL", "SKIP"]);
        assert.match(await page.locator(".idle").innerText(), /\{\}\s+code or configuration/);
        const output = page.locator("details pre");
        assert.equal(await output.isVisible(), false);
        await page.locator("summary").first().click();
        assert.equal(await output.innerText(), "one");
        assert.equal(await page.evaluate("getComputedStyle(document.querySelector('.row')).display"), "grid");
      });
      await t.step(
        "coverage comes first, long output is folded, and findings or skips can be shown alone",
        async () => {
          const { plans } = await planPaths([makeRepo({ "README.md": README })], DEFAULT_OPTIONS);
          const output = Array.from({ length: 30 }, (_, n) => `row ${n}`).join("\n");
          const lines = [{ ...pass(6, "echo one"), output }, broken(7, "false"), skip(8, "echo <name>")];
          const page = await open(reportOf([example(lines, { root: rootFromHere(plans[0].repository) })]), plans);
          assert.match(await page.locator("section").first().innerText(), /README.md\s+2 of 3\s+1\s+1/);
          await page.locator(".marked > summary").first().click();
          assert.match(await page.locator(".about").first().innerText(), /22 earlier lines\s+row 22\n/);
          const shown = () => page.locator(".marked:visible .badge").allTextContents();
          await page.getByLabel("Only findings").check();
          assert.deepEqual(await shown(), ["FAIL"]);
          await page.getByLabel("Only skips").check();
          assert.deepEqual(await shown(), ["SKIP"]);
        },
      );
      await t.step("with no document text, hostile lines stay text and no script can run", async () => {
        const page = await open(HOSTILE, []);
        assert.equal(await page.locator("script, img").count(), 0);
        assert.equal(await page.locator(".row").first().textContent(), NASTY.split("\n")[0]);
        await page.addScriptTag({ content: "document.title = 'ran'" }).catch(() => {});
        assert.equal(await page.title(), "kibble: Failed");
      });
    } finally {
      await browser.close();
    }
  },
});
