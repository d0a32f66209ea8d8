import { failed, type Verdict } from "./case.ts";
import { gist } from "./gist.ts";
import { plain } from "./output/plain.ts";

/** A program's last answer to `--version` or `--help`. */
export interface SmokeTest {
  readonly program: string;
  readonly flag: string;
  readonly code: number;
  readonly output: string;
}

const CANNOT_START =
  /error while loading shared libraries|Cannot find (?:module|package)|ERR_(?:MODULE_NOT_FOUND|REQUIRE_ESM)|^(?:ModuleNotFound|Import|Syntax|Indentation)Error\b|ReferenceError: (?:require|module|exports) is not defined|bad interpreter|Exec format error|cannot execute|symbol lookup error|DistributionNotFound|syntax error near unexpected token|Syntax error: |env: .*\\r/m;
const NO_INTERPRETER = /env: ['‘]?([\w.-]+)['’]?: No such file/;
const LACKS_PACKAGE = /No module named '\w+'|Cannot find (?:module|package) '[@\w]/;
const SEGMENTATION_FAULT = 139;

export function judgeSmoke(tests: readonly SmokeTest[]): Verdict & { readonly smoke?: string } {
  for (const { program, code, output, flag } of tests.filter((test) => test.code !== 0)) {
    const interpreter = output.match(NO_INTERPRETER)?.[1];
    // Beside a program that works, another may be for an optional part. A line that calls it is judged by itself.
    if ((interpreter || LACKS_PACKAGE.test(output)) && tests.some((test) => test.code === 0)) continue;
    if (interpreter) {
      return {
        status: "SKIP",
        reason: "missing-tool",
        detail: `${program} needs ${interpreter}, which the container lacks`,
      };
    }
    if (CANNOT_START.test(output) || code === SEGMENTATION_FAULT || code === 127 && !output.includes(`${flag}: `)) {
      return failed(
        "self-contained",
        "cannot-start",
        `${program} is installed but cannot start: ${gist(plain(output)) ?? `exited ${code}`}`,
        {
          output: `$ ${program} ${flag}\n${output}`,
        },
      );
    }
  }
  const working = tests.find((test) => test.code === 0);
  if (working) {
    const smoke = plain(working.output).trim().split("\n")[0].slice(0, 120) ||
      `${working.program} ${working.flag} succeeded`;
    return { status: "PASS", detail: smoke, smoke };
  }
  const [{ program, output }] = tests;
  return {
    status: "PASS-BUILD",
    reason: "no-smoke",
    detail: `${program} is installed, but answers neither --version nor --help`,
    output,
  };
}
