import assert from "node:assert/strict";
import { quote } from "../lib/shell/quote.ts";
import { cloneRecipe, follow, readme, scriptProject } from "./checkout_support.ts";
import { cleanEnvironment, KIBBLE, runKibble, spawnKibble } from "./support/kibble.ts";
import { makeRepo } from "./support/repo.ts";

const repo = makeRepo({
  ...scriptProject("bark"),
  "README.md": readme(cloneRecipe("bark"), ["export MOOD=calm", "mkdir den && cd den", "false", "touch later"]),
}, { name: "bark" });

/** Runs `kibble shell` under a pseudo-terminal of 100 columns, and leaves it after `use`. */
async function inShell(place, use) {
  const command = [...KIBBLE, "shell", "--network", "none", place].map(quote).join(" ");
  const child = new Deno.Command("script", {
    args: ["-qec", `stty cols 100 rows 30; ${command}`, "/dev/null"],
    cwd: repo,
    env: cleanEnvironment({ NO_COLOR: "1" }),
    clearEnv: true,
    stdin: "piped",
    stdout: "piped",
  }).spawn();
  const [see, keys] = [follow(child.stdout), child.stdin.getWriter()];
  const type = (text) => keys.write(new TextEncoder().encode(text));
  try {
    await use(await see(/next line is[^]*[#$] $/), type, see);
  } finally {
    await type("exit 5\r");
    const patience = setTimeout(() => child.kill("SIGKILL"), 30_000);
    await child.status;
    clearTimeout(patience);
  }
  assert.equal((await child.status).code, 0);
}

const withPipes = { sanitizeResources: false, sanitizeOps: false };

Deno.test("kibble shell opens a real terminal in the state just before the line", withPipes, async () => {
  await inShell("README.md:13", async (greeting, type, see) => {
    assert.match(greeting, /line 12: failed[^]*next line is: touch later/);
    await type(`echo "<$(bark) $MOOD \${PWD##*/} $(ls | wc -l) $(stty size) $(tty | cut -c1-8)>"\r`);
    assert.match(await see(/<woof.*>/), /<woof calm den 0 30 100 \/dev\/pts>$/);
    await type("echo sleep$((1))ng; sleep 300\r");
    await see(/sleep1ng/);
    await new Promise((resolve) => setTimeout(resolve, 200));
    await type("\x03");
    await see(/[#$] $/);
    await type(`echo "status=$?."\r`);
    assert.match(await see(/status=\d+\./), /status=130\.$/);
  });
});

async function piped(cwd, place, typed) {
  const kibble = spawnKibble(["shell", "--network", "none", place], { cwd });
  await ReadableStream.from([typed]).pipeThrough(new TextEncoderStream()).pipeTo(kibble.stdin);
  const { stdout, stderr } = await kibble.output();
  return new TextDecoder().decode(stderr) + new TextDecoder().decode(stdout);
}

Deno.test("kibble shell stops inside an install too, and takes piped commands", async () => {
  const printed = await piped(repo, "README.md:6", `echo "at=\${PWD##*/} has=$(type -P bark)."`);
  assert.match(printed, /next line is: sudo make install[^]*at=bark has=\./);
});

Deno.test("piped commands print their own output and no more, and an unfinished one does not hang", async () => {
  const printed = await piped(repo, "README.md:999", `bark\necho "$MOOD" *\n[ -t 1 ] || echo plain\ncat <<END\nlast`);
  assert.match(printed, /all those above it have run\nwoof\ncalm later\nplain\n.*end-of-file.*\nlast\n$/);
});

Deno.test("kibble shell in a tab has run none of the other tabs", async () => {
  const tab = (name) => `=== "${name}"\n\n    \`\`\`sh\n    touch ${name}.did\n    echo ${name}\n    \`\`\`\n\n`;
  const printed = await piped(
    makeRepo({ "README.md": tab("one") + tab("two") }),
    "README.md:12",
    "echo did=$(ls *.did).",
  );
  assert.match(printed, /next line is: echo two[^]*did=two\.did\./);
});

Deno.test("kibble shell asks for a line", async () => {
  const { code, stderr } = await runKibble(["shell", "README.md"], { cwd: repo });
  assert.equal(code, 2);
  assert.match(stderr, /name a line/);
});
