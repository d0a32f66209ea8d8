import assert from "node:assert/strict";
import { isPlain, readSteps, sentenceOf } from "./steps.ts";

const read = (text) => readSteps(text, (line) => `line ${line}`);

Deno.test("plain steps: every sentence is written as it was read", () => {
  const sentences = [
    "Open /a?b=1",
    'Click "Edit "NAME""',
    'Click the 2nd "Edit" link',
    'Click the 11th "Edit"',
    'Fill the 23rd "Note" with "say "hi" and "bye""',
    'Fill "Note" with ""',
    'Choose "Europe" in "Region"',
    "Press Control+a",
    "Accept the dialog",
    "Dismiss the dialog",
    'See "$& TEXT"',
    'Do not see "Error"',
    "Expect errors",
  ];
  const steps = read(`<!-- two\nlines -->\n${sentences.map((sentence) => `- ${sentence}.`).join("\n")}`);
  assert.deepEqual(steps.map(sentenceOf), sentences);
  assert.equal(steps[0].line, 3);
});

for (
  const [text, error] of [
    ['- Open /\n- See ""', /line 2: this is not a plain step/],
    ['- Open /\n- Do not see "a" or "b"', /line 2: this is not a plain step/],
    ['- Open http://\n- See "a"', /line 1: this is not a plain step/],
    ['- Open /\n- Click "Save"', /checks nothing/],
    ['- Do not see "Error"', /start with a step such as Open/],
  ]
) {
  Deno.test(`plain steps: refused, and left to a model if there is one: ${JSON.stringify(text)}`, () => {
    assert.throws(() => read(text), error);
    assert.equal(isPlain(text), false);
  });
}
