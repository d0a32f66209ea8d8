import assert from "node:assert/strict";
import { openRuntime } from "../../runtimes/mod.ts";
import { type Image, type Runtime, RuntimeError, type RuntimeName, type Sandbox } from "../../runtimes/runtime.ts";
import { archiveFiles } from "../repo/archive/tar.ts";
import type { Evidence } from "./evidence.ts";
import { openSession } from "./open.ts";
import type { RunOptions, Session } from "./session.ts";
import { openTerminal } from "./terminal.ts";

type Case = [line: string, expected: Partial<Evidence>, options?: Partial<RunOptions>];

const SECRET = 'hunter2 "$x\\ 0451';
const SERVER = "python3 -m http.server --bind 127.0.0.1 0";
const BRIEFLY = { timeoutSeconds: 0.7 };
const QUIET = { end: "exited", code: 0, stdout: "", stderr: "", failures: [], pipelines: [], notFound: [] };
const failed = (command: string, code = 1) => ({ failures: [{ command, code }] });

/** In order, in one shell. What a case does not name is expected to be as in QUIET. */
const CASES: Record<string, Case[]> = {
  "streams": [
    ["echo out; echo é☃ >&2; printf end", { stdout: "out\nend", stderr: "é☃\n" }],
    ["echo a >/dev/stderr; echo b >/dev/stderr; echo c >/dev/stdout", { stdout: "c\n", stderr: "a\nb\n" }],
    ["echo a; sleep .1; echo b >&2; sleep .1; echo c", { stdout: "a\nc\n", stderr: "b\n", output: "a\nb\nc\n" }],
    [String.raw`printf '\1\177\\n\0done 1 0\n\36'`, { stdout: "\x01\x7f\\n\0done 1 0\n\x1e" }],
    ["echo '[1] 42'", { stdout: "[1] 42\n" }],
    ["printf '\\36%s' 1", { stdout: "\x1e1" }],
    ...Array(7).fill(["printf %7000s", { stdout: " ".repeat(7000) }]),
    ["cat", {}],
    ["cat", { stdout: "a\nb" }, { stdin: "a\nb" }],
    ["exec >/dev/null 2>&1 199>&-; echo hidden", {}],
  ],
  "observations": [
    ["false; echo ok", { stdout: "ok\n", ...failed("false") }],
    ["(false; true)", failed("false")],
    ["for i in 1; do false; true; done", failed("false")],
    ["false || true; if false; then :; fi", {}],
    ["false && true", { code: 1 }],
    ["echo $?", { stdout: "1\n" }],
    ["false | cat; true", { pipelines: [[1, 0]] }],
    ["yes | head -1 && echo next", { stdout: "y\nnext\n", pipelines: [[141, 0]] }],
    ["nosuch 2>/dev/null | cat", { notFound: ["nosuch"], pipelines: [[127, 0]] }],
    ["bash -c nosuch || true", { notFound: ["nosuch"], stderr: "bash: nosuch: command not found\n" }],
  ],
  "state": [
    ["mkdir -p 'a b'", {}],
    [`cd "$_"; export E=1; list=(x 'y z'); f() { echo f; }; alias a='echo a'; echo 'S=2' >s; . ./s`, {}],
    ['f; a; echo "${PWD##*/} $E ${list[1]} $S"', { stdout: "f\na\na b 1 y z 2\n" }],
    ["cat <<END\n$E\nEND", { stdout: "1\n" }],
  ],
  "lines that end or change the shell": [
    ["exit 3; echo no", { code: 3 }],
    ["echo 'exit 5; echo no' >s; bash s || echo $?; (exit 6) || echo $?; . ./s; echo no", {
      code: 5,
      stdout: "5\n6\n",
    }],
    ["set -e; false; echo no", { code: 1, ...failed("false") }],
    ["g() { false; echo no; }; set -e; g", { code: 1 }],
    ["set -u; echo $nope; echo no", { code: 1, stderr: "bash: nope: unbound variable\n" }],
    ["set -x", {}],
    ["echo a; set +xu", { stdout: "a\n", stderr: "++ echo a\n++ set +xu\n" }],
    ["trap 'echo e' ERR; trap '' INT; trap ': d' DEBUG; kill $$", {}],
    ["false", { code: 1, ...failed("false") }],
    ["exec echo bye", { stdout: "bye\n" }],
    ["kill -9 $$", { code: 137 }],
    ["P=$PATH; PATH=; IFS=x; printf() { :; }; alias eval=false builtin=false; builtin() { :; }", {}],
    ["PATH=$P; unset IFS printf; unalias eval builtin", {}],
    ['f; a; echo "${PWD##*/} $E ${list[1]} $TOKEN"', { stdout: `f\na\na b 1 y z ${SECRET}\n` }],
  ],
  "terminal": [
    ["test -t 1 && stty size; f; echo $TERM >&2; E=2; exit 4", { code: 4, stdout: "40 120\nf\nxterm-256color\n" }, {
      terminal: true,
    }],
    ["echo $E", { stdout: "1\n" }],
  ],
};

