import { deepEqual, doesNotMatch, equal, match, ok } from "node:assert/strict";
import { addHints } from "./hint.ts";
import { KEY, serveModel, VENDORS } from "./testing.ts";

const failure = (more = {}) => ({
  status: "FAIL",
  reason: "exit-code",
  detail: "exit 2",
  cmd: "tool",
  code: 2,
  ...more,
});
const reportOf = (...findings) => ({ version: 1, run: {}, warnings: [], checks: [{ status: "FAIL", findings }] });
const hintsIn = ({ report }) => report.checks[0].findings.map(({ hint }) => hint);

for (const vendor of VENDORS) {
  const hinted = (report, model, secrets = []) => addHints(report, { env: vendor.env(model.origin), secrets });

  Deno.test(`${vendor.name}: each failure gets one line, and nothing else changes`, async () => {
    await using model = serveModel(({ material }) =>
      material.includes("long") ? vendor.answer("It was", "cut-short") : vendor.answer("\nUse\n--out.\x07")
    );
    const others = [failure({ baselined: true }), { status: "DRIFT", detail: "gone" }, failure({ status: "ERROR" })];
    const { report, trouble } = await hinted(reportOf(failure(), failure({ cmd: "long" }), ...others), model);
    const expected = [failure({ hint: "Use --out.\\x07" }), failure({ cmd: "long", hint: "It was…" }), ...others];
    deepEqual([report, trouble], [reportOf(...expected), undefined]);
    const { body } = model.received[0];
    equal(body.max_tokens ?? body.max_completion_tokens ?? body.options.num_predict, 60);
  });

  Deno.test(`${vendor.name}: a model that spends its tokens on reasoning is given more`, async () => {
    await using model = serveModel((_, index) => index ? vendor.answer("Use --out.") : vendor.answer("", "cut-short"));
    deepEqual(hintsIn(await hinted(reportOf(failure()), model)), ["Use --out."]);
    const { body } = model.received[1];
    equal(body.max_tokens ?? body.max_completion_tokens ?? body.options.num_predict, 2060);
  });

  Deno.test(`${vendor.name}: one refusal leaves the whole report as it was`, async () => {
    await using model = serveModel((_, index) => index ? vendor.answer("", "refused") : vendor.answer("Fine."));
    const report = reportOf(failure(), failure());
    const result = await hinted(report, model);
    equal(result.report, report);
    match(result.trouble, new RegExp(`^no hints were added: ${vendor.name} .*(refused|empty)`));
  });
}

Deno.test("1,500 characters of output are sent, with no secret and no piece of one", async () => {
  const [vendor] = VENDORS;
  await using model = serveModel(() => vendor.answer("Fine."));
  const secret = "quiz zebra quartz";
  const output = `first ${"-".repeat(485)}${secret} ${"-".repeat(5000)} quiz \x1b[1mzebra quartz ${KEY} last`;
  const report = reportOf(failure({ output, cmd: `tool '${secret}'`, detail: btoa(secret) }));
  deepEqual(hintsIn(await addHints(report, { env: vendor.env(model.origin), secrets: [secret] })), ["Fine."]);
  const [{ material }] = model.received;
  doesNotMatch(material, /quiz|zebra|loopback|cXVpei/);
  const sent = material.split("Output:\n")[1];
  ok(sent.length === 1500 && sent.startsWith("first") && sent.endsWith("last"));
});

Deno.test("with no failure no model is needed, and with no model the report stands", async () => {
  const around = { env: {}, secrets: [] };
  deepEqual(await addHints(reportOf(), around), { report: reportOf() });
  match((await addHints(reportOf(failure()), around)).trouble, /no model is configured/);
});
