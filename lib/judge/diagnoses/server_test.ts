import { deepEqual, equal } from "node:assert/strict";
import { judgeReadme, lastVerdict } from "../../../tests/support/judge.ts";
import { fence } from "../../../tests/support/plan.ts";

const SERVE = fence("tool serve");
const jobs = [
  { id: -1, line: 3, running: true, ports: [8000], log: "the app's log" },
  { id: -2, line: 3, running: true, ports: [5555], log: "the dashboard's log" },
];
const REFUSED = { code: 7, stderr: "curl: (7) Failed to connect to localhost port 9000" };

Deno.test("an error status comes with the log of the server on that port", async () => {
  const [, { status, output }] = await judgeReadme(SERVE + fence("curl localhost:8000"), [{}, {
    jobs,
    httpStatus: 500,
  }]);
  deepEqual([status, output], ["FAIL", "the app's log"]);
});

Deno.test("an address that is only mentioned is at fault for no less than a server error", async () => {
  for (
    const [prose, happened, verdict] of [
      ["Open http://localhost:8000/home", { httpStatus: 404 }, "FAIL http-status"],
      ["Open http://localhost:8000", { httpStatus: 404 }, "SUSPECT http-status"],
      ["Open http://localhost:9000", REFUSED, "FAIL wrong-port"],
      ["It is running at http://localhost:8000", { httpStatus: 500 }, "FAIL http-status"],
      ["It is running at http://localhost:8000", { httpStatus: 404 }, "PASS"],
      ["It is running at http://localhost:9000", REFUSED, "SKIP unverified"],
    ]
  ) equal(await lastVerdict(SERVE + prose, [{}, { jobs, ...happened }]), verdict, prose);
});

Deno.test("an earlier server's answer does not pass a visit to one that was not started", async () => {
  const readme = `${SERVE}${fence("tool serve --key <key>")}Open http://localhost:8000`;
  equal(await lastVerdict(readme, [{}, { jobs, httpStatus: 200 }]), "SKIP depends-on-skipped");
});

Deno.test("the engine's own output is not compared", async () => {
  const [{ status, compared }] = await judgeReadme("$ docker compose up -d\nContainer web-1 Started", [{}]);
  deepEqual([status, compared], ["PASS", false]);
});
