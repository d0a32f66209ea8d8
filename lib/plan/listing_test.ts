import { deepEqual, ok } from "node:assert/strict";
import * as fc from "fast-check";
import { fence, planReadme } from "../../tests/support/plan.ts";

async function linesOf(readme, around?) {
  return (await planReadme(readme, around)).documents[0].steps.flatMap((step) => step.lines);
}

const texts = async (readme, around?) => (await linesOf(readme, around)).map(({ run }) => run);

Deno.test("a marker or a rule makes a command of any line", async () => {
  for (const language of ["", "sh", "console", "ini"]) {
    deepEqual(await texts("<!-- kibble: run -->" + fence("Frob the widget", language)), ["Frob the widget"]);
    const config = "examples:\n  steps:\n    - match: Frob\n      run: true\n";
    deepEqual(await texts(fence("Frob the widget", language), { config }), ["Frob the widget"]);
  }
});

Deno.test("an unlabelled block of an unknown program is read if the page installs it or says to run it", async () => {
  const block = fence("alembic upgrade head", "");
  deepEqual(await texts(`Then run:${block}`), ["alembic upgrade head"]);
  ok((await texts(`${fence("pip install alembic")}Next:${block}`)).includes("alembic upgrade head"));
  deepEqual(await texts(`It says:${block}`), []);
});

Deno.test("the whole block and its lead-in say how sure the reading is", async () => {
  const cases = [
    [fence("tool run"), undefined],
    [fence("tool run --fast", ""), undefined],
    ["Run:" + fence("make soup", ""), undefined],
    [fence("make soup", ""), "likely"],
    ["The file reads:" + fence("make soup", ""), "doubtful"],
    [fence("cut\npaste\ntr"), "doubtful"],
    [fence("#!/bin/sh\ntool run"), "doubtful"],
  ];
  for (const [readme, level] of cases) {
    deepEqual([readme, (await linesOf(readme))[0].command.guess?.level], [readme, level]);
  }
});

Deno.test("property: the plan names every line of a shell block that is not blank or a comment", async () => {
  const line = fc.constantFrom(
    ...["tool run", "tol b", "$ tool a", "$", "> more", "Some text.", "# note", "", "Usage: tool", "tool \\", "it's"],
    ...["cat <<E", "E", "for x in a; do", "done", "scripts/x.sh", "npm install -g tool", "{", "[1]", "^D", "cd x"],
  );
  await fc.assert(
    fc.asyncProperty(
      fc.array(line, { minLength: 1, maxLength: 10 }),
      fc.constantFrom("sh", "console", ""),
      async (lines, label) => {
        const { steps, installs, excluded } = (await planReadme(fence(lines.join("\n"), label))).documents[0];
        const named = [
          ...[...steps, ...installs].flatMap((part) => part.lines.map(({ command }) => command)),
          ...excluded,
        ];
        lines.forEach((text, index) => {
          const at = index + 3;
          ok(
            /^(?:#.*|\$|)$/.test(text) || named.some(({ line, endLine }) => line <= at && at <= endLine),
            `line ${at}`,
          );
        });
      },
    ),
    { seed: 16, numRuns: 600 },
  );
});

Deno.test("a requirement or a table that starts with the project's name is no command", async () => {
  deepEqual(await texts(fence('tool >= 1.1 ; python_version < "3.11"', "")), []);
  deepEqual(await texts(fence("tool (fast) - 13 ms\ntool (slow) - 15 ms", "")), []);
  deepEqual(await texts(fence("tool run (fast)", "")), ["tool run (fast)"]);
});

Deno.test("a build script that is labelled as shell is no command", async () => {
  const { steps } = (await planReadme(fence("repositories {\n    mavenCentral()\n}"))).documents[0];
  deepEqual(steps.flatMap(({ lines }) => lines), []);
});

Deno.test("a method that the text names is not the name of the code's file", async () => {
  const program = "int main() {}";
  deepEqual(await texts(`You can update it with \`bar.tick()\`.${fence(program, "cpp")}`), [program]);
});

Deno.test("a diagram that is labelled as shell holds no commands", async () => {
  deepEqual(await texts(fence("load()\n│\n└──> save()")), []);
});
