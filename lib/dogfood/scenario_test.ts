import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Problem } from "../problem.ts";
import { journeyOf, parseScenario } from "./scenario.ts";

const project = {
  config: { portals: [{ id: "client", url: "http://c" }, { id: "wms", url: "http://w/{{portal}}" }] },
  credentials: { users: { admin: { email: "a@b", password: "secret" }, blank: { email: "c@d", password: "" } } },
};
const textOf = (text) => journeyOf(project, parseScenario(text)).text;

Deno.test("scenario: variables are filled once, and the password is not", () => {
  assert.equal(
    textOf("{{base_url}} {{ portal }} {{client_url}} {{user_email}} {{user_password}} {{duration_seconds}} \\{{x}}"),
    "http://w/{{portal}} wms http://c a@b {{user_password}} 300 {{x}}",
  );
  assert.equal(textOf("---\nportal: client\n---\nGo.\n---\nOn."), "The app is at http://c\n\nGo.\n---\nOn.");
});

for (
  const [text, complaint] of [
    ["---\nportal: wms\nGo.", /never closed/],
    ["---\ntimeout: 5\n---\nGo.", /frontmatter: .*"timeout"/],
    ["---\ntimeout_s: 0\n---\nGo.", /timeout_s/],
    ["---\n---\n", /empty/],
    ["---\nuser: constructor\n---\nGo.", /unknown user/],
    ["---\nuser: blank\n---\n{{user_password}}", /has no password/],
  ]
) Deno.test(`scenario: ${complaint.source}`, () => assert.throws(() => textOf(text), complaint));

Deno.test("scenario: any text is read, or refused as a problem", () => {
  const line = fc.oneof(fc.constantFrom("---", "user: admin", "status: [", "{{", "{{focus}}"), fc.string());
  fc.assert(
    fc.property(fc.array(line), (lines) => {
      try {
        return textOf(lines.join("\n")).length > 0;
      } catch (error) {
        return error instanceof Problem;
      }
    }),
    { seed: 1 },
  );
});
