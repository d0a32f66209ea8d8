import { z } from "zod";
import { parseJson } from "../../advisor/http.ts";
import type { Config } from "../config.ts";
import { complaintOf, installed, runProgram, within } from "../process/process.ts";
import type { Work } from "../project.ts";
import { validated } from "../stored.ts";
import type { Tracker } from "./tracker.ts";

const NOT_SIGNED_IN = 4;
const issues = z.array(z.object({ url: z.string(), body: z.string() }));

export function githubTracker(work: Work, { repo, labels }: Extract<Config["tracker"], { kind: "github" }>): Tracker {
  const gh = async (args: readonly string[], input?: string) => {
    const command = installed(
      work,
      ["gh", "issue", ...args, ...repo ? ["--repo", repo] : []],
      "install the GitHub CLI",
    );
    const env = { ...work.env, GH_PROMPT_DISABLED: "1" };
    const exit = await runProgram(command, { cwd: work.root, env, input, signal: within(120, work.signal) });
    if (exit.code === NOT_SIGNED_IN) throw new Error("gh is not signed in; run `gh auth login`, or set GH_TOKEN");
    if (exit.code !== 0) throw new Error(`gh issue ${args[0]} ${complaintOf(exit, work.masks.all)}`);
    return exit.stdout.trim();
  };
  return {
    async find(marker) {
      const listed = await gh(["list", "--state", "all", "--search", `${marker} in:body`, "--json", "url,body"]);
      return validated(parseJson(listed), issues, "gh issue list").find(({ body }) => body.includes(marker))?.url;
    },
    async create(title, body) {
      const labelled = labels.flatMap((label) => ["--label", label]);
      return (await gh(["create", "--title", title, "--body-file", "-", ...labelled], body)).split("\n").at(-1)!;
    },
    holds: async (issue, marker) => (await gh(["view", issue, "--json", "body,comments"])).includes(marker),
    comment: async (issue, body) => void await gh(["comment", issue, "--body-file", "-"], body),
  };
}
