import assert from "node:assert/strict";
import { createServer } from "node:net";
import { userInfo } from "node:os";
import tls from "node:tls";
import { SYSTEM_ENV } from "../local/folders.ts";
import { findProgram, outputOf } from "../program.ts";
import { RuntimeError } from "../runtime.ts";
import {
  engineTarget,
  freePort,
  imageOf,
  open,
  say,
  scratchFolder,
  serve,
  start,
  variable,
  writeProgram,
} from "../testing/helpers.ts";
import { forward } from "../testing/proxy.ts";

const shell = (script, cwd) => outputOf(["sh", "-ec", script], SYSTEM_ENV, { cwd });

async function assertWorks(target) {
  await using runtime = await open(target);
  const sandbox = await start(runtime, await imageOf(runtime, target.image));
  assert.equal(await say(sandbox, "echo $((6 * 7))"), "42");
  await sandbox.input.close();
  assert.deepEqual(await Array.fromAsync(sandbox.output), []);
}

Deno.test("DOCKER_HOST with TLS, both sides checked", async () => {
  await using folder = await scratchFolder();
  await shell(
    `new="openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
    $new -subj /CN=ca -keyout ca.key -out ca.pem
    $new -subj /CN=peer -keyout key.pem -out cert.pem -CA ca.pem -CAkey ca.key \
      -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE`,
    folder.path,
  );
  const [ca, cert, key] = ["ca", "cert", "key"].map((name) => Deno.readTextFileSync(`${folder.path}/${name}.pem`));
  const port = freePort();
  const server = tls.createServer({ ca, cert, key, requestCert: true, allowHalfOpen: true }).listen(port, "127.0.0.1");
  using _proxy = forward(server, variable("DOCKER_HOST"), "secureConnection");
  const target = engineTarget("docker", folder.path, `tcp://127.0.0.1:${port}`);
  const env = { ...target.env, DOCKER_TLS_VERIFY: "1" };
  await assertWorks({ ...target, env: { ...env, DOCKER_CERT_PATH: folder.path } });
  await assert.rejects(open({ ...target, env }), /RuntimeError.*(certificate|issuer)/i);
});

Deno.test("DOCKER_HOST and CONTAINER_HOST over ssh", async () => {
  await using folder = await scratchFolder();
  const { path } = folder;
  await shell("ssh-keygen -qt ed25519 -N '' -f key", path);
  const port = freePort();
  const settings = [
    `ListenAddress=127.0.0.1:${port}`,
    `AuthorizedKeysFile=${path}/key.pub`,
    "StrictModes=no",
    "PidFile=none",
  ];
  const sshd = [findProgram("sshd", SYSTEM_ENV), "-D", "-f", "/dev/null", "-h", `${path}/key`];
  await using _server = await serve([...sshd, ...settings.map((setting) => `-o${setting}`)], port);
  const options = `-F none -i ${path}/key -oStrictHostKeyChecking=no -oUserKnownHostsFile=/dev/null -oLogLevel=error`;
  writeProgram(`${path}/ssh`, `exec ${findProgram("ssh", SYSTEM_ENV)} ${options} "$@"`);
  const overSsh = (engine, user, socket) => {
    const target = engineTarget(engine, path, `ssh://${user}@127.0.0.1:${port}${socket.replace("unix://", "")}`);
    return { ...target, env: { ...target.env, PATH: path } };
  };
  const { username } = userInfo();
  await Promise.all([
    assertWorks(overSsh("docker", username, variable("DOCKER_HOST"))),
    assertWorks(overSsh("podman", username, variable("CONTAINER_HOST"))),
  ]);
});

Deno.test("an engine that dies in mid-run gives errors, and closing still ends", async () => {
  await using folder = await scratchFolder();
  const port = freePort();
  using proxy = forward(createServer({ allowHalfOpen: true }).listen(port, "127.0.0.1"), variable("DOCKER_HOST"));
  const target = engineTarget("docker", folder.path, `tcp://127.0.0.1:${port}`);
  await using runtime = await open(target);
  const image = await imageOf(runtime, target.image);
  const sandbox = await start(runtime, image);
  const pending = [Array.fromAsync(sandbox.output), sandbox.ask(["sleep", "600"])];
  proxy[Symbol.dispose]();
  const calls = [...pending, sandbox.snapshot(), start(runtime, image), imageOf(runtime, target.image)];
  await Promise.all(calls.map((call) => assert.rejects(call, RuntimeError)));
});
