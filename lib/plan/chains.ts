/** Pages that continue one another, and pages whose reader works in a project of their own. */
import { posix } from "node:path";
import { navigationOf } from "../docs/navigation.ts";
import type { Repository } from "../repo/repository.ts";
import { mentionedPaths, operands, tidyPath } from "../shell/operands.ts";
import { stepsOnRoute } from "./alternatives.ts";
import type { DocumentedInstall, DocumentPlan, Step } from "./plan.ts";
import { needsRepositorysDockerfile } from "./services.ts";

/** Each page replays those before it, so the cost grows with the square of this. */
const MOST_PAGES = 16;
const TUTORIAL = /(?:^|[/_-])(?:tutorial|walkthrough|lessons?|workshop)(?:[/_\d-])/i;
const CONTINUES =
  /\b(?:continu\w+|(?:previous|last|earlier) (?:page|part|section|chapter|step|lesson|tutorial)|part \d|left off|still in|so far|now that (?:you|we))\b/i;

export function withChains(documents: readonly DocumentPlan[], repository: Repository): DocumentPlan[] {
  const byPath = new Map(documents.map((page) => [page.document.path, page]));
  const chains = repository.config.examples.chains;
  const pagesOf = (paths: readonly string[]) => paths.flatMap((path) => byPath.get(path) ?? []);
  const earlier = new Map<DocumentPlan, DocumentPlan[]>();
  const join = (pages: readonly DocumentPlan[], continues: (page: DocumentPlan) => boolean) =>
    pages.forEach((page, index) => {
      const before = index > 0 ? [...earlier.get(pages[index - 1]) ?? [], pages[index - 1]] : [];
      if (before.length < MOST_PAGES && index > 0 && !earlier.has(page) && !before.includes(page) && continues(page)) {
        earlier.set(page, before);
      }
    });
  for (const chain of chains) join(pagesOf(chain), () => true);
  const candidates = documents.filter(({ document }) =>
    TUTORIAL.test(document.path) || /\d/.test(posix.basename(document.path))
  );
  const menus = candidates.length > 1 ? navigationOf(repository) : [];
  for (const [folder, pages] of Map.groupBy(candidates, ({ document }) => posix.dirname(document.path))) {
    const paths = pages.map(({ document }) => document.path);
    const menu = menus.map((menu) => menu.filter((path) => paths.includes(path))).find((listed) => listed.length > 1);
    const numbered = paths.filter((path) => /\d/.test(posix.basename(path))).sort(
      new Intl.Collator("en", { numeric: true }).compare,
    );
    const ordered = pagesOf(menu ?? numbered);
    // Order alone does not join reference pages.
    const growsOneProject = TUTORIAL.test(`${folder}/`) && sharesFiles(ordered);
    join(
      ordered,
      (page) => growsOneProject || page.document.passages.slice(0, 6).some(({ text }) => CONTINUES.test(text)),
    );
  }
  return documents.map((page) => {
    const before = earlier.get(page) ?? [];
    const pages = [...before, page];
    const continues = before.length === 0 ? undefined : {
      pages: before.map(({ document }) => document.path),
      steps: before.flatMap(({ steps }) => stepsOnRoute(steps, 0)),
    };
    const whole = [...documents.filter((other) => earlier.get(other)?.[0] === pages[0]), pages[0]];
    return {
      ...page,
      folder: pages[0].folder,
      continues,
      installs: writesOwnProject(before) ? page.installs.map(asReadersOwn) : page.installs,
      startsEmpty: whole.some((one) =>
            startsProject(one, repository)
          ) && whole.every((one) => leavesRepository(one, repository)) || undefined,
    };
  });
}

/** These pages had the reader write a project's files, and clone nothing. */
function writesOwnProject(pages: readonly DocumentPlan[]): boolean {
  return sharesFiles(pages) && pages.every(({ installs }) => installs.every(({ kind }) => kind !== "git-clone"));
}

function asReadersOwn(install: DocumentedInstall): DocumentedInstall {
  const skip = { reason: "reader-input", detail: "it builds the reader's own project, not the repository" } as const;
  return install.kind === "checkout-build" ? { ...install, skip: install.skip ?? skip } : install;
}

function sharesFiles(pages: readonly DocumentPlan[]): boolean {
  const shown = pages.flatMap(({ steps }) => [...new Set(steps.flatMap(({ files }) => files.map(({ path }) => path)))]);
  return shown.some((path, index) => path.includes("/") && shown.indexOf(path) < index);
}

/** The page has the reader write a file that the repository has too, or start a project where they stand. */
function startsProject({ steps, folder }: DocumentPlan, { files }: Repository): boolean {
  return steps.some((step) =>
    step.files.some(({ path, part }) => part === "whole" && files.has(posix.join(folder, path))) ||
    step.lines.some(({ command, skip }) =>
      !skip && command.calls.some((call) => /^(?:mod )?init\b/.test(operands(call).join(" ")))
    )
  );
}

/** None of its lines needs a clone, or a file of the repository that the page does not show. */
export function leavesRepository({ steps, installs, folder }: DocumentPlan, { files, folders }: Repository): boolean {
  const shown = new Set(steps.flatMap(({ files }) => files.map(({ path }) => tidyPath(path))));
  const isOurs = (path: string) =>
    !shown.has(path) &&
    (files.has(posix.join(folder, path)) || path.includes("/") && folders.has(posix.join(folder, path)));
  const usesOurs = ({ lines }: Step) =>
    lines.some(({ command, skip }) => !skip && mentionedPaths(command).some(isOurs));
  return !steps.some(usesOurs) && !needsRepositorysDockerfile(steps) &&
    !installs.some(({ kind, skip }) => !skip && (kind === "git-clone" || kind === "checkout-build"));
}

/** A page as one session follows it: after the pages that it continues. */
export function withEarlierPages(page: DocumentPlan): DocumentPlan {
  return page.continues ? { ...page, steps: [...page.continues.steps, ...page.steps] } : page;
}
