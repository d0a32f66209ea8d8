import { deepEqual, doesNotMatch, equal, match } from "node:assert/strict";
import { truncateSync } from "node:fs";
import { createServer } from "node:net";
import { forward } from "../runtimes/testing/proxy.ts";
import { runKibble, spawnKibble } from "./support/kibble.ts";
import { fence } from "./support/plan.ts";
import { makeFolder, makeRepo } from "./support/repo.ts";
import { verdictsIn } from "./support/results.ts";

const OFFLINE = ["--json", "--network", "none"];
const README = { "README.md": fence("true") };
const MIB = 1024 * 1024;

async function expectError(args, reason, remedy, env = {}) {
  const { code, report, stderr } = await runKibble([...OFFLINE, ...args], {
    env: { DENO_V8_FLAGS: "--max-old-space-size=128", ...env },
  });
  const findings = report.checks.flatMap((check) => check.findings);
  deepEqual([code, findings.map((finding) => [finding.status, finding.reason])], [1, [["ERROR", reason]]]);
  match(findings[0].detail, remedy);
  doesNotMatch(stderr, /^\s+at /m);
}

Deno.test("what kibble cannot do is one ERROR with its remedy", async (t) => {
  await t.step("no README", () => expectError([makeFolder({ "a.c": "" })], "no-documents", /README/));
  await t.step(
    "no engine",
    () =>
      expectError(["--runtime", "docker", makeRepo(README)], "runtime", /start/i, {
        DOCKER_HOST: `unix://${makeFolder()}/no.sock`,
      }),
  );
  await t.step(
    "no image",
    () => expectError(["--image", "localhost/kibble-absent", "--pull", "never", makeRepo(README)], "runtime", /pull/),
  );
});

Deno.test("each limit is refused under a memory cap", async (t) => {
  const refused = (files, reason, remedy) => expectError([makeFolder({ ...README, ...files })], reason, remedy);
  const aliases = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}]`);
  await t.step("a document", () => refused({ "README.md": "x".repeat(5 * MIB + 1) }, "too-large", /5 MiB/));
  await t.step(
    "documents",
    () =>
      refused(Object.fromEntries(Array.from({ length: 2001 }, (_, n) => [`docs/${n}.md`, ""])), "too-large", /2,000/),
  );
  await t.step("a config", () => refused({ ".kibble.yml": `#${"x".repeat(MIB)}` }, "too-large", /1 MiB/));
  await t.step(
    "an alias bomb",
    () => refused({ ".kibble.yml": ["a0: &a0 x", ...aliases].join("\n") }, "bad-config", /alias/i),
  );
  await t.step(
    "deep nesting",
    () => refused({ ".kibble.yml": `examples: ${"[".repeat(100_000)}` }, "bad-config", /nest|deep/i),
  );
  await t.step("a tree", () => {
    const folder = makeFolder({ ...README, "big.bin": "" });
    truncateSync(`${folder}/big.bin`, 2048 * MIB + 1);
    return expectError([folder], "too-large", /2 GiB/);
  });
});

Deno.test("running out of memory or disk is no fault of the docs", async () => {
  const lines = "head -c 200M /dev/zero > /dev/shm/fill\npython3 -c 'x = [b\"x\" * 2**28 for _ in range(24)]'\ntrue";
  const { report, code } = await runKibble([
    ...OFFLINE,
    "--runtime",
    "docker",
    makeRepo({ "README.md": fence(lines) }),
  ]);
  deepEqual([code, verdictsIn(report)], [0, ["SKIP sandbox-limit", "SKIP sandbox-limit", "PASS"]]);
});

Deno.test("when the engine dies, finished checks are still reported", async () => {
  const socket = `${makeFolder()}/engine.sock`;
  using engine = forward(createServer({ allowHalfOpen: true }).listen(socket), Deno.env.get("DOCKER_HOST"));
  const repo = makeRepo({ ...README, "docs/slow.md": fence("sleep 600") });
  const child = spawnKibble([...OFFLINE, "--runtime", "docker", "--workers", "1", repo], {
    env: { DOCKER_HOST: `unix://${socket}` },
  });
  await child.stdin.close();
  const reading = new Response(child.stdout).json();
  for await (const text of child.stderr.pipeThrough(new TextDecoderStream())) {
    if (text.includes("docs/slow.md")) engine[Symbol.dispose]();
  }
  deepEqual((await reading).checks.map(({ doc, status }) => [doc, status]), [["README.md", "PASS"], [
    "docs/slow.md",
    "ERROR",
  ]]);
  equal((await child.status).code, 1);
});
