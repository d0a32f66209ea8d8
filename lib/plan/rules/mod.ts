import type { Skip } from "../reasons.ts";
import { credentials } from "./credentials.ts";
import { destructive } from "./destructive.ts";
import { development } from "./development.ts";
import { interactive } from "./interactive.ts";
import { longRunning } from "./long_running.ts";
import { otherInstall } from "./other_install.ts";
import { otherPlatform } from "./other_platform.ts";
import { placeholder } from "./placeholder.ts";
import { releaseDownload } from "./release_download.ts";
import type { Rule, Situation } from "./rule.ts";
import { shellSetup } from "./shell_setup.ts";
import { synopsis } from "./synopsis.ts";

/** The first that speaks gives the reason. */
const RULES: readonly Rule[] = [
  otherPlatform,
  synopsis,
  placeholder,
  development,
  destructive,
  releaseDownload,
  otherInstall,
  interactive,
  credentials,
  shellSetup,
  longRunning,
];

export function firstSkip(situation: Situation, rules: readonly Rule[] = RULES): Skip | undefined {
  for (const rule of rules) {
    const skip = rule(situation);
    if (skip) return skip;
  }
}
