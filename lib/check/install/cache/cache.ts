import type { Image, KeptSnapshot } from "../../../../runtimes/runtime.ts";
import { type Inventory, inventoryOf } from "../../../repo/archive/inventory.ts";
import { archiveFiles } from "../../../repo/archive/tar.ts";
import type { Session } from "../../../session/session.ts";
import { prepared, withSessionOnDemand } from "../../../session/use.ts";
import { quote } from "../../../shell/quote.ts";
import type { Base } from "../../../machine/base.ts";
import { ALWAYS_ASK, type Recall } from "../../../machine/cache/answers.ts";
import { answersKeyOf, digest, keyOf, missesDocument } from "./key.ts";
import { releaseQuery } from "./release.ts";
import { refreshTree } from "./tree.ts";
import type { RunContext } from "../../../machine/context.ts";
import { arrange, exports, treeFolder } from "../../../machine/provision.ts";
import type { InstallJob } from "../install_lines.ts";
import { sourceOf } from "../own_source.ts";
import type { Executables } from "../programs.ts";

const QUERY_SECONDS = 30;
const LABEL = "cache-label.json";

/** What an install left behind. */
export interface Made {
  readonly executables: Executables;
  /** The repository's root inside: its clone, or else the copy. */
  readonly tree: string;
}

/** Lies inside a kept snapshot. It holds no output of any line, which could hold a variable's value. */
interface Label extends Made {
  readonly release: string;
  readonly files: readonly (readonly [string, string])[];
}

/** A snapshot to start from. */
export type Frozen = Pick<Base, "open" | "recall">;

/** What a kept snapshot gives in place of an install. */
export interface Restored extends Frozen {
  readonly made: Made;
  /** Starts a session only when it is first called. */
  session(): Promise<Session>;
}

/**
 * One install's place in the cache. The working tree's part in it is in the key. A release is compared after the
 * restore instead, where it can be asked for without one more container.
 */
export class CacheEntry {
  /** The files that the install is given. A save during the run may have changed them since the look-up. */
  readonly sent = new Map<string, string>();

  private constructor(
    private readonly job: InstallJob,
    private readonly run: RunContext,
    private readonly image: Image,
    private readonly query: string | undefined,
    private readonly kept: KeptSnapshot | undefined,
  ) {}

  /** Undefined for an install of which nothing tells whether it would come out the same. */
  static async for(job: InstallJob, image: Image, run: RunContext): Promise<CacheEntry | undefined> {
    const { install, plan: { repository } } = job;
    const isPublished = install.kind === "script-install" ||
      sourceOf(install, repository, run.options.source) === "published";
    const query = isPublished ? releaseQuery(install, repository) : undefined;
    // A snapshot cannot do without its PATH, and must not hold a value from `--env`.
    if (isPublished && !query || "PATH" in run.options.env) return undefined;
    const key = keyOf(job, image, run.options, query ? undefined : inventoryOf(repository));
    return new CacheEntry(job, run, image, query, await run.engine.snapshotCache().find(key));
  }

  /** What the install would get just now, or undefined if the registry does not say. */
  async resolve(session: Session): Promise<string | undefined> {
    if (!this.query) return "the working tree";
    const { code, stdout } = await session.ask(this.query, QUERY_SECONDS);
    return code === 0 && stdout.trim() ? digest(stdout) : undefined;
  }

  /** Calls `use` with the kept snapshot, if there is one and it still stands for the install. */
  async restore<Result>(isWanted: boolean, use: (restored: Restored) => Promise<Result>): Promise<Result | undefined> {
    const { run, kept, query } = this;
    if (!kept) return undefined;
    const recall = this.#answersOf(kept.key);
    let known: Label | undefined;
    const labelIn = async (session: () => Promise<Session>) =>
      known ??= await recall("label", async () => {
        // A session reads the label as it starts.
        const started = await session();
        return known ?? readLabel(started);
      });
    const start = (network: boolean) =>
      prepared(run.engine.openSession(kept.image, network), async (session) => {
        const label = await labelIn(() => Promise.resolve(session));
        await this.#resumer(label, new Map(label.files))(session);
      });
    const sessions = run.sessionsFrom(start);
    const finished = Promise.withResolvers<void>();
    const startOwn = () => {
      if (isWanted) run.queue.ifIdle(() => sessions.startAhead(run.hasNetwork("example"), finished.promise));
      return start(query !== undefined);
    };
    return await withSessionOnDemand(startOwn, async (session) => {
      // Another run may have discarded it since it was listed, or its label may be too long to read.
      const label = await labelIn(session).catch(() => undefined);
      const release = query ? await session().then((own) => this.resolve(own), () => undefined) : label?.release;
      if (!label || label.release !== release) return undefined;
      if (!query && missesDocument(this.job.plan, new Map(label.files).keys())) return undefined;
      return await use({ made: label, open: sessions.open, recall, session });
    }).finally(finished.resolve);
  }

  /** Snapshots the session under the key. */
  async keep(session: Session, made: Made, release: string): Promise<Frozen> {
    const { run, sent: files } = this;
    const label: Label = { ...made, release, files: [...files] };
    await session.put(session.folders.scratch, archiveFiles([{ path: LABEL, contents: JSON.stringify(label) }]));
    const names = Object.keys(run.options.env);
    if (names.length > 0) await arrange(session, `unset ${names.join(" ")}`);
    const name = run.engine.snapshotCache().newName(
      keyOf(this.job, this.image, run.options, this.query ? undefined : files),
    );
    const image = await session.snapshot(name);
    const recall = this.#answersOf(name);
    await recall("label", () => Promise.resolve(label));
    const resume = this.#resumer(made, files);
    await resume(session);
    return {
      open: run.sessionsFrom((network) => prepared(run.engine.openSession(image, network), resume)).open,
      recall,
    };
  }

  #answersOf(snapshot: string): Recall {
    const { job, run: { options } } = this;
    // A help screen may show a variable's value.
    if (Object.keys({ ...options.env, ...options.secrets }).length > 0) return ALWAYS_ASK;
    return this.run.engine.snapshotCache().answersOf(snapshot, answersKeyOf(job, options));
  }

  #resumer({ tree }: Made, files: Inventory): (session: Session) => Promise<void> {
    const { repository } = this.job.plan;
    const variables = exports(this.run.options.env);
    return async (session) => {
      if (variables.length > 0) await arrange(session, variables.join("\n"));
      // A clone of the published repository is not the working tree.
      const copies = new Set([treeFolder(session, repository), ...this.query ? [] : [tree]]);
      await refreshTree(session, repository, [...copies], files);
    };
  }
}

async function readLabel(session: Session): Promise<Label> {
  return JSON.parse((await session.ask(`cat ${quote(`${session.folders.scratch}/${LABEL}`)}`)).stdout);
}
