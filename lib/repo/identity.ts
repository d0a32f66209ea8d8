import { gitLine, gitSettings } from "./git.ts";
import type { Identity } from "./repository.ts";
import { canonicalUrl } from "./url.ts";

/** `declared` holds the addresses that the manifests give. They follow the remotes, of which `origin` comes first. */
export async function readIdentity(root: string, inGit: boolean, declared: readonly string[]): Promise<Identity> {
  if (!inGit) return { inGit, urls: canonical(declared) };
  const [remotes, head, tag] = await Promise.all([
    gitSettings(root, "^remote\\..*\\.(push)?url$"),
    gitLine(root, ["symbolic-ref", "--quiet", "HEAD"]),
    gitLine(root, ["describe", "--tags", "--abbrev=0"]),
  ]);
  const origin = remotes.filter(([name]) => name === "remote.origin.url");
  return {
    inGit,
    urls: canonical([...origin, ...remotes].map(([, url]) => url).concat(declared)),
    ...(head && { branch: head.replace(/^refs\/heads\//, "") }),
    ...(tag && { tag }),
  };
}

function canonical(urls: readonly string[]): string[] {
  return [...new Set(urls.flatMap((url) => canonicalUrl(url) ?? []))];
}