function run(session: Session, line: string, options: Partial<RunOptions> = {}) {
  return session.run(line, { timeoutSeconds: 30, background: "never", ...options });
}

async function job(session: Session, { job }: Evidence) {
  return (await session.jobs()).find(({ id }) => id === job)!;
}

async function checkLines(t: Deno.TestContext, session: Session) {
  for (const [name, cases] of Object.entries(CASES)) {
    await t.step(name, async () => {
      for (const [line, expected, options] of cases) {
        const evidence = await run(session, line, options);
        assert.deepEqual({ line, ...evidence }, { line, ...evidence, ...QUIET, ...expected });
      }
    });
  }
  await t.step("a line that does not parse never runs", async () => {
    for (const line of ['echo "a', "echo a |", "cat <<END\na", "done"]) {
      const { end, stdout, stderr } = await run(session, line);
      assert.deepEqual([end, stdout], ["unparsed", ""]);
      assert.match(stderr, /^bash: /);
    }
  });
  await t.step("pipes that have carried much do not go on to the next line", async () => {
    const pipe = async (first) => (await run(session, `${first}; readlink /proc/self/fd/1`)).stdout.trim();
    assert.notEqual(await pipe("printf %9000s"), await pipe("true"));
  });
  await t.step("a tar of any size arrives whole, and replaces a link rather than follow it", async () => {
    const folder = `${session.folders.work}/put`;
    await run(session, `mkdir ${folder}; echo kept >${folder}/target; ln -s target ${folder}/a`);
    for (const size of [10, 300_000]) {
      await session.put(folder, archiveFiles([{ path: "a", contents: "x".repeat(size), mode: 0o755 }]));
      assert.equal((await session.ask(`cd ${folder}; stat -c '%s %a' a; cat target`)).stdout, `${size} 755\nkept\n`);
    }
  });
  await t.step("a flood keeps both ends", async () => {
    const { stdout, truncated } = await run(session, "seq 20000; head -c 200M /dev/zero; seq 20000");
    const numbers = Array.from({ length: 20000 }, (_, index) => `${index + 1}\n`).join("");
    assert.ok(truncated && stdout === `${numbers.slice(0, 32768)}\n[...]\n${numbers.slice(-32768)}`);
  });
  await t.step("ask sees the state, changes none of it, and is bounded", async () => {
    await run(session, "(exit 7)");
    assert.deepEqual(await session.ask("echo $E; E=3; cd /; echo e >&2; exit 2"), {
      code: 2,
      stdout: "1\n",
      stderr: "e\n",
    });
    assert.equal((await session.ask("seq 100000")).stdout.length, 588895);
    assert.equal((await session.ask("sleep 60", 0.2)).code, 124);
    const { stdout, cwd } = await run(session, "echo $? $E");
    assert.deepEqual([stdout, cwd], ["7 1\n", `${session.folders.work}/a b`]);
  });
}

async function checkJobs(t: Deno.TestContext, session: Session) {
  await t.step("a job's output and status are kept apart from later lines", async () => {
    const started = await run(session, "(until [ -e go ]; do sleep .02; done; echo late; exit 3) &");
    assert.equal(started.output, "");
    assert.equal((await run(session, "touch go; wait $! || echo $?")).output, "3\n");
    assert.deepEqual(await job(session, started), {
      id: started.job,
      running: false,
      code: 3,
      ports: [],
      log: "late\n",
    });
  });
  await t.step("a timeout ends the line, and spares the shell and older jobs", async () => {
    const older = await run(session, "local=kept; sh -c 'while sleep .05; do :; done' &");
    for (const line of ["sleep 60", "while :; do :; done", "x=$(sleep 60)", `sh -c 'trap "" INT; sleep 60'`, "wait"]) {
      const { end, stdout, failures } = await run(session, `${line}; echo no`, BRIEFLY);
      assert.deepEqual([line, end, stdout, failures], [line, "timeout", "", []]);
    }
    assert.equal((await job(session, older)).running, true);
    assert.equal((await run(session, "kill %1; wait; echo $local")).output, "kept\n");
  });
  await t.step("the notice of a job with a heredoc is no line's output", async () => {
    await run(session, "bash <<'END' &\nsleep 60\necho \"it's\"\nEND");
    assert.equal((await run(session, "kill %%; sleep .2; echo own >&2")).output, "own\n");
  });
  await t.step("a server moves to the background, and its end is told", async () => {
    const server = await run(session, `${SERVER}; echo no`, { background: "on-port" });
    assert.deepEqual([server.end, server.code, server.stderr, server.ports.length], ["serving", 0, "", 1]);
    assert.equal((await run(session, `curl -so /dev/null --noproxy '*' 127.0.0.1:${server.ports[0]}`)).output, "");
    assert.deepEqual((await job(session, server)).ports, server.ports);
    await run(session, "kill %%; wait");
    const { running, code, log } = await job(session, server);
    assert.deepEqual([running, code], [false, 143]);
    assert.match(log, /GET \/ HTTP/);
  });
  await t.step("a port that is open only briefly is no server", async () => {
    const line = `python3 -c 'import socket, time; s = socket.create_server(("127.0.0.1", 0)); time.sleep(.4)'`;
    assert.equal((await run(session, line, { background: "on-port" })).end, "exited");
  });
  await t.step("a line with & waits for its port or its death", async () => {
    assert.equal((await run(session, `${SERVER} &`, { background: "on-port" })).ports.length, 1);
    const doomed = await run(session, "sh -c 'sleep .1; exit 4' &", { background: "on-port" });
    assert.equal((await job(session, doomed)).code, 4);
  });
  await t.step("readyLog says when a line is serving", async () => {
    const options = { background: "always", readyLog: "ready" } as const;
    const line = "sh -c 'printf ready; until [ -e crash ]; do sleep .02; done; exit 9'";
    const server = await run(session, line, options);
    assert.equal(server.end, "serving");
    await run(session, "touch crash; while jobs -r | grep -q 'exit [9]'; do sleep .02; done");
    assert.equal((await run(session, "sleep 60", { ...options, ...BRIEFLY })).end, "timeout");
    assert.equal((await job(session, server)).running, false);
  });
  await t.step("exec of a server leaves a shell for the next line", async () => {
    const server = await run(session, `exec ${SERVER}`, { background: "always" });
    assert.equal((await run(session, "echo $local")).stdout, "kept\n");
    assert.deepEqual([server.end, (await job(session, server)).ports.length], ["serving", 1]);
  });
}

