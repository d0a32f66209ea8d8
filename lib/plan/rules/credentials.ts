import { mentionedPaths } from "../../shell/operands.ts";
import { names } from "../../shell/programs.ts";
import { callsProject } from "../project.ts";
import type { Rule } from "./rule.ts";

const ACCOUNT_TOOLS = names("aws gcloud gsutil az gh glab kubectl helm heroku flyctl vercel netlify doctl op vault");
const KEY_FILE = /^~\/\.(?:ssh|aws|gnupg|kube|netrc)\b/;

export const SECRET_NAME = /(?:^|_)(?:API_?KEY|KEY|TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIALS?|PAT)(?:_|$)/;

export const credentials: Rule = ({ command, project }) => {
  const tool = command.calls.find((call) => ACCOUNT_TOOLS.has(call.program) && !callsProject(call, project.binaries));
  if (tool) return { reason: "credentials", detail: `${tool.program} needs the reader's account` };
  const key = /~|HOME/.test(command.text) && mentionedPaths(command).find((path) => KEY_FILE.test(path));
  const makesIt = command.calls.some((call) => call.program === "ssh-keygen");
  if (key && !makesIt) return { reason: "credentials", detail: `${key} is the reader's own key` };
};
