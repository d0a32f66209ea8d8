import { causeOf } from "../judge/line.ts";
import type { Install } from "../plan/plan.ts";
import { type Session, TIMED_OUT } from "../session/session.ts";
import { quote } from "../shell/quote.ts";
import type { RunContext } from "./context.ts";

const ATTEMPTS = 3;
/** By default npm waits five minutes on a silent connection. */
const NPM_INSTALL = "npm install -g --fetch-timeout 30000";

const fromNpm = (name: string, spec = name) => (scratch: string) =>
  `${NPM_INSTALL} --prefix ${quote(`${scratch}/${name}`)} ${spec} && ln -s ${quote(`${scratch}/${name}/bin/${name}`)} ${
    quote(`${scratch}/bin/`)
  }`;
const fromPip = (name: string, spec = name) => (scratch: string) => {
  const bin = `${scratch}/${name}/bin`;
  return `python3 -m venv ${quote(`${scratch}/${name}`)} && ${quote(`${bin}/pip`)} install -q ${quote(spec)} && ` +
    `ln -s ${quote(bin)}/${name}* ${quote(`${scratch}/bin/`)}`;
};

/** Installers that the docs take for granted and the official images lack. They go where no install will find them as new. */
const INSTALLERS = new Map([
  ["yarn", fromNpm("yarn", "yarn@1")],
  ["pnpm", fromNpm("pnpm")],
  ["pipx", fromPip("pipx")],
  ["uv", fromPip("uv")],
  ["poetry", fromPip("poetry")],
  // With the dependencies that it was released with: their newest releases can break it.
  ["pdm", fromPip("pdm", "pdm[locked]")],
  ["hatch", fromPip("hatch")],
]);

/** Provides the installers that an install calls. Where that fails, its line finds none and is skipped for it. */
export async function provideInstallers(session: Session, install: Install, run: RunContext): Promise<void> {
  const programs = new Set(install.lines.flatMap(({ command }) => command.calls.map((call) => call.program)));
  // Python has not come with setuptools since 3.12, but a reader's pip from Debian does.
  if (install.lines.some(({ command }) => /\bsetup\.py\b/.test(command.text))) {
    await session.ask("python3 -c 'import setuptools' || python3 -m pip install -q setuptools", 120);
  }
  for (const [name, script] of INSTALLERS) {
    if (!programs.has(name)) continue;
    const provide = `command -v ${name} || { ${script(session.folders.scratch)}; } 2>&1`;
    const ask = () => session.ask(provide, Math.ceil(run.options.installTimeoutSeconds / ATTEMPTS));
    let answer = await ask();
    // A download that has stalled or broken does better to start again than to use up the time.
    for (let attempt = 1; answer.code !== 0 && attempt < ATTEMPTS; attempt++) answer = await ask();
    if (answer.code === 0) continue;
    const why = causeOf(answer.stdout, answer.code, answer.code === TIMED_OUT);
    run.warnings.add(`${name}, which the image lacks, could not be installed: ${why}`);
  }
}
