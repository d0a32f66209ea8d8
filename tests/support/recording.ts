// What real sessions answered, kept so that a whole run can be replayed with no engine.
// An answer is filed under the call and the documented lines that its session, and those it was snapshotted from, had run.
import { createHash } from "node:crypto";
import { FOLDERS } from "../../runtimes/container.ts";
import { REAL_BACKEND } from "../../lib/machine/engine.ts";

/** Left out of a recording. Most of kibble's own scripts give these, and so can change without a new one. */
const USUAL = {
  ask: { code: 0, stdout: "", stderr: "" },
  jobs: [],
  run: {
    end: "exited",
    code: 0,
    stdout: "",
    stderr: "",
    output: "",
    truncated: false,
    seconds: 0,
    failures: [],
    statuses: [],
    pipelines: [],
    notFound: [],
    ports: [],
    outOfMemory: false,
    cwd: "/work",
  },
};

function digest(...parts) {
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 8);
}

/** Passes a session's calls to `answer`, with the key of each. `histories` has what each snapshot had run. */
function keyed(session, from, histories, answer) {
  let history = histories.get(from.id) ?? "";
  let marked;
  const call = (method, text, real, isDocumented = false) =>
    answer(`${digest(history, text)} ${method} ${text.slice(0, 60)}`, method, real, isDocumented);
  return {
    ...session,
    run(line, options) {
      const isDocumented = "stdin" in options;
      if (isDocumented) history = digest(history, line, options.terminal, options.under);
      return call("run", line, () => session.run(line, options), isDocumented);
    },
    async ask(script, seconds) {
      // A batch of help probes marks its replies with a random id.
      const [id = "<id>"] = script.match(/[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/) ?? [];
      const swap = (answer, from, to) => ({ ...answer, stdout: answer.stdout.replaceAll(from, to) });
      const real = async () => swap(await session.ask(script, seconds), id, "<id>");
      return swap(await call("ask", script.replaceAll(id, "<id>"), real), "<id>", id);
    },
    jobs: () => call("jobs", "", () => session.jobs()),
    async snapshot(keepAs) {
      const image = await session.snapshot(keepAs);
      histories.set(image.id, history);
      return image;
    },
    mark: () => (marked = history, session.mark()),
    rewind: () => (history = marked, session.rewind()),
  };
}

/** A backend that uses the real engine, and a function that then gives the recording. */
export function recorder() {
  const histories = new Map();
  const answers = new Map();
  const note = async (key, method, real, isDocumented) => {
    const answer = await real();
    const unusual = method === "jobs" ? answer : Object.fromEntries(
      Object.entries(method === "run" && !isDocumented && answer.code === 0 ? {} : answer)
        .filter(([name, value]) => name !== "seconds" && JSON.stringify(value) !== JSON.stringify(USUAL[method][name])),
    );
    const { list = [], isWanted } = answers.get(key) ?? {};
    answers.set(key, {
      list: [...list, unusual],
      isWanted: isWanted || isDocumented || Object.keys(unusual).length > 0,
    });
    return answer;
  };
  const openSession = async (runtime, options) =>
    keyed(await REAL_BACKEND.openSession(runtime, options), options.from, histories, note);
  const withoutRepeatedEnd = (list) =>
    list.slice(0, list.findLastIndex((one) => JSON.stringify(one) !== JSON.stringify(list.at(-1))) + 2);
  return {
    backend: { ...REAL_BACKEND, openSession },
    recording: () =>
      Object.fromEntries(
        [...answers].filter(([, { isWanted }]) => isWanted).map(([key, { list }]) => [key, withoutRepeatedEnd(list)]),
      ),
  };
}

/** A backend that answers from a recording. A documented line that it does not hold is an error. */
export function player(recording) {
  const histories = new Map();
  const left = structuredClone(recording);
  const answer = (key, method, _real, isDocumented) => {
    if (isDocumented && !left[key]) throw new Error(`Not recorded: ${key}`);
    const found = left[key]?.length > 1 ? left[key].shift() : left[key]?.[0];
    return Promise.resolve(method === "jobs" ? found ?? [] : { ...USUAL[method], ...found });
  };
  const nothing = () => Promise.resolve();
  const session = {
    folders: { ...FOLDERS, home: "/root" },
    put: (_folder, tar) => tar.cancel(),
    snapshot: () => Promise.resolve({ id: crypto.randomUUID(), name: "recorded" }),
    canRewind: () => false,
    stopJob: nothing,
    mark: nothing,
    close: nothing,
  };
  const runtime = {
    name: "docker",
    guarantees: { clean: true, network: "either", installs: true, unenforced: [] },
    ensureImage: () => Promise.resolve({ id: "recorded", name: "recorded" }),
    close: nothing,
  };
  return {
    openRuntime: () => Promise.resolve(runtime),
    openSession: (_runtime, { from }) => Promise.resolve(keyed(session, from, histories, answer)),
  };
}
