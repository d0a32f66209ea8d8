import { gitLine, gitSettings } from "./git.ts";
import type { Identity } from "./repository.ts";
import { canonicalUrl } from "./url.ts";

export const NO_IDENTITY: Identity = { inGit: false, urls: [] };

/** What git says of a work tree. Of the remotes, `origin` comes first. */
export async function readIdentity(root: string): Promise<Identity> {
  const [remotes, head, tag] = await Promise.all([
    gitSettings(root, "^remote\\..*\\.(push)?url$"),
    gitLine(root, ["symbolic-ref", "--quiet", "HEAD"]),
    gitLine(root, ["describe", "--tags", "--abbrev=0"]),
  ]);
  const origin = remotes.filter(([name]) => name === "remote.origin.url");
  return {
    inGit: true,
    urls: canonical([...origin, ...remotes].map(([, url]) => url)),
    ...(head && { branch: head.replace(/^refs\/heads\//, "") }),
    ...(tag && { tag }),
  };
}

/** The addresses that the manifests give follow the remotes. */
export function withDeclaredUrls(identity: Identity, declared: readonly string[]): Identity {
  return { ...identity, urls: [...new Set([...identity.urls, ...canonical(declared)])] };
}

function canonical(urls: readonly string[]): string[] {
  return [...new Set(urls.flatMap((url) => canonicalUrl(url) ?? []))];
}
