import { posix } from "node:path";
import { extensionOf, EXTENSIONS } from "./markup.ts";

/** Matches a name that holds one of the words, between dashes. */
function words(list: string): RegExp {
  return new RegExp(`(?:^|-)(?:${list.trim().split(/\s+/).join("|")})(?:-|$)`);
}

/** Matches a name that is one of the words. */
function names(list: string): RegExp {
  return new RegExp(`^(?:${list.trim().split(/\s+/).join("|")})$`);
}

const ABOUT_THE_PROJECT = [
  words(`contributing contribute contributions? contributors? changelogs? change-log release-notes? releasenotes
    release-(?:process|checklist|guide|history|procedure) releasing code-of-conduct maintainers? maintaining hacking
    governance roadmap security-policy whats-?new what-s-new adrs? decision-records? pull-request-template
    issue-template (?:development|developers?|dev)-(?:guide|setup|environment|notes|workflow|docs) local-development`),
  names(
    `changes history news releases? licen[cs]es?(?:-.*)? copying(?:-.*)? unlicense notices? copyright patents authors
    credits thanks acknowledge?ments security conduct develop development developing developers? dev devel devguide
    maintenance publishing sponsors decisions? rfcs? proposals? todo news-?fragments agents? claude gemini
    copilot-instructions skill llms(?:-full)?`,
  ),
];
/** As a folder's name these hold no manual, but a manual may well have such a page. */
const ASIDE_FOLDER = names("internals? blogs? posts");
const ASIDE_TITLE = names(`(?:.*-)?(?:change-?log|release-(?:notes|history)) changes history news releases what-s-new
  (?:how-to-)?contribut(?:e|ing|ors?)(?:-(?:guide.*|to-.*))? code-of-conduct licen[cs]e authors`);
const NOT_OURS = names(`tests? testing testdata test-.* .*-tests? e2e specs? fixtures?.* .*-fixtures? mocks? snapshots?
  vendor vendored third-?party 3rd-?party external extern deps node-modules site-packages bower-components templates?
  template-.* .*-templates? boilerplates? scaffolds? skeletons? starters? examples? example-.* .*-examples? samples?
  demos? playgrounds? sandbox bench benches benchmarks? fuzz.* scripts ci xtask dist build target`);
const NOT_CURRENT = names(
  `versioned-docs version-\\d.* v?\\d+(?:-(?:\\d+|x))+ archived? old legacy deprecated drafts? i18n
  locales? translations? node-modules vendor testdata fixtures? plans superpowers`,
);
const LANGUAGE = names(
  `(?:ar|bg|bn|cn|cs|da|de|el|es|fa|fi|fr|he|hi|hu|id|it|ja|jp|ko|kr|nl|no|pl|pt|ro|ru|sv|th|tr|tw|ua|uk|vi|zh)
  (?:de|es|fr|ja|ko|pt|ru|zh|it|tr|vi|id|pl|uk|fa|hi|nl)-(?:[a-z]{2}|hans|hant) chinese japanese korean spanish french german russian`,
);
const GUIDE = words(`install installation installing setup build building compiling getting-?started get-started
  quick-?start usage using guides? userguide tutorials? manual how-?to examples? cookbook recipes faq upgrade upgrading
  migration migrating configuration config troubleshooting cli commands reference api documentation docs tips advanced`);

/** In lower case, with dashes between its words and no leading number. */
function normal(name: string): string {
  return name.toLowerCase().replace(/[^a-z0-9]+/g, "-").replace(/^-?(?:\d+-(?=[a-z]))?|-$/g, "");
}

function stem(path: string): string {
  return normal(posix.basename(path, posix.extname(path)));
}

function foldersOf(path: string): string[] {
  return path.split("/").slice(0, -1);
}

export function isMarkup(path: string): boolean {
  return EXTENSIONS.includes(extensionOf(path));
}

/** Plain text is read only as a README, or when somebody names it. */
export function isReadable(path: string): boolean {
  return isMarkup(path) || extensionOf(path) === ".txt" || /^(?:[A-Z_-]+|[Rr]eadme)$/.test(posix.basename(path));
}

export function isReadme(path: string): boolean {
  return /^readme(?:\.\w+)?$/i.test(posix.basename(path)) && isReadable(path);
}

/** Whether a path describes the project, its history or how to work on it, rather than how to use it. */
export function isAboutProject(path: string): boolean {
  const folders = foldersOf(path).map(normal);
  // A tool may well have a command called `history` or `release`.
  const isReference = folders.some((name) =>
    /^(?:commands?|subcommands|cli|cmd|operators|api|rules|plugins)$/.test(name)
  );
  const parts = isReference ? folders : [...folders, stem(path)];
  return parts.some((name) => ABOUT_THE_PROJECT.some((pattern) => pattern.test(name)));
}

export function isGuide(path: string): boolean {
  return isMarkup(path) && GUIDE.test(stem(path)) && !isAboutProject(path);
}

/** Whether a package in this folder is one that the project offers its readers. */
export function isOwnFolder(folder: string): boolean {
  return folder.split("/").every((name) => !/^[._]|\{\{/.test(name) && !NOT_OURS.test(normal(name)));
}

/** Whether a page's own title says that it is a changelog or for contributors. */
export function hasAsideTitle(text: string): boolean {
  const title = /^(?:#+|=+) +(.+)|^(\w.*)\r?\n[=*#-]{3,}/m.exec(text.slice(0, 2000));
  return title !== null && ASIDE_TITLE.test(normal(title[1] ?? title[2]));
}

/** Why a path, relative to a documentation folder, is no page for today's reader. Undefined if it is one. */
export function whyNoPage(path: string): string | undefined {
  if (/(?:^|\/)(?:\.|_(?!index\.|docs\/))/.test(path)) {
    return "its name marks it as hidden, or as a part of other pages";
  }
  if (/^\d{4}-\d\d-\d\d/.test(posix.basename(path))) return "its name has a date, as a blog post's has";
  const aside = foldersOf(path).find((name) => NOT_CURRENT.test(normal(name)) || ASIDE_FOLDER.test(normal(name)));
  if (aside) return `a folder called ${aside} seldom holds today's manual`;
  if (isAboutProject(path)) return "its name says that it is about the project, not about using it";
}

/** `try_it.md` is Italian only where there is a `try.md` for it to translate. */
export function isTranslation(path: string, files: ReadonlySet<string>): boolean {
  const { dir, name, ext } = posix.parse(path);
  const [, original, suffix = ""] = /^(readme)[._-](.+)/i.exec(name) ??
    /^(.+?)[._]([a-z]{2}(?:[_-][a-z]{2,4})?)$/i.exec(name) ?? [];
  const hasOriginal = /^readme[._-]/i.test(name) ||
    ["", ".en", "_en"].some((mark) => files.has(posix.join(dir, `${original}${mark}${ext}`)));
  return [hasOriginal ? suffix : "", ...foldersOf(path)].some((part) => LANGUAGE.test(normal(part)));
}

/** Whether a page, by its path from a package's folder, is that package's own and not one of a package inside it. */
export function isTopLevelPage(path: string): boolean {
  return /^(?:docs?\/.*|[^/]*)$/.test(path);
}
