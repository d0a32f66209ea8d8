import { deepEqual } from "node:assert/strict";
import { fence, planReadme } from "../../tests/support/plan.ts";
import { parseCommand } from "../shell/parse.ts";
import { programOf } from "./roles.ts";

Deno.test("java -jar calls the program that the jar is named after", () => {
  const jars = [
    "tool.jar",
    "target/tool-1.2-all.jar",
    "tool-*.jar",
    "build/tool-all.jar",
    "tool-${VERSION}.jar",
    "tool-cli-2.jar",
  ];
  deepEqual(
    jars.map((jar) => programOf(parseCommand(`java -Xmx1g -jar ${jar} --help`, 1).calls[0])),
    ["tool", "tool", "tool", "tool", "tool", "tool-cli"],
  );
});

Deno.test("the project's own Gemfile line is an install", async () => {
  const cases = {
    "gem 'rake'\ngem 'tool', '~> 1.2', require: false": ["4 bundle add tool --version '~> 1.2'"],
    "gem 'tool', '~> 1.x'": ["3 bundle add tool"],
    "gem 'tool', github: 'acme/tool'": [],
    "gem 'other'": [],
  };
  for (const [code, expected] of Object.entries(cases)) {
    const { documents } = await planReadme(fence(code, "ruby"), { manifests: [{ toolchain: "ruby", binaries: [] }] });
    deepEqual(documents[0].installs.map(({ line, cmd }) => `${line} ${cmd}`), expected);
  }
});

Deno.test("an unlabelled irb session is Ruby", async () => {
  const { documents } = await planReadme(fence("irb(main):001:0> Tool.total\n=> 0", ""));
  deepEqual(documents[0].steps.flatMap(({ lines }) => lines).map(({ language }) => language), ["ruby"]);
});

Deno.test("a system named in parentheses says whose line it is", async () => {
  const { documents } = await planReadme(
    fence("java -cp .;a.jar Demo (Windows)\njava -cp .:a.jar Demo (Unix Systems)"),
  );
  const [theirs, ours] = documents[0].steps[0].lines;
  deepEqual([theirs.skip?.reason, ours.skip, ours.run], ["other-platform", undefined, "java -cp .:a.jar Demo"]);
});

Deno.test("a block runs in the folder that its prose names, if its paths are only there", async () => {
  const readme = (path: string) =>
    `# Tool\n\n## Try\n\nCompile from the directory src/java:\n${fence(`javac ${path}/*.java`)}## More\n${fence("ls")}`;
  for (
    const [path, expected] of [["acme", ["cd src/java", "javac acme/*.java", "cd ../..", "ls"]], ["mine", [
      "javac mine/*.java",
      "ls",
    ]]] as const
  ) {
    const { documents } = await planReadme(readme(path), { files: { "src/java/acme/Tool.java": "" } });
    deepEqual(documents[0].steps.flatMap(({ lines }) => lines).map(({ run }) => run), expected);
  }
});
