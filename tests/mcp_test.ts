import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { deepEqual, equal, match, ok, rejects } from "node:assert/strict";
import { eventually, isRunning } from "../runtimes/testing/helpers.ts";
import { cleanEnvironment, KIBBLE, runKibble, spawnKibble } from "./support/kibble.ts";
import { makeFolder, makeRepo } from "./support/repo.ts";

const SERVE = ["-mcp", "--network", "none"];
const block = (...lines) => ["```sh", ...lines, "```", ""].join("\n");

async function connect(variables = {}) {
  const [command, ...args] = [...KIBBLE, ...SERVE];
  const client = new Client({ name: "test", version: "1" });
  // The client reports here any line on stdout that is not the protocol.
  const strays = [];
  client.onerror = (error) => strays.push(error.message);
  await client.connect(new StdioClientTransport({ command, args, env: cleanEnvironment(variables) }));
  // Once it has the list, the client checks each answer against the tool's output schema.
  const { tools } = await client.listTools();
  const call = (name, input, options) => client.callTool({ name, arguments: input }, options);
  return {
    tools,
    call,
    async answer(name, input, options) {
      const { isError, content, structuredContent } = await call(name, input, options);
      ok(!isError, content[0].text);
      deepEqual(JSON.parse(content[0].text), structuredContent);
      return structuredContent;
    },
    async [Symbol.asyncDispose]() {
      await client.close();
      deepEqual(strays, []);
    },
  };
}

Deno.test("plan_docs needs no engine, and reaches every skip of a 500-page site in small answers", async () => {
  const nowhere = `unix://${makeFolder()}/absent.sock`;
  await using kibble = await connect({ CONTAINER_HOST: nowhere, DOCKER_HOST: nowhere });
  deepEqual(kibble.tools.map(({ name, outputSchema }) => [name, outputSchema.type]), [
    ["plan_docs", "object"],
    ["check_docs", "object"],
  ]);
  const site = Array.from({ length: 500 }, (_, at) => [`docs/p${at}.md`, block(`echo ${at}`, `cat <file> ${at}`)]);
  const path = makeFolder({ "README.md": block("tail -f app.log"), ...Object.fromEntries(site) });

  const pages = [await kibble.answer("plan_docs", { path })];
  while (pages.at(-1).nextCursor) pages.push(await kibble.answer("plan_docs", { cursor: pages.at(-1).nextCursor }));
  ok(pages.every((page) => JSON.stringify(page).length < 12_500));
  deepEqual(pages[0].totals, { skips: 501, warnings: 0, runs: 500, excluded: 0 });
  deepEqual(pages[0].skippedBy.map(({ reason, count }) => `${count} ${reason}`), ["500 placeholder", "1 long-running"]);
  equal(new Set(pages.flatMap(({ skips }) => skips).map(({ cmd }) => cmd)).size, 501);
  equal(pages.flatMap(({ runs }) => runs).length, 500);

  const rare = await kibble.answer("plan_docs", { path, reason: "long-running" });
  deepEqual([rare.skips.map(({ cmd }) => cmd), rare.nextCursor], [["tail -f app.log"], undefined]);
  const { skips, runs } = await kibble.answer("plan_docs", { path, doc: "docs/p7.md" });
  deepEqual(runs, [{ doc: "docs/p7.md", line: 2, cmd: "echo 7", kind: "example" }]);
  deepEqual(skips.map(({ line, reason }) => [line, reason]), [[3, "placeholder"]]);

  const mistakes = [
    [{ path: `${path}/nowhere` }, /does not exist/],
    [{ path: makeFolder({ "README.md": "", ".kibble.yml": "\nexampls:\n" }) }, /\.kibble\.yml:2: .*"examples"/],
    [{ path, doc: "REDME.md" }, /did you mean README\.md/],
    [{ path, line: 3 }, /pass doc too/],
    [{ pth: path }, /pth/],
    [{ cursor: "99-1" }, /call the tool again/],
  ];
  for (const [input, message] of mistakes) {
    const { isError, content } = await kibble.call("plan_docs", input);
    ok(isError);
    match(content[0].text, message);
  }
  const unchecked = await kibble.answer("check_docs", { path, doc: "docs/p7.md" });
  deepEqual([unchecked.ok, unchecked.findings[0].status, unchecked.findings[0].reason], [false, "ERROR", "runtime"]);
});

Deno.test("check_docs gives the command line's verdicts, with progress, and narrows a rerun", async () => {
  await using kibble = await connect();
  const stale = "```console\n$ echo woof\nmeow\n```\n";
  const path = makeRepo({ "README.md": [stale, block("ls –l", "tail -f app.log")].join("\n") });
  const told = [];
  const [answer, { report, code }] = await Promise.all([
    kibble.answer("check_docs", { path }, { onprogress: ({ message }) => told.push(message) }),
    runKibble(["--json", "--network", "none", path]),
  ]);
  const gist = ({ status, doc, line, reason, code, fix }) => ({ status, doc, line, reason, code, fix });
  deepEqual(answer.findings.map(gist), report.checks.flatMap(({ findings }) => findings).map(gist).reverse());
  deepEqual([answer.ok, answer.exitCode, code], [false, 1, 1]);
  deepEqual(answer.findings.map(({ status, line }) => [status, line]), [["FAIL", 7], ["DRIFT", 2]]);
  match(answer.findings[0].output, /cannot access/);
  ok(answer.findings[0].fix.find.includes("–"));
  deepEqual(answer.skips.map(({ line, reason }) => [line, reason]), [[8, "long-running"]]);
  match(told.join("\n"), /README\.md.*: FAIL/);

  const rerun = await kibble.answer("check_docs", { path, doc: "README.md", line: 2, strict: true });
  deepEqual([rerun.exitCode, rerun.verdict, rerun.lines.map(({ line }) => line)], [1, "Failed: 1 DRIFT", [2]]);
});

/** A repository whose one line outlasts the test, and can be told from every other process. */
function sleeper() {
  const seconds = `600.${crypto.getRandomValues(new Uint32Array(1))[0]}`;
  return { path: makeRepo({ "README.md": block(`sleep ${seconds}`) }), isAsleep: () => isRunning(seconds) };
}

Deno.test("a cancelled check_docs removes its container, and the server goes on", async () => {
  await using kibble = await connect();
  const { path, isAsleep } = sleeper();
  const caller = new AbortController();
  const cancelled = rejects(kibble.call("check_docs", { path }, { signal: caller.signal }));
  await eventually("the line runs", isAsleep);
  caller.abort();
  await cancelled;
  await eventually("the line is gone", () => !isAsleep());
  equal((await kibble.answer("plan_docs", { path })).totals.runs, 1);
});

Deno.test("a client that leaves in mid-run leaves no container, and saw only the protocol", async () => {
  const { path, isAsleep } = sleeper();
  const server = spawnKibble(SERVE);
  const ended = server.output();
  const input = server.stdin.getWriter();
  const hello = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } };
  const messages = [
    { id: 1, method: "initialize", params: hello },
    { method: "notifications/initialized" },
    { id: 2, method: "tools/call", params: { name: "check_docs", arguments: { path }, _meta: { progressToken: 1 } } },
  ];
  for (const message of messages) {
    await input.write(new TextEncoder().encode(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`));
  }
  await eventually("the line runs", isAsleep);
  await input.close();
  const { code, stdout } = await ended;
  deepEqual([code, isAsleep()], [0, false]);
  for (const line of new TextDecoder().decode(stdout).trimEnd().split("\n")) equal(JSON.parse(line).jsonrpc, "2.0");
});
