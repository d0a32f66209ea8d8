import { deepEqual } from "node:assert/strict";
import { fence, planReadme } from "../../tests/support/plan.ts";

const filesOf = async (readme) =>
  (await planReadme(readme)).documents[0].steps.flatMap((step) => step.files).map(({ path, part }) =>
    `${path} ${part}`
  );

Deno.test("a file is named by the prose, a title, a comment, a marker or a cat", async () => {
  for (
    const readme of [
      "Save this as `a.yaml`:" + fence("x: 1", "yaml"),
      "Given an a.yaml file of:" + fence("x: 1", "yaml"),
      fence("x: 1", "yaml") + "Save the above as `a.yaml` and run:" + fence("tool a.yaml"),
      fence("y: 2", "yaml") + "Save this as `a.yaml`:" + fence("x: 1", "yaml"),
      fence("y: 2", "yaml") + "Put this in `a.yaml`, inside the checkout:" + fence("x: 1", "yaml"),
      fence("x: 1", "yaml") + "Save this as `a.yaml`, then run:" + fence("tool a.yaml"),
      "`a.yaml`:" + fence("x: 1", ""),
      fence("x: 1", 'yaml title="a.yaml"'),
      fence("# a.yaml\nx: 1", "yaml"),
      "<!-- kibble: file=a.yaml -->" + fence("x: 1", "yaml"),
    ]
  ) deepEqual([readme, await filesOf(readme)], [readme, ["a.yaml whole"]]);
  deepEqual(await filesOf(fence("$ cat a.txt\none\n$ tool a.txt")), ["a.txt addition"]);
  deepEqual(await filesOf("Save as `go.sh`:" + fence("tool run")), ["go.sh whole"]);
});

Deno.test("a list that is labelled as shell is a file when the prose puts it in one", async () => {
  deepEqual(await filesOf("Put these into the `needs.txt` file:" + fence("flask\nyaml")), ["needs.txt whole"]);
  deepEqual(await filesOf("Add it to your `package.json`:" + fence("npm install tool")), []);
});

Deno.test("a file that is named without its folder goes where the next command looks for it", async () => {
  const shown = "Make `data/`. Put this in `a.yaml`:" + fence("x: 1", "yaml");
  deepEqual(await filesOf(shown + fence("tool data/a.yaml")), ["data/a.yaml whole"]);
  deepEqual(await filesOf(shown + fence("tool dtaa/a.yaml")), ["a.yaml whole"]);
  deepEqual(await filesOf(shown + fence("tool build\nls data/a.yaml")), ["a.yaml whole"]);
  deepEqual(await filesOf(shown + fence("cp a.yaml data/a.yaml")), ["a.yaml whole"]);
  deepEqual(await filesOf(shown + fence("tool > data/a.yaml")), ["a.yaml whole"]);
});

Deno.test("a part of a file is told from all of it", async () => {
  deepEqual(await filesOf("Add this to `a.yaml`:" + fence("x: 1", "yaml")), ["a.yaml addition"]);
  deepEqual(await filesOf("Save this as `a.yaml`:" + fence("x: 1\n...", "yaml")), ["a.yaml excerpt"]);
});

Deno.test("results and commands are not files", async () => {
  for (
    const readme of [
      "This generates `a.yaml`:" + fence("x: 1", "yaml"),
      "With `a.yaml` in place, run this:" + fence("tool a.yaml"),
      "This is how it reads `a.csv`:" + fence("x: 1", "yaml"),
      fence("tool run", 'sh title="Terminal"'),
      fence("$ tool -o a.txt\n$ cat a.txt\none\n$ tool a.txt"),
    ]
  ) deepEqual([readme, await filesOf(readme)], [readme, []]);
});
