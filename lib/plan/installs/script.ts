import { posix } from "node:path";
import { packageKey } from "../../repo/package_key.ts";
import type { Repository } from "../../repo/repository.ts";
import type { Command } from "../../shell/command.ts";
import { operands } from "../../shell/operands.ts";
import { SHELLS } from "../../shell/programs.ts";
import type { Project } from "../project.ts";
import type { Fetch } from "../../ecosystems/ecosystem.ts";

/** `curl URL | sh`, `sh -c "$(curl URL)"` and `bash <(curl URL)`. */
export function fetchesScript(command: Command, project: Project): Fetch | undefined {
  const download = command.calls.find((call) =>
    /^(?:curl|wget)$/.test(call.program) &&
    (SHELLS.has(posix.basename(call.pipedTo ?? "")) ||
      call.substituted && SHELLS.has(posix.basename(command.calls[0].program)))
  );
  const url = download && operands(download).find((word) => /^(?:https?:\/\/|[\w-]+\.[\w.-]+\/)/.test(word));
  if (!url) return undefined;
  const parts = url.split(/[/.:]+/).map(packageKey);
  const own = parts.some((part) => project.names.has(part)) || pathInTree(url, project.repository) !== undefined;
  return { kind: "script-install", modules: [url], own };
}

/** The repository's own copy of the script at a URL. */
export function scriptInTree(url: string, repository: Repository): string | undefined {
  const name = posix.basename(url.replace(/[?#].*/, ""));
  const namesakes = [...repository.files].filter((path) => posix.basename(path) === name);
  const isForge = /github|gitlab|codeberg/.test(url.split("/").slice(0, 3).join("/")) &&
    !/\/releases\/|\.io\//.test(url);
  return pathInTree(url, repository) ?? (!isForge && namesakes.length === 1 ? namesakes[0] : undefined);
}

function pathInTree(url: string, repository: Repository): string | undefined {
  for (const home of repository.identity.urls) {
    const slug = home.slice(home.indexOf("/")) + "/";
    const at = url.toLowerCase().indexOf(slug);
    const path = url.slice(at + slug.length).match(/^(?:-\/)?(?:raw\/)?(?:refs\/\w+\/|branch\/)?[^/]+\/([^?#]+)/)?.[1];
    if (at >= 0 && path && repository.files.has(path)) return path;
  }
}
