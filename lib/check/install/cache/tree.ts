import { posix } from "node:path";
import { type Inventory, inventoryOf } from "../../../repo/archive/inventory.ts";
import type { Repository } from "../../../repo/repository.ts";
import type { Session } from "../../../session/session.ts";
import { quote } from "../../../shell/quote.ts";
import { sendTree, treeFolder } from "../../../machine/provision.ts";

/** Brings the copies of the repository in `folders` from an earlier inventory to today's. What was built there stays. */
export async function refreshTree(
  session: Session,
  repository: Repository,
  folders: readonly string[],
  before: Inventory,
): Promise<void> {
  const now = inventoryOf(repository);
  const gone = [...before.keys()].filter((path) => !now.has(path));
  const fresh = new Set([...now.keys()].filter((path) => before.get(path) !== now.get(path)));
  if (gone.length + fresh.size === 0) return;
  const list = (paths: Iterable<string>) => `printf '%s\\0' ${[...paths].map(quote).join(" ")}`;
  const emptied = new Set(gone.map(posix.dirname).filter((path) => path !== "." && !repository.folders.has(path)));
  const { tag } = repository.identity;
  const copy = treeFolder(session, repository);
  const inEach = (...lines: string[]) =>
    session.ask(
      `for tree in ${folders.map(quote).join(" ")}; do cd "$tree" || continue\n${lines.join("\n")}\ndone`,
      600,
    );
  if (gone.length > 0) await inEach(`${list(gone)} | xargs -0 rm -f --`, `${list(emptied)} | xargs -0 rmdir -p --`);
  if (fresh.size > 0) await sendTree(session, repository, { only: (path) => fresh.has(path) });
  await inEach(
    `[ "$tree" = ${quote(copy)} ] || (cd ${quote(copy)} && ${
      list(fresh)
    } | xargs -0 cp -a --remove-destination --parents -t "$tree" --)`,
    `[ -d .git ] || continue`,
    `${list(new Set([...gone, ...fresh]))} | git update-index --add --remove --replace -z --stdin`,
    `git -c gc.auto=0 commit -q --amend --allow-empty --no-edit`,
    tag ? `git update-ref ${quote(`refs/tags/${tag}`)} HEAD` : "",
  );
}
