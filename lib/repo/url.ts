const SHORTHANDS = new Map([["github", "github.com"], ["gitlab", "gitlab.com"], ["bitbucket", "bitbucket.org"]]);

/** On these a repository is exactly `owner/name`, and the rest of a path is a page of it. Others may nest groups. */
const FLAT_HOSTS = new Set(["github.com", "bitbucket.org", "codeberg.org"]);

const FORMS = [
  /^(?:https?|ssh|git):\/\/(?:[^/]*@)?([\w.-]+)(?::\d+)?[/:](.+)$/,
  // As scp writes it. A single letter before the colon is a Windows drive.
  /^(?:[^/@]+@)?([\w.-]{2,}):(?!\/\/)(.+)$/,
  // As a Go module path does.
  /^([\w-]+(?:\.[\w-]+)+)\/(.+)$/,
];

/**
 * One spelling for all the addresses of a repository: lower-case `host/owner/name`, with as many groups as its host
 * allows. Undefined for a local path and for anything else that names no repository.
 */
export function canonicalUrl(url: string): string | undefined {
  const address = url.trim().toLowerCase().replace(/^git\+/, "");
  const match = FORMS.map((form) => form.exec(address)).find(Boolean);
  if (!match || match[1] === "file") return undefined;
  const host = SHORTHANDS.get(match[1]) ?? match[1].replace(/^(?:www|ssh)\.(?=.*\.)/, "");
  const path = match[2].split(/[?#@]|\/-\/|\.git(?=$|[/?#@])/, 1)[0].split("/").filter(Boolean);
  const isFlat = FLAT_HOSTS.has(host);
  const parts = isFlat ? path.slice(0, 2) : path;
  if (parts.length < (isFlat ? 2 : 1) || !parts.every((part) => /^(?:[\w.~+-]|%[\da-f]{2})+$/.test(part))) {
    return undefined;
  }
  return [host, ...parts].join("/");
}
