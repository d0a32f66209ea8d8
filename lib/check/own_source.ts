import { scriptInTree } from "../plan/installs/script.ts";
import type { Install } from "../plan/plan.ts";
import type { Repository } from "../repo/repository.ts";
import { quote } from "../shell/quote.ts";
import type { CheckOptions } from "./options.ts";

/** Shell lines that send an install's download elsewhere, and that put things back afterwards. */
export interface Detour {
  readonly source: "checkout" | "published";
  readonly begin: string;
  readonly end: string;
}

/** The documented line runs untouched; git and the downloaders are told where to look instead. */
export function detourFor(
  install: Install,
  repository: Repository,
  tree: string,
  source: CheckOptions["source"],
): Detour {
  const [url] = install.modules;
  const serves = install.own && source !== "published";
  if (install.kind === "git-clone") return serves ? gitDetour("checkout", url, `file://${tree}`) : overHttps(url);
  const script = install.kind === "script-install" && serves ? scriptInTree(url, repository) : undefined;
  if (script) return scriptDetour(url, `${tree}/${script}`);
  return { source: install.kind === "checkout-build" ? "checkout" : "published", begin: "", end: "" };
}

function gitDetour(source: Detour["source"], from: string, to: string): Detour {
  const section = quote(`url.${to}`);
  return {
    source,
    begin: `git config --global ${section}.insteadOf ${quote(from)}`,
    end: `git config --global --remove-section ${section}`,
  };
}

/** The container has no SSH key. */
function overHttps(url: string): Detour {
  const [prefix, host] = url.match(/^(?:ssh:\/\/)?[\w.-]+@([\w.-]+)(?::\d+\/|[:/])/) ?? [];
  return prefix ? gitDetour("published", prefix, `https://${host}/`) : { source: "published", begin: "", end: "" };
}

function scriptDetour(url: string, file: string): Detour {
  const standIn = (name: string) =>
    `${name}() { case " $* " in *${quote(` ${url} `)}*) cat ${quote(file)} ;; *) command ${name} "$@" ;; esac; }`;
  return { source: "checkout", begin: `${standIn("curl")}\n${standIn("wget")}`, end: "unset -f curl wget" };
}
