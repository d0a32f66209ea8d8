import { fromCheckout, installsOwnPackage, isPacked, type PackedInstall } from "../../plan/installs/checkout.ts";
import { BUILD, PACKAGES, SPARE } from "../../ecosystems/packer.ts";
import { scriptInTree } from "../../plan/installs/script.ts";
import type { Install, RepositoryPlan } from "../../plan/plan.ts";
import type { Repository } from "../../repo/repository.ts";
import { quote } from "../../shell/quote.ts";
import type { CheckOptions } from "../../machine/options.ts";

/** Shell lines that send an install's download elsewhere, and that put things back afterwards. */
export interface DownloadRedirect {
  readonly source: "checkout" | "published";
  readonly begin: string;
  readonly end: string;
}

export function withSource(plan: RepositoryPlan, source: CheckOptions["source"]): RepositoryPlan {
  return source === "checkout" ? fromCheckout(plan) : plan;
}

/** Git, the downloaders and the package managers are told where to look instead. */
export function redirectFor(
  install: Install,
  repository: Repository,
  tree: string,
  source: CheckOptions["source"],
): DownloadRedirect {
  if (isPacked(install)) return packageRedirect(install, tree);
  const [url] = install.modules;
  const serves = install.own && source !== "published";
  if (install.kind === "git-clone") return serves ? gitRedirect("checkout", url, `file://${tree}`) : overHttps(url);
  const script = install.kind === "script-install" && serves ? scriptInTree(url, repository) : undefined;
  if (script) return scriptRedirect(url, `${tree}/${script}`);
  return { source: install.kind === "checkout-build" ? "checkout" : "published", begin: "", end: "" };
}

export function sourceOf(
  install: Install,
  repository: Repository,
  source: CheckOptions["source"],
): DownloadRedirect["source"] {
  return redirectFor(install, repository, "", source).source;
}

/** Where `--source checkout` tells less than it seems to. */
export function sourceWarnings(install: Install, source: CheckOptions["source"]): readonly string[] {
  if (isPacked(install)) return install.packing.warnings ?? [];
  if (source !== "checkout" || !installsOwnPackage(install)) return [];
  const { doc, line, modules } = install;
  return [
    `${doc}:${line} installs the published ${modules.join(" ")}, not the checkout: no manifest here states that name`,
  ];
}

/** `begin` fails if the packages cannot be made. They stay, as a lock file may name them; what they were built in goes. */
function packageRedirect({ packing: { pack, variables = {} } }: PackedInstall, tree: string): DownloadRedirect {
  const names = Object.keys(variables);
  return {
    source: "checkout",
    begin: [
      `__tree=${quote(tree)} __packages=$(mktemp -d "$HOME/.packages.XXXXXX")`,
      ...names.map((name) => `__before_${name}=$(declare -p ${name} 2>/dev/null); export ${name}=${variables[name]}`),
      `__tree=$__tree __packages=${PACKAGES} __offline=\${KIBBLE_OFFLINE-} bash -ec ${
        quote(`mkdir ${SPARE}\n${pack}\nrm -rf ${BUILD} ${SPARE}`)
      }`,
    ].join("\n"),
    end: [...names.map((name) => `unset ${name}; eval "$__before_${name}"`), "unset __tree __packages"].join("\n"),
  };
}

function gitRedirect(source: DownloadRedirect["source"], from: string, to: string): DownloadRedirect {
  const section = quote(`url.${to}`);
  return {
    source,
    begin: `git config --global ${section}.insteadOf ${quote(from)}`,
    end: `git config --global --remove-section ${section}`,
  };
}

/** The container has no SSH key. */
function overHttps(url: string): DownloadRedirect {
  const [prefix, host] = url.match(/^(?:ssh:\/\/)?[\w.-]+@([\w.-]+)(?::\d+\/|[:/])/) ?? [];
  return prefix ? gitRedirect("published", prefix, `https://${host}/`) : { source: "published", begin: "", end: "" };
}

function scriptRedirect(url: string, file: string): DownloadRedirect {
  const standIn = (name: string) =>
    `${name}() { case " $* " in *${quote(` ${url} `)}*) cat ${quote(file)} ;; *) command ${name} "$@" ;; esac; }`;
  return { source: "checkout", begin: `${standIn("curl")}\n${standIn("wget")}`, end: "unset -f curl wget" };
}
