#!/usr/bin/env node
// The `kibble` that `npm install -g` provides: it runs the source with the Deno that npm installed beside it.
const { spawn } = require("node:child_process");
const { constants } = require("node:os");
const { join } = require("node:path");
const process = require("node:process");
const { isatty } = require("node:tty");

const root = join(__dirname, "..", "..");

function findDeno() {
  try {
    // The package's own launcher would not pass signals on.
    return require("deno/install_api.cjs").runInstall();
  } catch {
    // Deno is an optional dependency, so that `--omit=optional` leaves the user's own to do the job.
    return "deno";
  }
}

const flags = ["--quiet", "--allow-all", "--frozen", "--config", join(root, "deno.json")];
const deno = spawn(findDeno(), ["run", ...flags, join(root, "main.ts"), ...process.argv.slice(2)], {
  stdio: "inherit",
  env: { DENO_TLS_CA_STORE: "mozilla,system", ...process.env, DENO_NO_PACKAGE_JSON: "1", DENO_NO_UPDATE_CHECK: "1" },
});

// A terminal sends Ctrl-C to both processes, and kibble should see it once.
process.on("SIGINT", () => [0, 1, 2].some(isatty) || deno.kill("SIGINT"));
for (const signal of ["SIGTERM", "SIGHUP"]) process.on(signal, () => deno.kill(signal));

deno.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
deno.on("error", (error) => {
  console.error(`kibble: cannot start Deno: ${error.message}; reinstall with optional dependencies, or install Deno`);
  process.exit(1);
});
