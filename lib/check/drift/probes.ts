import { stripVTControlCharacters } from "node:util";
import { FILLER, type Probe, type Reply } from "../../drift/probe.ts";
import type { Session } from "../../session/session.ts";
import { quote } from "../../shell/quote.ts";
import { ALWAYS_ASK, type Recall } from "../../machine/cache/answers.ts";

const LANES = 4;
/** A batch's replies must fit in the 8 MiB that a session's answer holds. */
const BATCH = 48;
const REPLY_BYTES = 160 * 1024;
const MOST_PROBES = 1000;
const BUDGET_SECONDS = 120;
const SHORTEST_TIMEOUT = 2;
const LONGEST_TIMEOUT = 15;

interface Request {
  readonly argv: readonly string[];
  readonly result: PromiseWithResolvers<Reply | undefined>;
}

/** Runs each distinct probe once, and all that are asked for at the same time in one round trip. */
export function probeIn(opened: () => Promise<Session>, recall: Recall = ALWAYS_ASK): Probe {
  const known = new Map<string, Promise<Reply | undefined>>();
  const waiting: Request[] = [];
  const deadline = performance.now() + BUDGET_SECONDS * 1000;
  let slowest: number | undefined;
  let draining = false;

  async function send(batch: readonly Request[]): Promise<(Reply | undefined)[]> {
    if (performance.now() > deadline) return [];
    // A probe that takes several times as long as any that finished has started to serve, or to wait.
    const timeout = Math.min(LONGEST_TIMEOUT, Math.ceil(SHORTEST_TIMEOUT + 4 * (slowest ?? Infinity)));
    const session = await opened();
    const mark = crypto.randomUUID();
    const script = batchScript(batch.map(({ argv }) => argv), session.folders.scratch, timeout, mark);
    const { stdout } = await session.ask(script, Math.ceil(batch.length / LANES) * timeout + 10);
    const replies: Reply[] = [];
    for (const part of stdout.split(`\n${mark} `).slice(1)) {
      const end = part.indexOf("\n");
      const [index, code, microseconds] = part.slice(0, end).split(" ").map(Number);
      // From 124 up, it was stopped, could not start or died of a signal; 255 and its neighbours are `exit(-1)`.
      if (code >= 124 && code < 160 && code !== 128 && code !== 129) continue;
      slowest = Math.max(slowest ?? 0, microseconds / 1e6);
      replies[index] = { code, output: plain(part.slice(end + 1)) };
    }
    return replies;
  }

  async function drain(): Promise<void> {
    const batch = waiting.splice(0, BATCH);
    try {
      const replies = await send(batch);
      batch.forEach(({ result }, index) => result.resolve(replies[index]));
    } catch (error) {
      for (const { result } of batch) result.reject(error);
    }
    draining = false;
    schedule();
  }

  function schedule(): void {
    if (draining || waiting.length === 0) return;
    draining = true;
    setTimeout(drain, 0);
  }

  function enqueue(argv: readonly string[]): Promise<Reply | undefined> {
    const result = Promise.withResolvers<Reply | undefined>();
    waiting.push({ argv, result });
    schedule();
    return result.promise;
  }

  return (argv) => {
    const key = JSON.stringify(argv);
    if (!known.has(key) && known.size < MOST_PROBES) known.set(key, recall(key, () => enqueue(argv)));
    return known.get(key) ?? Promise.resolve(undefined);
  };
}

function batchScript(probes: readonly (readonly string[])[], scratch: string, timeout: number, mark: string): string {
  const calls = probes.map((argv, index) => `probe ${index} ${argv.map(quote).join(" ")}`);
  const lanes = [...Map.groupBy(calls, (_, index) => index % LANES).values()];
  return `
set +e +u +f +C
export NO_COLOR=1 TERM=dumb COLUMNS=200 PAGER=cat MANPAGER=cat EDITOR=true VISUAL=true BROWSER=true LANGUAGE=en
probes=$(mktemp -d ${quote(scratch)}/probes.XXXXXX) && cd "$probes" && mkdir ${[...probes.keys()].join(" ")} || exit
probe() {
  local n=$1 start=\${EPOCHREALTIME//[.,]/} code end
  shift
  # Output goes to a file of bounded size: a pipe would stay open as long as any daemon that the program starts.
  (cd "$n" && : >${FILLER} && ulimit -f 32768 && exec timeout -s KILL ${timeout} "$@") </dev/null >"$n.out" 2>&1
  code=$? end=\${EPOCHREALTIME//[.,]/}
  { printf '\\n${mark} %s %s %s\\n' "$n" "$code" "$((end - start))"; head -c ${REPLY_BYTES} "$n.out"; } >"$n.reply"
  : >"$n.out"
}
${lanes.map((lane) => `{ ${lane.join("; ")}; } 2>/dev/null &`).join("\n")}
wait
cat ./*.reply
cd / && rm -rf "$probes"
`;
}

/** Without colours, and without the overstriking of manual pages. */
function plain(output: string): string {
  return stripVTControlCharacters(output).replace(/.[\b]|\r/g, "");
}
