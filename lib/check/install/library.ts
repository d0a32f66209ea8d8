import { posix } from "node:path";
import { isTopLevelPage } from "../../docs/conventions.ts";
import { WARNING_MARK } from "../../ecosystems/driver.ts";
import type { Language } from "../../ecosystems/language.ts";
import { ecosystemOf, isImportable } from "../../ecosystems/mod.ts";
import { importsProject, languageNamed, LANGUAGES, ownModules } from "../../plan/languages/mod.ts";
import type { DocumentPlan, Install, RepositoryPlan } from "../../plan/plan.ts";
import type { Manifest, Toolchain } from "../../repo/repository.ts";
import type { Session } from "../../session/session.ts";
import { withSession } from "../../session/use.ts";
import { quote } from "../../shell/quote.ts";
import { bareBase, withSetup } from "./bare.ts";
import type { Base } from "../../machine/base.ts";
import type { RunContext } from "../../machine/context.ts";
import { arrange, failFastOffline, treeFolder } from "../../machine/provision.ts";
import { installersOf, provideInstallers } from "../../machine/installers.ts";
import type { Installs } from "./installs.ts";
import { redirectFor } from "./own_source.ts";
import { driverOf, toolkitOf } from "../../ecosystems/toolkits.ts";
import { libraryFolder, projectFolder } from "./readers_project.ts";
import { withEarlierPages } from "../../plan/chains.ts";

export interface LibraryBase extends Base {
  /** The toolchains whose package came from a documented install. */
  readonly libraries?: readonly Toolchain[];
}

interface Surroundings {
  readonly plan: RepositoryPlan;
  readonly document: DocumentPlan;
  readonly run: RunContext;
  readonly installs: Installs;
}

/** What a document needs of one toolchain. */
interface Need {
  readonly language: Language;
  readonly install?: Install;
  /** The folder of its package in the repository. */
  readonly folder: string;
  readonly name?: string;
  readonly hasSnippets: boolean;
  readonly languages: readonly string[];
}

const prepared = new WeakMap<Base, Map<string, Promise<LibraryBase>>>();

/** The base with the project's package within reach of the document's snippets. Documents that need the same share it. */
export function withLibraries(base: Base, around: Surroundings): Promise<LibraryBase> {
  const needs = needsOf(base, around);
  if (needs.length === 0 || !around.run.opened!.guarantees.installs) return Promise.resolve(base);
  const hasShell = linesToRun(around.document).some((line) => !line.language);
  // With no shell lines, or no install for them, nothing ties the document to the base's image.
  const isFree = !hasShell || base.state !== "passed" && base.toolchain === "base";
  const moves = isFree &&
    needs.every(({ language }) => language.toolchain !== base.toolchain && language.toolchain !== "base");
  const key = JSON.stringify([
    moves,
    needs.map((need) => [need.language.name, need.install?.cmd, need.folder, need.hasSnippets, need.languages]),
  ]);
  const known = prepared.get(base) ?? new Map<string, Promise<LibraryBase>>();
  prepared.set(base, known);
  if (!known.has(key)) known.set(key, prepare(base, moves, needs, around));
  return known.get(key)!;
}

function linesToRun(document: DocumentPlan) {
  return withEarlierPages(document).steps.flatMap((step) => step.lines).filter((line) => !line.skip);
}

function needsOf(base: Base, { plan, document }: Surroundings): Need[] {
  const { repository } = plan;
  const lines = linesToRun(document);
  const installs = [document, ...plan.documents].flatMap(({ installs }) => installs)
    .filter((install) => !install.skip && isImportable(install));
  const oneOfEach = new Map(LANGUAGES.toReversed().map((language) => [language.toolchain, language]));
  return [...oneOfEach.values()].flatMap((language) => {
    const { toolchain } = language;
    const snippets = lines.filter((line) => languageNamed(line.language)?.toolchain === toolchain);
    const install = installs.find((install) => install.toolchain === toolchain);
    const local = toolkitOf(toolchain).launcher && !base.programs.length ? plan.binaries : [];
    const isCalled = lines.some(({ command }) =>
      command.calls.some(({ program }) => driverOf(language).programs?.test(program) || local.includes(program))
    );
    const manifests = repository.manifests.filter((manifest) => manifest.toolchain === toolchain && manifest.name);
    const imported = snippets.flatMap((line) => language.imports(line.run));
    const manifest = manifests.find(({ name }) => imported.includes(name!)) ??
      ownerOf(document.document.path, manifests, install);
    // In a project of another language, a snippet is more likely a sample of its input.
    const isAboutProject = repository.manifests.length === 0 && toolchain !== "base" || manifests.some(({ folder }) =>
      folder === ""
    ) ||
      install !== undefined ||
      snippets.some((line) => importsProject(line.run, languageNamed(line.language)!, repository));
    const hasSnippets = snippets.length > 0 ||
      withEarlierPages(document).steps.some(({ files }) =>
        files.some(({ path, contents }) =>
          language.extension.test(path) && importsProject(contents, language, repository)
        )
      );
    const languages = [...new Set(snippets.map((line) => line.language!))].sort();
    const need = { language, install, folder: manifest?.folder ?? "", name: manifest?.name, hasSnippets, languages };
    return hasSnippets && isAboutProject || isCalled && install ? [need] : [];
  });
}

