/** A real registry on loopback, behind a password, with a small image cut from the base image. */
import assert from "node:assert/strict";
import { createHash, randomUUID } from "node:crypto";
import { gzipSync } from "node:zlib";
import { engineTarget, freePort, imageOf, open, say, serve, start, type Target } from "./helpers.ts";

const LOGIN = btoa("reader:open sesame");
const HTPASSWD = "reader:$2b$04$SBeohxNfulmquNxyhA9kdeO8nqbTmCYqnKHTFTfCVeZa0g8jcbFSm\n";
const MANIFEST = "application/vnd.docker.distribution.manifest.v2+json";

const SMALL_SYSTEM = `mkdir -p tmp root etc home/brewer; chown 1000 home/brewer; chmod 1777 tmp
printf 'root:x:0:0::/root:/bin/bash\\nbrewer:x:1000:1000::/home/brewer:/bin/bash\\n' >etc/passwd
printf 'root:x:0:\\nbrewer:x:1000:\\n' >etc/group
tools="/bin/sh $(type -P bash cat chown env grep head id ln ls mkdir readlink rm script sleep stat stty tar true uname wc)"
cp -L --parents $tools $(ldd $tools | grep -o '/lib[^ ]*' | sort -u) . && tar -c .`;

export interface Registry extends AsyncDisposable {
  /** Its tags are `root` and `brewer`, after the image's user. */
  readonly repository: string;
}

/** Also signs the folder, as a HOME, in to the registry. */
export async function startRegistry(folder: string): Promise<Registry> {
  const port = freePort();
  const settings = {
    version: "0.1",
    storage: { filesystem: { rootdirectory: `${folder}/registry` } },
    http: { addr: `127.0.0.1:${port}` },
    auth: { htpasswd: { realm: "test", path: `${folder}/htpasswd` } },
  };
  await Deno.writeTextFile(`${folder}/htpasswd`, HTPASSWD);
  await Deno.writeTextFile(`${folder}/registry.yml`, JSON.stringify(settings));
  await Deno.mkdir(`${folder}/.docker`, { recursive: true });
  const auths = { [settings.http.addr]: { auth: LOGIN } };
  await Deno.writeTextFile(`${folder}/.docker/config.json`, JSON.stringify({ auths }));
  const layer = await smallLayer(folder);
  const server = await serve(["docker-registry", "serve", `${folder}/registry.yml`], port);
  for (const user of ["root", "brewer"]) await push(`http://${settings.http.addr}/v2/small`, layer, user);
  return { repository: `${settings.http.addr}/small`, ...server };
}

async function smallLayer(folder: string): Promise<Uint8Array<ArrayBuffer>> {
  const target = engineTarget("podman", folder);
  await using runtime = await open(target);
  const sandbox = await start(runtime, await imageOf(runtime, target.image), { command: ["bash", "-c", SMALL_SYSTEM] });
  return await new Response(sandbox.output).bytes();
}

async function push(base: string, layer: Uint8Array<ArrayBuffer>, user: string): Promise<void> {
  const digestOf = (bytes: Uint8Array) => `sha256:${createHash("sha256").update(bytes).digest("hex")}`;
  const call = async (method: string, url: string, body?: BodyInit, type = "application/octet-stream") => {
    const response = await fetch(url, {
      method,
      body,
      headers: { Authorization: `Basic ${LOGIN}`, "Content-Type": type },
    });
    assert(response.ok, await response.text());
    return response;
  };
  const blob = async (kind: string, bytes: Uint8Array<ArrayBuffer>) => {
    const upload = (await call("POST", `${base}/blobs/uploads/`)).headers.get("Location");
    await call("PUT", `${upload}&digest=${digestOf(bytes)}`, bytes);
    return { mediaType: `application/vnd.docker.${kind}`, size: bytes.length, digest: digestOf(bytes) };
  };
  const config = {
    os: "linux",
    architecture: Deno.build.arch === "x86_64" ? "amd64" : "arm64",
    config: { User: user, Env: ["PATH=/usr/bin:/bin"], Entrypoint: ["/replaced"], Labels: { unique: randomUUID() } },
    rootfs: { type: "layers", diff_ids: [digestOf(layer)] },
    history: [{ created: new Date() }],
  };
  const manifest = {
    schemaVersion: 2,
    mediaType: MANIFEST,
    config: await blob("container.image.v1+json", new TextEncoder().encode(JSON.stringify(config))),
    layers: [await blob("image.rootfs.diff.tar.gzip", new Uint8Array(gzipSync(layer, { level: 1 })))],
  };
  await call("PUT", `${base}/manifests/${user}`, JSON.stringify(manifest), MANIFEST);
}

/** What every engine must do with that registry. It leaves both images pulled. */
export async function pullSuite(t: Deno.TestContext, target: Target, repository: string): Promise<void> {
  await using runtime = await open(target);
  const pull = (tag: string, useCredentials = true) =>
    runtime.ensureImage({ name: `${repository}:${tag}`, pull: "missing", useCredentials });

  await t.step("an image that cannot be had is an error with its remedy", async () => {
    await assert.rejects(imageOf(runtime, `${repository}:root`), /RuntimeError.*--pull missing/);
    await assert.rejects(pull("root", false), /RuntimeError.*without your credentials/);
    await assert.rejects(pull("absent"), /RuntimeError.*name and tag/);
  });
  await t.step("a pull uses the user's credentials", async () => {
    assert.deepEqual(await pull("root"), await imageOf(runtime, `${repository}:root`));
  });
  await t.step("an image's own user owns the folders and what is put there", async () => {
    const sandbox = await start(runtime, await pull("brewer"));
    const tar = new Deno.Command("tar", { args: ["-cC", "/etc", "passwd"], stdout: "piped" }).spawn();
    await sandbox.put("/work/repo", tar.stdout);
    await tar.status;
    assert.equal(sandbox.folders.home, "/home/brewer");
    assert.equal(await say(sandbox, "stat -c %u /work /kibble repo/passwd"), "1000\n1000\n1000");
  });
}
