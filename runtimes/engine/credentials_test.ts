import assert from "node:assert/strict";
import { parseReference } from "../reference.ts";
import { envIn, scratchFolder, writeProgram } from "../testing/helpers.ts";
import { findCredentials } from "./credentials.ts";

const login = (username, password) => ({ username, password });
const hub = { "https://index.docker.io/v1/": { auth: btoa("me:a:b") } };
const scoped = { "example.com": { auth: btoa("wide:1") }, "example.com/team": { auth: btoa("narrow:1") } };
const cases = [
  ["Docker Hub's key", "debian", { auths: hub }, login("me", "a:b")],
  ["not another registry's", "docker.io.example.com/a", { auths: hub }, undefined],
  ["the longest namespace", "example.com/team/a", { auths: scoped }, login("narrow", "1")],
  [
    "a registry's helper",
    "example.com/a",
    { credHelpers: { "example.com": "echo" }, credsStore: "token" },
    login("me", "example.com"),
  ],
  ["a store's token", "debian", { credsStore: "token" }, { identitytoken: "t" }],
  ["past an empty store", "debian", { credsStore: "empty", auths: hub }, login("me", "a:b")],
  ["past a missing store", "debian", { credsStore: "missing" }, undefined],
];
for (const [name, image, config, expected] of cases) {
  Deno.test(`credentials: ${name}`, async () => {
    await using folder = await scratchFolder();
    const helper = `${folder.path}/docker-credential`;
    writeProgram(`${helper}-echo`, `read -r server; printf '{"Username":"me","Secret":"%s"}' "$server"`);
    writeProgram(`${helper}-token`, `echo '{"Username":"<token>","Secret":"t"}'`);
    writeProgram(`${helper}-empty`, "echo credentials not found in native keychain; exit 1");
    await Deno.writeTextFile(`${folder.path}/config.json`, JSON.stringify(config));
    const env = envIn(folder.path, { PATH: folder.path, DOCKER_CONFIG: folder.path });
    assert.deepEqual(await findCredentials(parseReference(image), env), expected);
  });
}
