import { posix } from "node:path";
import { folderOf, isWithin } from "../repo/paths.ts";
import type { Repository } from "../repo/repository.ts";
import {
  hasAsideTitle,
  isAboutProject,
  isGuide,
  isMarkup,
  isOwnFolder,
  isReadme,
  isTranslation,
  whyNoPage,
} from "./conventions.ts";
import { navigationOf, textOf } from "./navigation.ts";

const DOCS_FOLDER = /^(?:docs?|documentation|guides?|tutorials?|manual)$/i;
/** A package in a language that has no manifest is known by where it lies. */
const WORKSPACE_MEMBER = /^(?:packages|apps|crates|cmd)\/[^/]+$/;
const SITE_FOLDERS = ["docs", "src/content/docs", "content/docs", "content/en/docs", "_docs"];
/** Where the pages lie when the site's generator is not one that kibble knows. */
const OTHER_SITE_FOLDERS = ["website/docs", "website/src", "site/docs"];

function join(folder: string, path: string): string {
  return posix.join("/", folder, path).replace(/^\/|\/$/g, "");
}

/** Finds a repository's documents by convention. */
export class Documentation {
  readonly #files: readonly string[];
  readonly #byFolder: ReadonlyMap<string, readonly string[]>;
  readonly #refused = new Map<string, string>();
  #navigated?: ReadonlySet<string>;

  constructor(private readonly repository: Repository) {
    this.#files = [...repository.files].filter((path) => isMarkup(path) || isReadme(path)).sort();
    this.#byFolder = Map.groupBy(this.#files, folderOf);
  }

  /** The README first. */
  all(): string[] {
    const readme = ["", ".github", "docs"].map((folder) => this.#readme(folder)).find((found) => found.length > 0) ??
      [];
    const members = [...this.#byFolder.keys()].filter((folder) => WORKSPACE_MEMBER.test(folder));
    const packages = [...new Set([...this.repository.manifests.map(({ folder }) => folder), ...members])].filter((
      folder,
    ) => folder !== "" && isOwnFolder(folder) && !/^(?:docs?|website|site|www)(?:\/|$)/i.test(folder));
    const sites = this.#siteFolders().flatMap((folder) => this.pages(folder));
    return [...readme, ...this.of(""), ...sites, ...packages.flatMap((folder) => this.#readme(folder))];
  }

  /** A folder's own README, guides and docs tree. */
  of(folder: string): string[] {
    const start = folder === "" ? 0 : folder.length + 1;
    const below = this.#files.filter((path) => isWithin(path, folder) && path.includes("/", start));
    const trees = new Set(below.map((path) => path.slice(start, path.indexOf("/", start))));
    return [
      ...this.#readme(folder),
      ...(this.#byFolder.get(folder) ?? []).filter((path) =>
        isGuide(path.slice(start)) && !isTranslation(path, this.repository.files)
      ),
      ...[...trees].filter((name) => DOCS_FOLDER.test(name)).flatMap((name) => this.pages(join(folder, name))),
    ];
  }

  /** Every page under a folder. Translations count only where there is nothing else. */
  pages(folder: string): string[] {
    const relative = (path: string): string => folder === "" ? path : path.slice(folder.length + 1);
    const below = this.#files.filter((path) => isWithin(path, folder) && isMarkup(path));
    const pages = below.filter((path) => this.#keeps(path, whyNoPage(relative(path))));
    const siblings = new Set(below.map(relative));
    const originals = pages.filter((path) =>
      this.#keeps(path, isTranslation(relative(path), siblings) ? "its name marks it as a translation" : undefined)
    );
    return originals.length > 0 ? originals : pages;
  }

  /** Why no convention chose this file. */
  whyLeftOut(path: string): string {
    return this.#refused.get(path) ??
      (isAboutProject(path)
        ? "its name says that it is about the project, not about using it"
        : "it is no README or guide, and lies outside the documentation's folders");
  }

  /** A name counts against a page only if the site's navigation does not list it. */
  #keeps(path: string, objection: string | undefined): boolean {
    if (objection === undefined) return true;
    this.#navigated ??= new Set(navigationOf(this.repository).flat());
    const isListed = this.#navigated.has(path);
    if (isListed && !hasAsideTitle(textOf(path, this.repository.read))) return true;
    this.#refused.set(path, isListed ? "its title says that it is a changelog, or for contributors" : objection);
    return false;
  }

  #readme(folder: string): string[] {
    const rank = (path: string): number => /\.md$/i.test(path) ? 0 : isMarkup(path) ? 1 : 2;
    return (this.#byFolder.get(folder) ?? []).filter(isReadme).sort((a, b) => rank(a) - rank(b)).slice(0, 1);
  }

  /** Where each site generator's settings say that its pages are. */
  #siteFolders(): string[] {
    const { files } = this.repository;
    const folders = [...files].sort().flatMap((path) => {
      const [folder, name] = [folderOf(path), posix.basename(path)];
      const setting = (pattern: RegExp, usual: string): string[] =>
        isOwnFolder(folder) ? [join(folder, pattern.exec(this.repository.read(path) ?? "")?.[1] ?? usual)] : [];
      if (/^mkdocs\.ya?ml$/.test(name)) return setting(/^docs_dir: *["']?([^\s"']+)/m, "docs");
      if (name === "book.toml") return setting(/^src *= *["']([^"'\n]+)/m, "src");
      if (name === "antora.yml") return [join(folder, "modules")];
      if (name === "conf.py") {
        return ["rst", "md"].some((end) => files.has(join(folder, `index.${end}`))) ? [folder] : [];
      }
      if (/(?:^|\/)\.v(?:ite|ue)press$/.test(folder)) return [folderOf(folder)];
      const isSite = /^(?:(?:docusaurus|astro)\.config\.\w+|hugo\.\w+|_config\.yml)$/.test(name);
      return isSite ? SITE_FOLDERS.map((pages) => join(folder, pages)) : [];
    });
    const hasDocsTree = this.#files.some((path) => DOCS_FOLDER.test(path.split("/")[0]));
    return folders.length > 0 || hasDocsTree ? [...new Set(folders)].filter(isOwnFolder) : OTHER_SITE_FOLDERS;
  }
}
