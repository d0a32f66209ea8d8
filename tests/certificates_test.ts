import { equal } from "node:assert/strict";
import { runKibble, runProgram } from "./support/kibble.ts";
import { fence } from "./support/plan.ts";
import { makeFolder, makeRepo } from "./support/repo.ts";

Deno.test("kibble's own requests trust the system's certificates, as a company's proxy needs", async () => {
  const folder = makeFolder({});
  await runProgram([
    "sh",
    "-c",
    `new="openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
    $new -subj /CN=ca -keyout ca.key -out ca.pem
    $new -subj /CN=peer -keyout key.pem -out cert.pem -CA ca.pem -CAkey ca.key \
      -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE`,
  ], { cwd: folder });
  const [cert, key] = ["cert", "key"].map((name) => Deno.readTextFileSync(`${folder}/${name}.pem`));
  let posts = 0;
  await using server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, cert, key, onListen() {} },
    () => new Response(`${++posts}`),
  );
  const webhook = `https://127.0.0.1:${server.addr.port}/`;
  const repo = makeRepo({ "README.md": fence("echo one") });
  const { stderr } = await runKibble(["--runtime", "host", "--webhook", webhook, repo], {
    env: { SSL_CERT_FILE: `${folder}/ca.pem` },
  });
  equal(posts, 1, stderr);
});
