import assert from "node:assert/strict";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Report } from "../../lib/judge/result.ts";
import { ROOT, runProgram } from "./kibble.ts";
import { makeFolder } from "./repo.ts";

export const TARGET: string = Deno.build.target;
export const ARCHIVE = `kibble-${TARGET}.tar.gz`;

/** A copy of one of the examples, outside the checkout. */
export function copySample(name: string): string {
  const folder = makeFolder({}, name);
  cpSync(join(ROOT, "examples", name), folder, { recursive: true });
  return folder;
}

export function assertRationVerified(report: Report): void {
  const lines = report.checks.flatMap(({ steps = [] }) => steps.flatMap((step) => step.lines));
  assert.deepEqual(report.checks.flatMap((check) => check.findings), []);
  assert.equal(lines.find(({ cmd }) => cmd === "ration 12")?.status, "PASS");
}

/** Bundles kibble, and returns the command that runs it with no config, no library cache and no network to fetch one. */
export async function bundle(): Promise<string[]> {
  const folder = makeFolder();
  const { code, stderr } = await runProgram([join(ROOT, "scripts/ship/bundle"), folder]);
  assert.equal(code, 0, stderr);
  const alone = ["--no-config", "--no-lock", "--no-npm", "--no-remote"];
  return [Deno.execPath(), "run", "--allow-all", ...alone, join(folder, "kibble.js")];
}

/** The files of a release of acme/kibble whose executable is the given shell script. */
export async function makeRelease(script: string): Promise<string> {
  const dist = makeFolder({ [`${TARGET}/kibble`]: `#!/bin/sh\n${script}\n` });
  const archive = [join(ROOT, "scripts/ship/archive"), "acme/kibble"];
  const { code, stderr } = await runProgram(archive, { env: { KIBBLE_DIST: dist } });
  assert.equal(code, 0, stderr);
  return join(dist, "release");
}

export interface ReleaseServer extends AsyncDisposable {
  readonly url: string;
}

/** Serves folders by tag on loopback, at GitHub's paths and behind its redirect. The last one is the latest. */
export function serveReleases(releases: Readonly<Record<string, string>>): ReleaseServer {
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    const url = new URL(request.url);
    const name = basename(url.pathname);
    if (url.pathname === `/acme/kibble/releases/latest/download/${name}`) {
      return Response.redirect(new URL(`../../download/${Object.keys(releases).at(-1)}/${name}`, url));
    }
    const tag = Object.keys(releases).find((tag) => url.pathname === `/acme/kibble/releases/download/${tag}/${name}`);
    const file = tag && join(releases[tag], name);
    return file && existsSync(file) ? new Response(readFileSync(file)) : new Response("Not Found", { status: 404 });
  });
  return { url: `http://127.0.0.1:${server.addr.port}`, [Symbol.asyncDispose]: () => server.shutdown() };
}