async function checkSnapshot(t: Deno.TestContext, runtime: Runtime, session: Session) {
  await run(session, `export URL="x:$TOKEN@y"; unset LANG; text=$'a\\n"b'`);
  const from = await session.snapshot();
  const options = { from, network: runtime.name === "host", secrets: { TOKEN: "another" } };
  await t.step("a snapshot resumes the state, and holds no secret", async () => {
    const resumed = await openSession(runtime, options);
    const { stdout } = await run(resumed, 'f; a; echo "${PWD##*/} ${list[1]} $URL ${LANG-unset} $text"');
    assert.equal(stdout, 'f\na\na b y z x:another@y unset a\n"b\n');
    const { work, scratch, home } = resumed.folders;
    assert.deepEqual(await resumed.ask(`grep -rl hunter2 ${work} ${scratch} ${home}`), {
      code: 1,
      stdout: "",
      stderr: "",
    });
    await resumed.close();
  });
  await t.step("a terminal resumes it too", async () => {
    const terminal = await openTerminal(runtime, options, { columns: 91, rows: 23 });
    const typed = 'echo "<$(stty size) ${PWD##*/} $(f) $TOKEN $(type -t exit)>"; exit\n';
    await terminal.input.getWriter().write(new TextEncoder().encode(typed));
    assert.match(await new Response(terminal.output).text(), /<23 91 a b f another builtin>/);
    await terminal.remove();
  });
}

async function checkAbort(runtime: Runtime, from: Image) {
  const controller = new AbortController();
  const options = { from, network: runtime.name === "host", secrets: {}, signal: controller.signal };
  const session = await openSession(runtime, options);
  assert.equal((await run(session, "echo $PWD $HOME")).stdout, `${session.folders.work} ${session.folders.home}\n`);
  const pending = run(session, "sleep 60");
  setTimeout(() => controller.abort(), 50);
  await assert.rejects(pending, RuntimeError);
  await assert.rejects(session.jobs(), RuntimeError);
  await session.close();
}

async function checkRemoval(runtime: Runtime, from: Image) {
  let sandbox: Sandbox;
  const watched: Runtime = { ...runtime, start: async (request) => sandbox = await runtime.start(request) };
  const session = await openSession(watched, { from, network: runtime.name === "host", secrets: {} });
  setTimeout(() => sandbox.remove(), 50);
  await assert.rejects(run(session, "sleep 60"), RuntimeError);
  await assert.rejects(session.ask("true"), RuntimeError);
  await session.close();
}

for (const choice of ["podman", "docker", "bubblewrap", "host"] satisfies RuntimeName[]) {
  Deno.test(`a session on ${choice}`, async (t) => {
    const runtime = await openRuntime({ choice, allowFallback: false });
    try {
      const name = Deno.env.get("KIBBLE_IMAGE_BASE")!;
      const from = await runtime.ensureImage({ name, pull: "never", useCredentials: false });
      const session = await openSession(runtime, { from, network: choice === "host", secrets: { TOKEN: SECRET } });
      await checkLines(t, session);
      await checkJobs(t, session);
      await checkSnapshot(t, runtime, session);
      await t.step("calls throw after an abort", () => checkAbort(runtime, from));
      await t.step("calls throw once the sandbox is gone", () => checkRemoval(runtime, from));
      await session.close();
    } finally {
      await runtime.close();
    }
  });
}
