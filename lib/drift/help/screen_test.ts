import assert from "node:assert/strict";
import * as fc from "fast-check";
import { readOption } from "./options.ts";
import { readHelp } from "./screen.ts";

const options = [
  ["  -w, --width=N    columns, as with -c", ["-w", "--width"], "value"],
  ["  -o FILE, --output FILE", ["-o", "--output"], "value"],
  ["  --[no-]color  paint", ["--color", "--no-color"], "nothing"],
  ["  --color[=WHEN]  paint", ["--color"], "nothing"],
  ["  -p --port    Port to use", ["-p", "--port"], "nothing"],
  ["  -q be quiet about --this", ["-q"], "nothing"],
  ["  -x, --exec <cmd>...", ["-x", "--exec"], "rest"],
  ["  --format [text|json]  the layout", ["--format"], "value"],
];
for (const [line, names, takes] of options) {
  Deno.test(`option: ${line.trim()}`, () => {
    const option = readOption(line);
    assert.deepEqual([option.names, option.takes], [names, takes]);
  });
}

const lists = [
  ["usage: t [-h] {a1,b2} ...\n\npositional arguments:\n  {a1,b2}\n    a1  first\n", ["a1", "b2"]],
  ["usage: t [-h] {fast,slow}\n\npositional arguments:\n  {fast,slow}  the mode\n", []],
  ["Usage:\n  t ship new <name>\n  t move <x>\n  t stop [--now]\n  t -h\n", ["ship", "move", "stop"]],
  ["USAGE\n  t <command>\n\nCORE COMMANDS\n  auth:   Sign in\n\nHELP TOPICS\n  exit-codes:  About\n", ["auth"]],
  ["Usage: t\n\nThe commands are:\n\n\tbuild   compile it, and\n\t        link it\n\tfix     mend\n", ["build", "fix"]],
  ["Usage: t\n\nCommands:\n  see the manual for these\n", []],
  ["Usage: t FILE\n\nArguments:\n  file  what to read\n\nExamples:\n  t notes\n  t letters\n", []],
];
for (const [text, names] of lists) {
  Deno.test(`subcommands: ${JSON.stringify(text.slice(0, 50))}`, () => {
    assert.deepEqual(readHelp(text, ["t"]).subcommands.map(({ name }) => name), names);
  });
}

Deno.test("an error is not a help screen", () => {
  assert.equal(readHelp("t: cannot open --help: No such file or directory\n", ["t"]), undefined);
});

const seeded = { seed: 4, numRuns: 200 };
const name = fc.stringMatching(/^[a-z]{3,8}(-[a-z]{2,5})?$/);
const words = fc.array(fc.constantFrom("the", "Print", "a", "file", "(default: 3)", "--other", "N"), { minLength: 1 });

Deno.test("whatever the layout, a screen gives back what it was made of", async () => {
  const layouts = fc.record({
    indent: fc.constantFrom("  ", "    ", "\t"),
    gap: fc.constantFrom("  ", "      ", "\t", "\n                "),
    value: fc.constantFrom("=N", " FILE", " <path>", " string"),
    title: fc.constantFrom("Commands:", "SUBCOMMANDS", "Available Commands:"),
  });
  const entries = fc.uniqueArray(fc.record({ name, words, valued: fc.boolean() }), { selector: ({ name }) => name });
  await fc.assert(
    fc.property(layouts, entries, entries, ({ indent, gap, value, title }, flags, commands) => {
      const row = (head, words) => `${indent}${head}${gap}Does ${words.join(" ")}`;
      const text = [
        "Usage: t [OPTIONS]\n",
        title,
        ...commands.map(({ name, words }) => row(name, words)),
        "\nOptions:",
        ...flags.map(({ name, words, valued }) => row(`--${name}${valued ? value : ""}`, words)),
      ].join("\n");
      const screen = readHelp(text, ["t"]);
      assert.deepEqual(screen.subcommands.map(({ name }) => name), commands.map(({ name }) => name));
      assert.deepEqual(
        [...screen.options].map(([name, { takes }]) => `${name} ${takes}`).sort(),
        flags.map(({ name, valued }) => `--${name} ${valued ? "value" : "nothing"}`).sort(),
      );
    }),
    seeded,
  );
});

Deno.test("any text is read without a fault, and no subcommand is invented", async () => {
  const piece = fc.constantFrom("Usage:", "Commands:", "positional arguments:", "\n", "  ", "-", "t ", "{a,b}", " ...");
  await fc.assert(
    fc.property(fc.array(fc.oneof(piece, piece, fc.string()), { maxLength: 60, size: "max" }), (pieces) => {
      const text = pieces.join("");
      for (const { name } of readHelp(text, ["t"])?.subcommands ?? []) assert.ok(text.includes(name));
    }),
    seeded,
  );
});
