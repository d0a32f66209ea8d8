import assert from "node:assert/strict";
import { gist } from "./gist.ts";

const NPM_LOG = "npm error A complete log of this run can be found in: /root/.npm/_logs/1-debug-0.log";

Deno.test("gist passes over labels and pointers to a log", () => {
  const complaints = {
    "npm error It needs a lock file": ["npm error code EUSAGE", "npm error", "npm error It needs a lock file", NPM_LOG],
    "no such module": ["no such module", NPM_LOG],
    "[KeyError]: 'x'": ["See /tmp/lock-m7.log for detailed debug log.", "WARNING: slow", "[KeyError]: 'x'"],
    "error: cannot open /var/app.log": ["starting", "error: cannot open /var/app.log"],
    "error: cannot open /var/app.log for writing": ["starting", "error: cannot open /var/app.log for writing"],
    "npm error code 1": ["npm error code 1"],
  };
  for (const [said, lines] of Object.entries(complaints)) assert.equal(gist(lines.join("\n")), said);
  assert.equal(gist("\n"), undefined);
});