async function prepare(
  given: Base,
  moves: boolean,
  needs: readonly Need[],
  around: Surroundings,
): Promise<LibraryBase> {
  const { plan, run } = around;
  const state = given.state === "passed" ? "none" : given.state;
  const base = moves
    ? await withSetup(await bareBase(plan, needs[0].language.toolchain, state, run), plan, run)
    : given;
  const network = run.hasNetwork("install");
  return await run.schedule(
    `${plan.repository.name}: the library`,
    () =>
      withSession(base.open(network), async (session) => {
        const ended = (await session.ask("pwd")).stdout.trim();
        await arrange(session, failFastOffline(network));
        const libraries: Toolchain[] = [];
        for (const need of needs) {
          await arrange(session, `cd ${quote(ended)}`);
          if (await provide(session, base, need, around)) libraries.push(need.language.toolchain);
        }
        await arrange(session, `cd ${quote(ended)}`);
        return { ...base, libraries, open: run.openerOf(await session.snapshot()) };
      }),
  );
}

/** Says whether a documented install provided the package. */
async function provide(session: Session, base: Base, need: Need, around: Surroundings): Promise<boolean> {
  const { plan: { repository }, run } = around;
  const { language, install, folder, name, hasSnippets } = need;
  const tree = base.tree ?? treeFolder(session, repository);
  const built = base.install?.kind === "git-clone" || base.install?.kind === "checkout-build";
  const { importableKind } = ecosystemOf(language.toolchain);
  const isThere = base.install?.cmd === install?.cmd ||
    // Another such install of the project, or its clone, is importable already.
    importableKind !== undefined && base.toolchain === language.toolchain &&
      (built || base.install?.kind === importableKind);
  const installed = install !== undefined &&
    (isThere ||
      base.state !== "failed" && run.hasNetwork("install") && await installAgain(session, install, tree, around));
  // An install may make a project of its own, and ends there.
  const project = installed ? (await session.ask("pwd")).stdout.trim() : projectFolder(session);
  const script = driverOf(language).provide({
    repository,
    tree,
    checkout: posix.join(tree, folder),
    name,
    project,
    installed,
    modules: installed ? install.modules : [],
    scratch: session.folders.scratch,
    built,
    ownModules: ownModules(language, repository),
    blocks: [around.document, around.plan.documents[0]].flatMap(({ document }) => document.blocks).map(({ lines }) =>
      lines.join("\n")
    ),
    programs: base.programs,
    isPackaged: run.options.source === "checkout",
    wanted: hasSnippets,
    snippets: around.plan.documents.filter(({ selected }) => selected).flatMap(linesToRun)
      .filter((line) => languageNamed(line.language)?.toolchain === language.toolchain).map(({ run }) => run),
    languages: need.languages,
  });
  // What cannot be provided is found missing by the snippets, which then say so.
  await attempt(session, `mkdir -p ${quote(project)}\n${script}`, run);
  return installed;
}

/** Adds a library install to the base. Its own check, in a container of its own, reports on it. */
async function installAgain(session: Session, install: Install, tree: string, { plan, run }: Surroundings) {
  await provideInstallers(session, installersOf(install), tree, run);
  const { begin, end } = redirectFor(install, plan.repository, tree, run.options.source);
  const lines = install.lines.filter((line) => !line.skip).map((line) => line.run);
  for (const line of [begin, `cd ${quote(await libraryFolder(session, install))}`, ...lines, end]) {
    if (line && !await attempt(session, line, run)) return false;
  }
  return true;
}

async function attempt(session: Session, script: string, run: RunContext): Promise<boolean> {
  const timeoutSeconds = run.options.installTimeoutSeconds;
  const { code, end, stdout } = await session.run(script, { timeoutSeconds, background: "never" });
  for (const line of stdout.split("\n")) {
    if (line.startsWith(WARNING_MARK)) run.warnings.add(line.slice(WARNING_MARK.length));
  }
  return code === 0 && end === "exited";
}

/** The package that a page is about. A site's pages lie deep in a package of their own, which is not their subject. */
function ownerOf(path: string, manifests: readonly Manifest[], install?: Install): Manifest | undefined {
  const nearest = manifests.findLast(({ folder }) => path.startsWith(folder && `${folder}/`));
  const isBeside = nearest && isTopLevelPage(posix.relative(nearest.folder, path));
  const installed = manifests.find(({ name }) => install?.modules.includes(name!));
  return (isBeside ? nearest : installed ?? nearest) ?? manifests[0];
}
