import { isAbsolute, join } from "node:path";
import type { Environment } from "../adapter.ts";
import { homeOf, outputOf } from "../program.ts";

/** Each toolchain is asked where it really is, which sees through rustup, pyenv, nvm, asdf and their like. */
const QUESTIONS = [
  ["go", "env", "GOROOT"],
  ["rustc", "--print", "sysroot"],
  ["node", "-p", "path.resolve(process.execPath, '../..')"],
  ["python3", "-I", "-S", "-c", "import sys; print(sys.base_prefix)"],
];
const ANSWER_TIMEOUT_MS = 10_000;

export function isWithin(path: string, folder: string): boolean {
  return join(path, "/").startsWith(join(folder, "/"));
}

/** The folders that hold the host's Go, Rust, Node and Python. Each has a `bin`. */
export async function findToolchains(env: Environment): Promise<string[]> {
  // They are asked from `/`, so that no file of the repository picks a toolchain, and they may download none.
  const offline = { ...env, GOTOOLCHAIN: "local", RUSTUP_AUTO_INSTALL: "0" };
  const signal = AbortSignal.timeout(ANSWER_TIMEOUT_MS);
  const ask = async (question: string[]) => {
    const answer = (await outputOf(question, offline, { signal })).trim();
    return isAbsolute(answer) ? [await Deno.realPath(answer)] : [];
  };
  const roots = (await Promise.all(QUESTIONS.map((question) => ask(question).catch(() => [])))).flat();
  // One that was unpacked straight into the home folder, or into ~/.local, has no folder of its own to lend.
  const personal = join(await Deno.realPath(homeOf(env)).catch(() => homeOf(env)), ".local");
  return [...new Set(roots)].filter((root) => !isWithin(personal, root));
}
