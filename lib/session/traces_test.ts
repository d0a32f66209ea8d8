import assert from "node:assert/strict";
import * as fc from "fast-check";
import { openRuntime } from "../../runtimes/mod.ts";
import { openSession } from "./open.ts";
import { readTraces, undoScript } from "./traces.ts";

const PREPARE = "mkdir -p a/b/c/d ~/.config; echo 1 | tee f a/f a/b/c/d/f; ln -s f link; export KEPT=1; cd a";
/** All that a later document could notice, but for change times and process ids. */
const LOOK = `find /work ~ /tmp /dev/shm /usr/local /etc/hosts -printf '%p %y %m %U %T@ %l\\n' | sort; cat /work/f
env | grep -v ^__kibble; pwd; umask; ulimit -n; alias; trap -p EXIT; declare -F | grep -v __kibble; set -o; echo $plain`;

const UNDONE = [
  "true",
  "cd /; export NEW=1; unset KEPT; plain=1; f() { :; }; alias g=f; umask 077; ulimit -n 99; set -u; PATH=",
  "trap 'echo 2 >/work/f' EXIT",
  "touch new ../new b/new ~/.config/new /tmp/new /dev/shm/new /new; mkdir -p x/y/z; ln -s /usr out",
  `touch -- $'new\\nline' $'t\\tab' '-r *' "it's" whole`,
  "touch gone; rm gone; touch -d 2001-01-01 b",
  "exec true",
];

const NOT_UNDONE = [
  "echo 2 >f",
  "touch -r f /tmp/time; echo 2 >f; touch -r /tmp/time f",
  "rm f",
  "mv b moved; mkdir b",
  "chmod 700 b",
  "ln -sf a ../link",
  "echo 2 >b/c/d/f",
  "touch /usr/local/bin/new",
  "rm /usr/share/common-licenses/GPL",
  "echo '127.0.0.9 dog' >>/etc/hosts",
  "touch $'\\377'",
  "mkdir many; cd many; seq -f %0200g 3000 | xargs touch",
  "(setsid sleep 60 &)",
  "(: </dev/tcp/127.0.0.1/9); true",
  "ipcmk -Q",
];

for (const [turn, choice] of ["podman", "docker"].entries()) {
  Deno.test(`rewinding a session on ${choice}`, async (t) => {
    const runtime = await openRuntime({ choice, allowFallback: false });
    const open = (from) => openSession(runtime, { from, network: false, secrets: { TOKEN: "hunter2" } });
    const run = (session, line) => session.run(line, { timeoutSeconds: 30, background: "never" });
    try {
      const name = Deno.env.get("KIBBLE_IMAGE_BASE");
      const first = await open(await runtime.ensureImage({ name, pull: "never", useCredentials: false }));
      await run(first, PREPARE);
      const snapshot = await first.snapshot();
      assert.equal(await first.rewind(), false, "it has no mark");

      const session = await open(snapshot);
      await session.mark();
      const fresh = (await run(session, LOOK)).output;
      assert.match(fresh, /TOKEN=hunter2/);
      for (const line of UNDONE) {
        await t.step(`undoes ${line}`, async () => {
          assert.equal((await run(session, line)).code, 0);
          assert.equal(await session.rewind(), true);
          assert.equal((await run(session, LOOK)).output, fresh);
        });
      }
      // Each of these costs a container, so the engines take turns.
      for (const line of NOT_UNDONE.filter((_, index) => index % 2 === turn)) {
        await t.step(`refuses after ${line}`, async () => {
          const spoilt = await open(snapshot);
          await spoilt.mark();
          assert.ok(spoilt.canRewind());
          assert.equal((await run(spoilt, line)).code, 0);
          assert.equal(await spoilt.rewind(), false);
          await spoilt.close();
        });
      }
    } finally {
      await runtime.close();
    }
  });
}

Deno.test("property: a listing that is cut short never has a file taken for new", async () => {
  const name = fc.string({ unit: fc.constantFrom("a", "\n", "\t", " ", "whole"), minLength: 1, maxLength: 3 });
  const folder = (path, opened) => `755 0:0\t1.0\t${opened ? "opened" : ""}\t${path}//\n`;
  const listing = (text, length = Infinity) => `${`${text}whole//\n`.slice(0, length)}//\ncut//\n`;
  await fc.assert(
    fc.property(fc.uniqueArray(name, { minLength: 1 }), fc.nat(200), (names, length) => {
      const work = folder("/work", true) + names.map((name) => `f 644 0:0 1.0\t\t\t/work/${name}//\n`).join("");
      const root = `kernel//\n${listing(folder("/", true) + folder("/work", false))}`;
      const before = readTraces(root + listing(work, length));
      const now = readTraces(`kernel//\n${listing(folder("/", true) + work)}`);
      assert.equal(undoScript(before, now), length >= `${work}whole`.length ? "PATH=/usr/bin:/bin" : undefined);
    }),
    { seed: 6, numRuns: 300 },
  );
});
