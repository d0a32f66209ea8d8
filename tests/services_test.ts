import { deepEqual, equal, match } from "node:assert/strict";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { ROOT, runKibble, runProgram, spawnKibble } from "./support/kibble.ts";
import { fence } from "./support/plan.ts";
import { copySample } from "./support/release.ts";
import { makeRepo, writeFiles } from "./support/repo.ts";
import { findingsIn, verdictsIn } from "./support/results.ts";

const BASE = Deno.env.get("KIBBLE_IMAGE_BASE");
const PYTHON = Deno.env.get("KIBBLE_IMAGE_PYTHON");

/** Each case is a line and the start of its verdict and detail. */
async function expectLines(cases, files = {}, flags = ["--runtime", "podman", "--network", "none"]) {
  const readme = cases.map(([line], n) => `## Part ${n}\n${fence(line)}`).join("");
  const { report } = await runKibble(["--json", ...flags, makeRepo({ "README.md": readme, ...files })]);
  const lines = report.checks.flatMap(({ steps = [] }) => steps.flatMap(({ lines }) => lines));
  equal(lines.length, cases.length, JSON.stringify(report.checks));
  lines.forEach(({ cmd, status, detail = "", output }, n) =>
    match(`${status} ${detail}`, cases[n][1], `${cmd}: ${status} ${detail}\n${output}`)
  );
  return report;
}

const servicesIn = ({ checks }) =>
  checks.filter(({ kind }) => kind === "service").map(({ status, detail }) => `${status} ${detail}`);

for (const runtime of ["docker", "podman"]) {
  Deno.test(`${runtime}: an app's quick start is followed to an answering page, with a real PostgreSQL`, async () => {
    const { report } = await runKibble(["--json", "--runtime", runtime, "--network", "install", copySample("kennel")]);
    deepEqual(verdictsIn(report), Array(6).fill("PASS"), JSON.stringify(report.checks));
  });

  Deno.test(`${runtime}: no container outlives a kibble that is killed`, async () => {
    const mark = `sleep ${Math.floor(1e6 + Math.random() * 1e6)}`;
    const repo = makeRepo({ "README.md": fence(`docker run -d ${BASE} ${mark}\nsleep 60`) });
    const child = spawnKibble(["--runtime", runtime, "--network", "none", repo]);
    const until = async (isWanted, what) => {
      for (let tries = 0; !await isWanted(); tries++) tries < 300 ? await sleep(200) : equal(what, "in time");
    };
    const isRunning = async () => (await runProgram(["pgrep", "-fx", mark])).code === 0;
    const remote = runtime === "podman" ? ["--remote"] : [];
    const containers = async () =>
      (await runProgram([runtime, ...remote, "ps", "-a", "--format", "{{.Labels}}"])).stdout.split("\n")
        .filter((labels) => new RegExp(`kibble.run[=:]\\S*\\b${child.pid}\\b`).test(labels));
    await until(isRunning, "the service starts");
    equal((await containers()).length, 3);
    child.kill("SIGKILL");
    await child.output();
    await until(async () => !await isRunning() && (await containers()).length === 0, "the containers go");
  });
}

Deno.test("a quick start that leaves out the migration is caught, with the server's log", async () => {
  const repo = copySample("kennel");
  writeFiles(repo, {
    "README.md": readFileSync(`${ROOT}/examples/kennel/README.md`, "utf8").replace("python app.py migrate\n", ""),
  });
  const { report } = await runKibble(["--json", "--runtime", "podman", repo]);
  deepEqual(findingsIn(report), ["FAIL README.md:13 http-status"]);
  match(report.checks.flatMap(({ findings }) => findings)[0].output, /"dogs" does not exist/);
});

Deno.test("images are built and run, with their ports, names, mounts and input", () =>
  expectLines([
    ["docker build -t shop --build-arg WORD=hello .", /^PASS/],
    ["python3 -m http.server 8080", /^PASS/],
    ["docker run -d --name shop -p 8080:8000 shop", /^PASS/],
    ["$ curl localhost:8080/word.txt\nhello world", /^PASS $/],
    [`$ podman run --rm ${BASE} curl -s shop:8000/word.txt\nhello world`, /^PASS $/],
    ["$ echo typed | docker exec -i shop sh -c 'cat; id -un; ls'\ntyped\nnobody\nword.txt", /^PASS $/],
    ["docker exec shop test ! -e secret.txt", /^PASS/],
    [`docker run --rm -v "$PWD:/data" -w /data ${BASE} cp secret.txt made.txt && cat made.txt`, /^PASS/],
    ["$ docker inspect -f '{{.NetworkSettings.IPAddress}}' shop\n127.0.0.1", /^PASS $/],
    ["docker image rm shop", /^SKIP .*image rm/],
    ["docker stop shop && ! curl -s localhost:8080", /^PASS/],
    ["docker build -f Broken .", /^FAIL .*(Broken:2|gone)/],
    [`docker run ${BASE} false`, /^FAIL/],
    ["docker compose up -d", /^FAIL .*service db exited with code 3: no table dogs/],
  ], {
    "Dockerfile":
      `FROM ${BASE} AS words\nARG WORD=none\nENV REST="world"\nRUN echo $WORD \\\n  # why\n  $REST > /word.txt
FROM ${PYTHON}\nWORKDIR /srv\nCOPY . .\nCOPY --from=words /word.txt ./\nUSER nobody\nCMD ["python", "-m", "http.server"]\n`,
    "compose.yaml":
      `services: { db: { image: ${BASE}, command: "sh -c 'echo failed to warm up; echo no table dogs; exit 3'" } }`,
    "Broken": `FROM ${BASE}\nCOPY gone /\n`,
    ".dockerignore": "secret.txt\n",
    "secret.txt": "x",
  }));

