import { posix } from "node:path";
import { isStandIn, SAMPLE_FOLDER } from "../../plan/placeholders.ts";
import { looksLikeFile, mentionedPaths, tidyPath, writtenPaths } from "../../shell/operands.ts";
import { type BrokenCase, type Diagnosis, lineMatching, skipped, suspected, type Verdict } from "../case.ts";
import { isMentioned } from "../mentions.ts";
import { authorsClaim } from "../whose_file.ts";

const NOT_THERE =
  /No such file|\bENOENT\b|not (?:be )?found|does(?: not|n't) exist|(?:can(?:not|'t)|could(?: not|n't)|unable to|failed to) (?:open|read|find|stat|access|load|create)|not a (?:valid )?(?:file|directory|path)|no (?:such|input|matching) (?:\w+ )?(?:files?|director|path)|no files? (?:found|match)|is missing|Directory nonexistent/i;
const ABOUT_NAMES = /\b(?:key|field|setting|option|module|property|attribute|column|rule|unit|format|command|value)\b/i;
const NO_FILES = /\bno (?:\w+ )?files? (?:\w+ )?(?:found|searched|match)/i;
const ABOUT_FILES = /\b(?:files?|director(?:y|ies)|folders?|paths?|ENOENT)\b/i;
const PATH_IN_ERROR =
  /(?:open|stat|directory:?|file|found:?|read) ['"`]?([\w~./-]+\.\w+|[\w~.-]*\/[\w./-]+)|([\w~./-]+)['"`]?(?:: No such file| not found| does not exist)/i;

/** In `install: cannot stat 'a'`, the first word is who speaks, not what is missing. */
const SPEAKER = /^[\w-]+: (?=.*['"‘])/;

export const missingFile: Diagnosis = (broken) => {
  const { line: { command }, complaint, evidence, setting } = broken;
  const modules = setting.document.installs.flatMap((install) => install.modules);
  // A package's path looks like a file too, and so does `server.port`, until the tool calls it something else.
  const absent = broken.absent.filter((word) =>
    !modules.includes(word) &&
    !complaint.split("\n").some((text) => text.includes(word) && ABOUT_NAMES.test(text) && !ABOUT_FILES.test(text))
  );
  const lines = evidence.output.split("\n").filter((text) => NOT_THERE.test(text))
    .map((text) => text.replace(SPEAKER, ""));
  const isBlamed = (path: string) =>
    lines.some((text) =>
      text.split(/[\s'"`‘’:,()]+/).some((word) =>
        `/${word.replace(/[./]+$/, "")}`.endsWith(`/${path.replace(/^~\//, "")}`)
      )
    );
  // A bare word that was "not found" may be a template, a key or a unit as well as a file.
  const isPath = (path: string) =>
    looksLikeFile(path) || isStandIn(path) || lines.some((text) => ABOUT_FILES.test(text));
  // After an input that exists, the last path is most likely where the result goes.
  const files = mentionedPaths(command).filter((path) =>
    looksLikeFile(path) && !command.calls.some((call) => tidyPath(call.program) === path)
  );
  const result = files.slice(0, -1).some((path) => !absent.includes(path)) ? files.at(-1) : undefined;
  const lacksFolder = result?.includes("/") && !setting.plan.repository.folders.has(result.split("/")[0]) &&
    !SAMPLE_FOLDER.test(result);
  const suspects = absent.filter((path) => looksLikeFile(path) && path !== result);
  const blamesNothing = complaint.trim() === "" || /^usage:/im.test(complaint) ||
    lines.some((text) => ABOUT_FILES.test(text));
  const input =
    absent.toSorted((one, other) => Number(looksLikeFile(other)) - Number(looksLikeFile(one))).find((path) =>
      isBlamed(path) && isPath(path) && !(path === result && lacksFolder)
    ) ??
      suspects.find((path) =>
        blamesNothing || broken.empty?.includes(path) ||
        /^[/~]|\.[A-Za-z]\w*$/.test(path) && complaint.includes(posix.basename(path))
      );
  if (input) return judgeInput(input, broken);
  const searchesOwn = mentionedPaths(command).some((path) => !broken.absent.includes(path) && path !== ".");
  if (NO_FILES.test(complaint) && !searchesOwn && setting.install !== "installing") {
    return skipped("reader-input", "it looks for the reader's own files, and finds none");
  }

  const target = [...writtenPaths(command), ...(lacksFolder ? [result!] : [])]
    .find((path) => path.includes("/") && (isBlamed(path) || isBlamed(posix.dirname(path))));
  if (target) {
    const folder = command.calls.some((call) =>
        call.args.some((arg) => arg.value.endsWith(`${posix.basename(target)}/`))
      )
      ? target
      : posix.dirname(target);
    return gap(broken, `no step creates the folder ${folder}; add mkdir -p ${folder}`);
  }

  const download = lines.join("\n").match(/\/root(\/\.cache\/[\w.-]+)\//)?.[1];
  if (download && /\b(?:install|download)\b/i.test(evidence.output) && setting.install !== "installing") {
    return skipped("missing-tool", `it needs a download in ~${download}, which no line here has made`);
  }

  // A file that the tool looks for by itself, such as its configuration. A module that it cannot load is its own fault.
  const said = lineMatching(complaint, /No such file|\bENOENT\b|not found|does not exist/i);
  const path = said?.match(PATH_IN_ERROR)?.slice(1).find(Boolean)?.replace(/^\/root\//, "~/");
  if (
    !path || !looksLikeFile(path) || setting.install === "installing" ||
    /^\/(?!work|etc|tmp)|node_modules|\.so\b/.test(path)
  ) return undefined;
  const name = posix.basename(path);
  if (command.text.includes(name)) return broken.ledger.made.has(path) ? undefined : judgeInput(path, broken);
  return isMentioned(name, setting.plan)
    ? skipped("reader-input", `it needs ${name}, which the docs leave to the reader`)
    : gap(broken, `it needs ${name}, which no document mentions`);
};

function judgeInput(path: string, broken: BrokenCase): Verdict {
  const claim = authorsClaim(path, broken);
  if (!claim && broken.setting.install !== "installing") {
    return skipped("reader-input", `${path} is the reader's own file`);
  }
  const fix = claim?.meant && broken.line.command.text.includes(path)
    ? { find: path, replace: claim.meant, ...(claim.guess && { guess: true }) }
    : undefined;
  return { ...gap(broken, `no step creates ${path}${claim ? `: ${claim.why}` : ""}`), ...(fix && { fix }) };
}

/** In an install there is no reader's input, and so no doubt. */
function gap({ setting }: BrokenCase, detail: string): Verdict {
  return setting.install === "installing"
    ? suspected("missing-file", detail)
    : { status: "GAP", reason: "missing-file", detail };
}
