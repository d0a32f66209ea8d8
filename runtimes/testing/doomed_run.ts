/** A run for a test to kill: it takes a snapshot, leaves a job running in a sandbox, and says so. */
import { imageOf, open, say, start, type Target } from "./helpers.ts";

const target: Target = JSON.parse(Deno.args[0]);
const runtime = await open(target);
const sandbox = await start(runtime, await imageOf(runtime, target.image));
await sandbox.snapshot();
await say(sandbox, `set -m; sleep 600.0${Deno.pid}0 &`);
console.log("ready");
await Deno.stdin.read(new Uint8Array(1));
