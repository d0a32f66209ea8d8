import { isTopLevelPage } from "../docs/conventions.ts";
import { isAboutAnotherTime } from "../drift/context.ts";
import { ecosystemOf } from "../ecosystems/mod.ts";
import type { Finding } from "../judge/result.ts";
import { escapeRegExp } from "../shell/flag_words.ts";
import type { ReferenceCheck } from "./reference.ts";

const OR_LATER = String
  .raw`\W{0,3}(?:version |v|>= ?)?(\d+(?:\.\d+)?)[.\dx]*(?:\+| (?:or|and) (?:later|newer|higher|above|greater|up))`;
const ABOUT_REQUIREMENTS = /\b(?:install\w*|requirements|prerequisites)\b/i;

/** A page says that an older toolchain will do than the manifest allows. */
export const prerequisiteReferences: ReferenceCheck = ({ document }, { repository }) =>
  repository.manifests.filter(({ folder }) => folder === "").flatMap(
    ({ toolchain, requires = "", path, name = "" }) => {
      const { title } = ecosystemOf(toolchain);
      const least = requires.match(/^(?:>=|\^|~=)? ?(\d+(?:\.\d+)?)[^|]*$/)?.[1];
      // At the root of several packages, a manifest speaks for the contributors' tools.
      if (
        repository.manifests.some((other) =>
          other.toolchain === toolchain && other.requires && other.requires !== requires
        )
      ) return [];
      // A page in a package's own folder speaks of that package.
      if (!title || !least || !isTopLevelPage(document.path)) return [];
      const subjects = ["it", "you(?: will)?", escapeRegExp(repository.name), escapeRegExp(name)];
      // With any other subject, the sentence is about one feature or one old release.
      const claim = new RegExp(
        String.raw`(?:^|\. )\W*(?:(?:(?:${
          subjects.join("|")
        })\W* )?(?:requires?|needs?) )?\W?${title.source}${OR_LATER}\W{0,3}(?:\.|$)`,
        "i",
      );
      return document.passages.flatMap((passage): Finding[] => {
        const match = !passage.skipped && ABOUT_REQUIREMENTS.test(passage.headings.at(-1) ?? "") &&
          passage.text.slice(0, 2000).match(claim);
        if (!match || isAboutAnotherTime(passage.doc, passage.headings)) return [];
        if (match[1].localeCompare(least, "en", { numeric: true }) >= 0 || least.startsWith(`${match[1]}.`)) return [];
        const before = passage.text.slice(0, match.index! + match[0].length).split("\n");
        return [{
          status: "DRIFT",
          doc: passage.doc,
          line: passage.line + before.length - 1,
          reason: "unknown-reference",
          detail: `it says that version ${match[1]} will do, but ${path} asks for ${requires}`,
          fix: { find: match[1], replace: least, guess: true },
        }];
      });
    },
  );
