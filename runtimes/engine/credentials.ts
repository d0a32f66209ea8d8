import { Buffer } from "node:buffer";
import { join } from "node:path";
import type { Environment } from "../adapter.ts";
import { findProgram, run } from "../program.ts";
import { DOCKER_HUB, type Reference } from "../reference.ts";
import { streamOf } from "../streams.ts";
import { dockerFolder, podmanFolder, readSettings, type Shaped } from "./settings.ts";

export type Credentials = { username: string; password: string } | { identitytoken: string };

const HUB_SERVER = "https://index.docker.io/v1/";
const HELPER_TIMEOUT_MS = 30_000;

/** The value of `X-Registry-Auth`: base64url, but padded. */
export function registryAuthHeader(credentials: Credentials | undefined, registry: string, isPodman: boolean): string {
  // Told nothing, Podman reads its user's files itself. A login with no name stops that, and counts as anonymous.
  const none = isPodman ? { [registry]: { username: "", password: "none" } } : {};
  const auth = credentials ? { ...credentials, serveraddress: serverOf(registry) } : none;
  return Buffer.from(JSON.stringify(auth)).toString("base64").replaceAll("+", "-").replaceAll("/", "_");
}

/** What `podman login` or `docker login` stored for the image's registry. */
export async function findCredentials(reference: Reference, env: Environment): Promise<Credentials | undefined> {
  const files = [
    env.REGISTRY_AUTH_FILE,
    env.XDG_RUNTIME_DIR && join(env.XDG_RUNTIME_DIR, "containers/auth.json"),
    join(podmanFolder(env), "auth.json"),
    join(dockerFolder(env), "config.json"),
  ];
  for (const path of files) {
    const file = path ? await readSettings(path, "AuthFile") : undefined;
    if (!file) continue;
    const server = serverOf(reference.registry);
    const helper = file.credHelpers?.[server] ?? file.credHelpers?.[reference.registry] ?? file.credsStore;
    const found = (helper && await fromHelper(helper, server, env)) || fromAuths(file.auths ?? {}, reference);
    if (found) return found;
  }
}

function serverOf(registry: string): string {
  return registry === DOCKER_HUB ? HUB_SERVER : registry;
}

/** A helper that is missing or has nothing must not stop the pull of a public image. */
async function fromHelper(name: string, server: string, env: Environment): Promise<Credentials | undefined> {
  const program = findProgram(`docker-credential-${name}`, env);
  if (!program) return undefined;
  const signal = AbortSignal.timeout(HELPER_TIMEOUT_MS);
  try {
    const { Username, Secret } = JSON.parse(
      (await run([program, "get"], env, { stdin: streamOf(server), signal })).stdout,
    );
    if (Secret) return Username === "<token>" ? { identitytoken: Secret } : { username: Username, password: Secret };
  } catch { /* "credentials not found", in plain text. */ }
}

/** Docker's keys may be URLs; Podman's may name a namespace, and the longest that fits wins. */
function fromAuths(auths: NonNullable<Shaped<"AuthFile">["auths"]>, { repository }: Reference) {
  const [best] = Object.entries(auths)
    .map(([key, entry]) => ({
      scope: key.replace(/^https?:\/\/([^/]+).*/, "$1").replace(/^index\.(?=docker\.io)/, ""),
      entry,
    }))
    .filter(({ scope }) => `${repository}/`.startsWith(`${scope}/`))
    .sort((a, b) => b.scope.length - a.scope.length);
  const { auth, identitytoken } = best?.entry ?? {};
  if (identitytoken) return { identitytoken };
  if (!auth) return undefined;
  const [username, ...password] = Buffer.from(auth, "base64").toString().split(":");
  return { username, password: password.join(":") };
}
