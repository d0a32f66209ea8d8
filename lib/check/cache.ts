import { createHash } from "node:crypto";
import { join } from "node:path";
import type { Image, KeptSnapshot } from "../../runtimes/runtime.ts";
import { CONFIG_FILES } from "../repo/config.ts";
import { digestTree } from "../repo/digest.ts";
import { archiveFiles } from "../repo/tar.ts";
import type { Session } from "../session/session.ts";
import { prepared, withSession } from "../session/use.ts";
import { quote } from "../shell/quote.ts";
import { VERSION } from "../version.ts";
import type { Base } from "./base.ts";
import { releaseQuery } from "./cache_release.ts";
import { type Inventory, inventoryOf, refreshTree } from "./cache_tree.ts";
import type { RunContext } from "./context.ts";
import { arrange, exports, treeFolder } from "./furnish.ts";
import { type InstallJob, needsGit } from "./install_lines.ts";
import { sourceOf } from "./own_source.ts";
import { Sessions } from "./reuse.ts";

/** The age also bounds how old an install's own dependencies can be, which no key covers. */
const MOST_DAYS = 7;
const MOST_BYTES = 5 * 1024 ** 3;
const QUERY_SECONDS = 30;
const KEY_LENGTH = 40;
const LABEL = "cache-label.json";

/** What an install left behind. */
export interface Made {
  readonly programs: readonly string[];
  /** The repository's root inside: its clone, or else the copy. */
  readonly tree: string;
}

/** Lies inside a kept snapshot. It holds no output of any line, which could hold a variable's value. */
interface Label extends Made {
  readonly release: string;
  readonly files: readonly (readonly [string, string])[];
}

const listings = new WeakMap<RunContext, Promise<KeptSnapshot[]>>();

/**
 * One install's place in the cache. The working tree's part in it is in the key. A release is compared after the
 * restore instead, where it can be asked for without one more container.
 */
export class CacheEntry {
  private constructor(
    private readonly job: InstallJob,
    private readonly run: RunContext,
    private readonly key: string,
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
    if (!listings.has(run)) listings.set(run, run.opened!.keptSnapshots());
    const key = await keyOf(job, image, run, isPublished);
    const kept = current(await listings.get(run)!).find((snapshot) => snapshot.key.startsWith(key));
    return new CacheEntry(job, run, key, query, kept);
  }

  /** What the install would get just now, or undefined if the registry does not say. */
  async resolve(session: Session): Promise<string | undefined> {
    if (!this.query) return "the working tree";
    const { code, stdout } = await session.ask(this.query, QUERY_SECONDS);
    return code === 0 && stdout.trim() ? digest(stdout) : undefined;
  }

  /** Calls `use` in a session on the kept snapshot, if there is one and it still stands for the install. */
  async restore<Result>(
    isWanted: boolean,
    use: (session: Session, made: Made, open: Base["open"]) => Promise<Result>,
  ): Promise<Result | undefined> {
    if (!this.kept) return undefined;
    const { run, kept: { image } } = this;
    let label: Label | undefined;
    const sessions = new Sessions((network) =>
      prepared(run.openSession(image, network), async (session) => {
        label ??= await readLabel(session);
        await this.#resumer(label, new Map(label.files))(session);
      })
    );
    const isOnline = this.query !== undefined;
    // Another run may have discarded it since it was listed, or its label may be too long to read.
    const restoring = sessions.open(isOnline).catch(() => undefined).then((session) =>
      session && withSession(
        Promise.resolve(session),
        async () => await this.resolve(session) === label!.release ? use(session, label!, sessions.open) : undefined,
      )
    );
    // Help probes have no network. Where documents have one, this session can go on to serve only one of the two.
    if (isWanted && (isOnline || run.hasNetwork("example"))) {
      run.useIdleWorker(() => sessions.startAhead(!isOnline, restoring));
    }
    return await restoring;
  }

  /** Snapshots the session under the key, and gives the way to start from it. */
  async keep(session: Session, made: Made, release: string): Promise<Base["open"]> {
    const { run } = this;
    const files = inventoryOf(this.job.plan.repository);
    const label: Label = { ...made, release, files: [...files] };
    await session.put(session.folders.scratch, archiveFiles([{ path: LABEL, contents: JSON.stringify(label) }]));
    const names = Object.keys(run.options.env);
    if (names.length > 0) await arrange(session, `unset ${names.join(" ")}`);
    // The snapshot that this one supersedes may be in use, and would be lost track of if it lost its name.
    const image = await session.snapshot(this.key + Date.now().toString(16));
    run.keptSomething = true;
    const resume = this.#resumer(made, files);
    await resume(session);
    return new Sessions((network) => prepared(run.openSession(image, network), resume)).open;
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

async function keyOf(
  { install, plan, document }: InstallJob,
  image: Image,
  run: RunContext,
  isPublished: boolean,
): Promise<string> {
  const { repository } = plan;
  const { caCertificates, env, secrets, outputs = [] } = run.options;
  const docs = new Set([...plan.documents.map(({ document }) => document.path), ...CONFIG_FILES]);
  const isSource = (path: string) => !docs.has(path) && !outputs.includes(join(repository.root, path));
  return digest(JSON.stringify([
    [VERSION, image.id, repository.name, run.options.network, caCertificates, env, Object.keys(secrets)],
    [install.kind, install.kind === "checkout-build" && document.folder],
    install.lines.map(({ run, skip, stdin }) => [run, !skip, stdin]),
    [install.packages, repository.config.examples.packages],
    needsGit(plan, install) && [repository.identity.branch, repository.identity.tag],
    !isPublished && [repository.identity.tag, await digestTree(repository, isSource)],
  ]));
}

function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, KEY_LENGTH);
}

/** The newest snapshot for each key, as far as the cache's age and size allow. */
export function current(kept: readonly KeptSnapshot[]): KeptSnapshot[] {
  const newestFirst = kept.toSorted((one, other) =>
    other.created.getTime() - one.created.getTime() || other.key.localeCompare(one.key)
  );
  const oldest = Date.now() - MOST_DAYS * 24 * 3600 * 1000;
  let bytes = 0;
  return [...Map.groupBy(newestFirst, ({ key }) => key.slice(0, KEY_LENGTH)).values()].map(([newest]) => newest)
    .filter((snapshot) => (bytes += snapshot.bytes) <= MOST_BYTES && snapshot.created.getTime() >= oldest);
}

/** Call it when the run's sandboxes have ended. A snapshot that will not go is tried again by the next run. */
export async function trimCache(run: RunContext): Promise<void> {
  const { opened, keptSomething } = run;
  const kept = await (keptSomething ? opened!.keptSnapshots() : listings.get(run))?.catch(() => []) ?? [];
  await Promise.allSettled([...new Set(kept).difference(new Set(current(kept)))].map((old) => opened!.discard(old)));
}
