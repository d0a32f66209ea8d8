/** The one suite that every adapter must pass. */
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { fileURLToPath } from "node:url";
import { SYSTEM_ENV } from "../local/folders.ts";
import { outputOf } from "../program.ts";
import { type Image, type Runtime, RuntimeError, type Sandbox } from "../runtime.ts";
import { streamOf } from "../streams.ts";
import {
  eventually,
  imageOf,
  isRunning,
  open,
  readUntil,
  say,
  scratchFolder,
  send,
  start,
  SUITE_KEY,
} from "./helpers.ts";
import type { Target } from "./helpers.ts";

interface Subject {
  readonly runtime: Runtime;
  readonly image: Image;
  /** Shared by the cases, to keep the suite quick. */
  readonly sandbox: Sandbox;
}

type Cases = Record<string, (subject: Subject) => Promise<void>>;

const EVERYWHERE: Cases = {
  async "starts in an empty work folder, and joins stdout and stderr"({ sandbox }) {
    const { work, scratch, home } = sandbox.folders;
    const said = await say(
      sandbox,
      `pwd; ls -A; echo "$HOME" >&2; : >${scratch}/a >${home}/a; env | grep -i -e secret -e proxy`,
    );
    assert.equal(said, `${work}\n${home}`);
  },
  async "no signal is ignored from the start"({ sandbox }) {
    await say(sandbox, "for name in INT TERM PIPE HUP; do sh -c 'kill -s $0 $$; echo $0' $name >>deaf; done");
    assert.equal(await say(sandbox, "cat deaf"), "");
  },
  async "a tar keeps its modes and links, in a folder made for it"({ sandbox }) {
    const folder = `${sandbox.folders.work}/it's -a/new folder`;
    await sandbox.put(folder, await sampleTar());
    assert.equal(
      await say(sandbox, `(cd "${folder}"; stat -c %a tool; readlink link; wc -c <big)`),
      "750\ntool\n5000000",
    );
  },
  async "a bad tar is the runtime's error, and a tar that fails keeps its own"({ sandbox }) {
    await assert.rejects(sandbox.put(sandbox.folders.scratch, streamOf("x".repeat(2000))), RuntimeError);
    const tooBig = new RangeError("past the limit");
    const failing = new ReadableStream({ pull: (controller) => controller.error(tooBig) });
    await assert.rejects(sandbox.put(sandbox.folders.scratch, failing), (error) => error === tooBig);
  },
  async "a side command sees the same files, processes and network, and answers its stdout"({ sandbox }) {
    const [pid, net] = (await say(sandbox, "echo seen >file; sleep 600 & echo $!; readlink /proc/self/ns/net")).split(
      "\n",
    );
    const script =
      `cat ${sandbox.folders.work}/file /proc/${pid}/comm; readlink /proc/self/ns/net; echo no >&2; exit 3`;
    assert.equal(await sandbox.ask(["sh", "-c", script]), `seen\nsleep\n${net}\n`);
  },
  async "a snapshot freezes the files, and its sandboxes do not touch each other"({ runtime, sandbox }) {
    await say(sandbox, 'echo one >a; echo two >b; echo "$PWD" >where; ln -s "$PWD/a" link');
    const snapshot = await sandbox.snapshot();
    await say(sandbox, "echo later >a");
    const [left, right] = await Promise.all([start(runtime, snapshot), start(runtime, snapshot)]);
    await say(left, "rm b; echo left >a");
    assert.equal(await say(right, "cat link b where"), `one\ntwo\n${right.folders.work}`);
    assert.equal(await say(await start(runtime, await left.snapshot()), "cat a; [ -e b ] || echo gone"), "left\ngone");
  },
  async "output is bytes, and closing the input ends the sandbox with its jobs"({ runtime, image }) {
    const sandbox = await start(runtime, image);
    const seconds = `600.${randomBytes(4).readUInt32BE()}`;
    await send(sandbox, `set -m; sleep ${seconds} &\nhead -c 20000000 /dev/zero; printf '\\377'\n`);
    await sandbox.input.close();
    const bytes = await new Response(sandbox.output).bytes();
    assert.deepEqual([bytes.length, bytes.at(-1)], [20_000_001, 255]);
    await eventually("the job is gone", () => !isRunning(seconds));
  },
  async "removal ends a busy sandbox quietly, and can be repeated"({ runtime, image }) {
    const sandbox = await start(runtime, image);
    await send(sandbox, "sleep 600\n");
    const rest = new Response(sandbox.output).text();
    await sandbox.remove();
    await sandbox.remove();
    assert.equal(await rest, "");
    await assert.rejects(sandbox.ask(["true"]), RuntimeError);
  },
  async "a terminal has its size and its Ctrl-C, and ends with its input even when busy"({ runtime, image }) {
    const sandbox = await start(runtime, image, { command: ["bash", "--norc"], terminal: { columns: 91, rows: 27 } });
    await send(sandbox, "sh -c 'stty size; exec sleep 600'\n");
    await readUntil(sandbox, /27 91\r\n/);
    await send(sandbox, "\x03");
    await readUntil(sandbox, /\^C[^]*[#$] $/);
    await send(sandbox, "echo status $?; sleep 600\n");
    await readUntil(sandbox, /status 130/);
    await sandbox.input.close();
    await Array.fromAsync(sandbox.output);
  },
  async "a command that is missing is an error that names it"({ runtime, image }) {
    await assert.rejects(start(runtime, image, { command: ["no-shell"] }), /RuntimeError.*no-shell is not installed/);
  },
};

const BEHIND_WALLS: Cases = {
  async "has few capabilities, no new privileges and only its loopback"({ sandbox }) {
    const said = await say(
      sandbox,
      "grep -E 'CapEff|NoNewPrivs' /proc/self/status; grep -o '^ *[a-z0-9]*:' /proc/net/dev",
    );
    assert.match(said, /^CapEff:\s0+4fb\nNoNewPrivs:\s1\n/);
    assert.match(said, /lo:/);
    assert.doesNotMatch(said, /eth|tap/);
  },
  async "cannot see or change a file of the host"({ sandbox }) {
    await using folder = await scratchFolder();
    await Deno.writeTextFile(`${folder.path}/sentinel`, "whole");
    const said = await say(
      sandbox,
      `cat ${folder.path}/* 2>/dev/null; mkdir -p ${folder.path}; echo broken >${folder.path}/sentinel`,
    );
    assert.deepEqual([said, await Deno.readTextFile(`${folder.path}/sentinel`)], ["", "whole"]);
  },
  async "a limit is either enforced or listed"({ runtime, sandbox }) {
    const files = "/sys/fs/cgroup/{memory.max,memory/memory.limit_in_bytes,pids.max,pids/pids.max}";
    const limits = (await say(sandbox, `cat ${files} 2>/dev/null`)).split("\n");
    const listed = (await runtime.guarantees.unenforced).join();
    assert.equal(limits.includes("4294967296"), !listed.includes("memory"));
    assert.equal(limits.includes("1024"), !listed.includes("processes"));
  },
  async "an orphan is reaped"({ sandbox }) {
    const pid = await say(sandbox, "(sleep 0.01 & echo $!)");
    await eventually("it is reaped", async () => await say(sandbox, `ls -d /proc/${pid} 2>/dev/null`) === "");
  },
};

const IN_CONTAINERS: Cases = {
  async "a sandbox beside another shares its network, and none of its files"({ runtime, image, sandbox }) {
    const net = await say(sandbox, "echo >own; readlink /proc/self/ns/net");
    const other = await start(runtime, image, { beside: sandbox.name });
    assert.equal(await say(other, "ls -A; readlink /proc/self/ns/net"), net);
  },
};

/** `holdings` lists the names of all that the runtime holds for this test: containers' labels, images' tags, or folders. */
export async function runtimeSuite(t: Deno.TestContext, given: Target, holdings: () => Promise<string>): Promise<void> {
  const target = { ...given, env: { ...given.env, HOST_SECRET: "1", ftp_proxy: "http://127.0.0.1:9" } };
  const ownIds = async (): Promise<string[]> =>
    (await holdings()).match(new RegExp(`-${Deno.pid}-[0-9a-f]{8}`, "g")) ?? [];
  await using runtime = await open(target);
  const image = await imageOf(runtime, target.image);
  const subject = { runtime, image, sandbox: await start(runtime, image) };
  const cases = {
    ...EVERYWHERE,
    ...runtime.name !== "host" && BEHIND_WALLS,
    ...runtime.guarantees.clean && IN_CONTAINERS,
  };
  for (const [name, check] of Object.entries(cases)) await t.step(name, () => check(subject));

  await t.step("a killed run leaves nothing running, and the next sweeps up after it alone", async () => {
    const snapshot = await subject.sandbox.snapshot();
    const pid = await killedRun(target);
    await eventually("its job is gone", () => !isRunning(`600.0${pid}0`));
    await (await open(target)).close();
    await eventually("its leftovers are gone", async () => !(await holdings()).includes(`-${pid}-`));
    assert.equal(await say(await start(runtime, snapshot), "cat file"), "seen");
  });

  await t.step("only a kept snapshot outlives its run, even when built on one that does not", async () => {
    const key = SUITE_KEY + randomBytes(28).toString("hex");
    const child = await start(runtime, await subject.sandbox.snapshot());
    await say(child, "head -c 1000000 /dev/urandom >added");
    await child.snapshot(key);
    assert.notDeepEqual(await ownIds(), []);
    await runtime.close();
    await assert.rejects(start(runtime, image), /the run is ending/);

    await using next = await open(target);
    const kept = (await next.keptSnapshots()).find((snapshot) => snapshot.key === key)!;
    assert(kept.bytes >= 1e6 && kept.bytes < 2e7 && Math.abs(Date.now() - kept.created.getTime()) < 600_000);
    const resumed = await start(next, kept.image);
    assert.equal(await say(resumed, "cat file; wc -c <added"), "seen\n1000000");
    await next.close();
    await using last = await open(target);
    await last.discard(kept);
    assert(!(await last.keptSnapshots()).some((snapshot) => snapshot.key === key));
    await last.close();
    assert.deepEqual(await ownIds(), []);
  });
}

async function sampleTar(): Promise<ReadableStream<Uint8Array>> {
  await using folder = await scratchFolder();
  const script =
    "echo >tool; chmod 750 tool; ln -s tool link; head -c 5000000 /dev/urandom >big; tar -cf t tool link big";
  await outputOf(["sh", "-c", script], SYSTEM_ENV, { cwd: folder.path });
  return new Blob([await Deno.readFile(`${folder.path}/t`)]).stream();
}

async function killedRun(target: Target): Promise<number> {
  const args = ["run", "--allow-all", fileURLToPath(import.meta.resolve("./doomed_run.ts")), JSON.stringify(target)];
  const child = new Deno.Command(Deno.execPath(), { args, stdin: "piped", stdout: "piped" }).spawn();
  for await (const _ready of child.stdout) break;
  await eventually("its job runs", () => isRunning(`600.0${child.pid}0`));
  child.kill("SIGKILL");
  await Promise.all([child.status, child.stdin.close()]);
  return child.pid;
}