Deno.test("nothing of the host is granted, and what is not carried out is named", () =>
  expectLines([
    [`docker run --privileged ${BASE} true`, /^SKIP .*--privileged/],
    [`docker run --device /dev/decoy ${BASE} true`, /^SKIP .*--device/],
    [`docker run --pid host ${BASE} true`, /^SKIP .*--pid/],
    [`docker run --network host ${BASE} true`, /^SKIP .*network host/],
    [`docker run -v /decoy:/x ${BASE} true`, /^SKIP .*host's \/decoy/],
    [`docker run -v ../../run/decoy.sock:/x ${BASE} true`, /^SKIP .*host's \/run\/decoy.sock/],
    [`docker run --oom-kill-disable ${BASE} true`, /^SKIP .*--oom-kill-disable/],
    ["docker run localhost/kibble-no-such-image true", /^SKIP .*no-such-image/],
    ["docker compose up one", /^SKIP .*cap_add/],
    ["(mkdir below && cd below && docker compose up two --pull never)", /^SKIP .*blkio_config/],
    ["docker swarm init", /^SKIP .*swarm/],
    ["docker build -f Host .", /^SKIP .*--network=host/],
    ["docker build .", /^PASS/],
  ], {
    "compose.yaml":
      `services:\n  one: { image: ${BASE}, cap_add: [ALL] }\n  two: { image: ${BASE}, blkio_config: {} }\n`,
    "Host": `FROM ${BASE}\nRUN --network=host true\n`,
    "Dockerfile": `FROM ${BASE}\nRUN ! grep eth /proc/net/dev && grep 'CapEff.*04fb' /proc/self/status\n`,
  }));

Deno.test("the host runtime never hands a line to the host's engine", () =>
  expectLines([[`docker run ${BASE} true`, /^SKIP .*need Docker/]], {}, ["--runtime", "host"]));

Deno.test("a service of the config is ready before the first line", () =>
  expectLines([["docker exec db psql -U postgres -d shop -c 'select 1'", /^PASS/], [
    "echo > /dev/tcp/db/6000",
    /^PASS/,
  ]], {
    ".kibble.yml": `services:
  db: { image: "postgres:17", env: { POSTGRES_PASSWORD: x, POSTGRES_DB: shop }, ports: ["6000:5432"], ready: pg_isready -h localhost }`,
  }));

Deno.test("MariaDB and Redis run beside a page, with their images' variables", async () => {
  const report = await expectLines([
    ["docker compose up -d db", /^PASS/],
    ["$ docker compose exec db mariadb -h db -u ann -ppw -Ne 'select * from dogs' shop\nMabel", /^PASS $/],
    ["$ docker exec cache redis-cli -h cache ping\nPONG", /^PASS $/],
    ["docker stop cache && docker run --name second redis:7", /^PASS/],
  ], {
    ".kibble.yml": "services: { cache: { image: 'redis:7' } }",
    "compose.yaml": `services:
  db:
    image: mariadb:11
    environment: [MYSQL_ROOT_PASSWORD=x, MYSQL_DATABASE=shop, MARIADB_USER=ann, MARIADB_PASSWORD=pw]
    volumes: [./sql:/docker-entrypoint-initdb.d]`,
    "sql/dogs.sql": "create table dogs select 'Mabel' as name;",
  }, ["--runtime", "docker", "--network", "none"]);
  deepEqual(servicesIn(report), ["PASS cache is ready"]);
});

Deno.test("a service of the config that does not start is one ERROR, and its pages are skipped", async () => {
  const report = await expectLines([["ls", /^SKIP .*services of .kibble.yml/]], {
    ".kibble.yml": "services: { db: { image: localhost/kibble-no-such-image } }",
  });
  match(servicesIn(report).join("\n"), /^ERROR The service db did not become ready: .*no-such-image.*$/);
});

Deno.test("Compose builds a recipe once, and again when its files have changed", () =>
  expectLines([
    ["docker compose up -d && docker compose exec one cat /built > first", /^PASS/],
    ["docker compose exec two cat /built | cmp - first", /^PASS/],
    [
      "echo new > app/word && docker compose up -d --build one && docker compose exec one cat /word | cmp - app/word",
      /^PASS/,
    ],
  ], {
    "compose.yaml": "services: { one: { build: app }, two: { build: app } }",
    "app/Dockerfile": `FROM ${BASE}\nCOPY word /\nRUN date +%N > /built\nCMD sleep 600\n`,
    "app/word": "old\n",
  }));

Deno.test("Debian's database servers are installed and started for a page that starts or lists them", async () => {
  const readme = "## Prerequisites\n- Redis 6\n## Start\n" +
    fence(
      "sudo systemctl enable --now postgresql\nsudo service postgresql status\nsudo -u postgres createdb shop\nredis-cli ping",
    );
  const { report } = await runKibble([
    "--json",
    "--runtime",
    "podman",
    "--network",
    "install",
    makeRepo({ "README.md": readme }),
  ]);
  deepEqual(verdictsIn(report), Array(4).fill("PASS"), JSON.stringify(report.checks));
});
