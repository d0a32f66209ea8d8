import { type Case, type Diagnosis, type Refused, skipped, suspected, type Verdict } from "../case.ts";
import { because } from "../ledger.ts";
import { missingLines } from "../output/match.ts";

const LOCAL = /(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1?\]|(?<=\s)(?=:))(?::| port )(\d{2,5})\b/;
const REFUSED =
  /Connection refused|ECONNREFUSED|Failed to connect to|Couldn't connect to server|Empty reply from server/i;
const CURL_CANNOT_CONNECT = 7;

/** curl exits 0 whatever the server answers. */
export function judgeAnswer({ line, httpStatus: status, jobs, ledger, evidence }: Case): Verdict | undefined {
  const port = Number(line.command.text.match(LOCAL)?.[1]);
  const listening = jobs.filter((job) => job.running && job.ports.length > 0);
  const server = listening.findLast((job) => job.ports.includes(port)) ?? listening.at(-1);
  if (!status || !server) return undefined;
  const missed = ledger.missedServer;
  const unstarted = missed && missed.line > server.line ? because(missed, "it needs the server of") : undefined;
  // An earlier server's answer says nothing about the one that the page means.
  if (line.visits && unstarted) return unstarted;
  if (status === line.httpStatus) return undefined;
  const isWrong = line.httpStatus !== undefined || status >= 500 || line.visits === "told" && status === 404;
  const shown = line.command.shown ?? line.outputBlock;
  if (!isWrong || shown && evidence.output.trim() !== "" && missingLines(shown.lines, evidence.output).length === 0) {
    return undefined;
  }
  if (unstarted) return unstarted;
  const wanted = line.httpStatus ? `, not ${line.httpStatus}` : "";
  const log = server.log.trimEnd().split("\n").slice(-15).join("\n");
  const mayBeApi = status === 404 && line.visits && new URL(line.command.text).pathname === "/";
  return suspected("http-status", `the server of line ${server.line} answers ${status}${wanted}`, {
    output: log,
    ...mayBeApi && { assumptions: ["the address is a page, and not only where an API's addresses start"] },
  });
}

/** A page often starts the app by hand and then in a container, and the reader stops the first in between. */
export function judgeRefusal({ reason, detail, heldPort }: Refused, { jobs, line }: Case): Verdict {
  const holder = jobs.find((job) => job.running && job.line < line.command.line && job.ports.includes(heldPort ?? NaN));
  return { ...skipped(reason, detail), ...holder && { wants: { kind: "stop", job: holder.id } } };
}

/** A line that knocks on a port of the sandbox itself. */
export const server: Diagnosis = ({ line: { command, visits }, complaint, breakage, jobs, ledger }) => {
  if (/address already in use|EADDRINUSE/i.test(complaint)) {
    const holder = jobs.findLast((job) => job.running && job.ports.length > 0);
    return holder && afterStopping(holder);
  }
  const port = command.text.match(LOCAL)?.[1] ?? complaint.match(LOCAL)?.[1] ??
    (/\/\/localhost\b/.test(command.text) ? "80" : undefined);
  const refused = REFUSED.test(complaint) ||
    breakage.code === CURL_CANNOT_CONNECT && command.calls.some((call) => call.program === "curl");
  if (!port || !refused) return undefined;
  const last = jobs.at(-1);
  if (ledger.missedServer && ledger.missedServer.line > (last?.line ?? 0)) {
    return because(ledger.missedServer, "it needs the server of");
  }
  if (!last) return skipped("missing-tool", `it needs a service on port ${port}, and no documented line starts one`);
  if (!last.running) {
    const how = last.code === undefined ? "" : ` with exit code ${last.code}`;
    return suspected("server-died", `the server of line ${last.line} stopped${how}`, { output: last.log });
  }
  const ports = jobs.flatMap((job) => job.ports);
  if (ports.length === 0) {
    return { ...skipped("unverified", `the job of line ${last.line} does not listen yet`), wants: { kind: "server" } };
  }
  if (ports.includes(Number(port))) return undefined;
  if (visits === "mentioned") return skipped("unverified", `no server of the page listens on port ${port}`);
  const fix = { find: `:${port}`, replace: `:${ports.at(-1)}`, ...(ports.length > 1 && { guess: true }) };
  return suspected(
    "wrong-port",
    `nothing listens on port ${port}; the server of line ${last.line} listens on ${last.ports.join(", ")}`,
    {
      output: `${complaint.trim()}\n${last.log}`,
      ...(command.text.includes(fix.find) && { fix }),
    },
  );
};

/** A second server on a port takes the place of the first, as after the reader's Ctrl-C. */
export function afterStopping({ id, line }: Case["jobs"][number]): Verdict {
  return {
    ...skipped("alternative", `the server of line ${line} still holds the port`),
    wants: { kind: "stop", job: id },
  };
}
