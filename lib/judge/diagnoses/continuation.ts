import { SPOILED_BACKSLASH } from "../../shell/gather.ts";
import { type Diagnosis, failed } from "../case.ts";

export const continuation: Diagnosis = ({ line: { command }, evidence }) => {
  const lines = command.text.split("\n");
  const stray = (text: string) => evidence.notFound.includes(text.trim().split(/\s/)[0]);
  for (const [index, text] of lines.slice(0, -1).entries()) {
    const next = lines[index + 1];
    const line = command.line + index;
    const spoiled = text.match(SPOILED_BACKSLASH)?.[0];
    if (spoiled && (stray(next) || evidence.end === "unparsed" || /^\s*[->]/.test(next))) {
      const word = text.slice(0, -spoiled.length).slice(-200).match(/\S*\s*$/)![0];
      const what = spoiled.includes("#") ? "a comment" : "a space";
      const fix = { find: word + spoiled, replace: `${word}\\`, ...(spoiled.includes("#") && { guess: true }) };
      return failed("syntax", "broken-continuation", `${what} follows the backslash, so the command ends here`, {
        line,
        fix,
      });
    }
    if (!text.endsWith("\\") && /^\s*-/.test(next) && stray(next)) {
      const fix = text.includes("#") ? undefined : { find: text.trim(), replace: `${text.trim()} \\` };
      return failed(
        "syntax",
        "broken-continuation",
        "no backslash ends this line, so the next runs as a command of its own",
        {
          line,
          fix,
        },
      );
    }
  }
};
