import { satisfies } from "verkit";
import type { Repository, Toolchain } from "../repo/repository.ts";
import type { CheckOptions } from "./options.ts";

const OFFICIAL = "docker.io/library";

/** The usual tag first, then those to fall back on for a manifest that rules it out. */
const NODE_VERSIONS = ["24", "26", "22", "20", "18", "16"];
const PYTHON_VERSIONS = ["3.13", "3.14", "3.12", "3.11", "3.10", "3.9", "3.8"];

/** `fromRepository` says that untrusted text named it. */
export function chooseImage(
  toolchain: Toolchain,
  repository: Repository,
  options: Pick<CheckOptions, "images">,
): { name: string; fromRepository: boolean } {
  const chosen = options.images[toolchain];
  const configured = repository.config.images[toolchain];
  const requires = repository.manifests.find((manifest) => manifest.toolchain === toolchain)?.requires;
  return { name: chosen ?? configured ?? officialImage(toolchain, requires), fromRepository: !chosen && !!configured };
}

function officialImage(toolchain: Toolchain, requires = "*"): string {
  switch (toolchain) {
    // These two manifests name only a minimum, which the newest release meets.
    case "go":
      return `${OFFICIAL}/golang:1`;
    case "rust":
      return `${OFFICIAL}/rust:1`;
    case "node":
      return `${OFFICIAL}/node:${firstAllowed(NODE_VERSIONS, requires)}`;
    case "python":
      return `${OFFICIAL}/python:${firstAllowed(PYTHON_VERSIONS, asSemverRange(requires))}`;
    case "brew":
      return "ghcr.io/homebrew/brew:latest";
    case "base":
      return `${OFFICIAL}/buildpack-deps:trixie`;
  }
}

/** A tag stands for the newest release of its line. */
function firstAllowed(tags: readonly string[], range: string): string {
  return tags.find((tag) => satisfies(`${tag}.99.99`.split(".").slice(0, 3).join("."), range)) ?? tags[0];
}

function asSemverRange(specifier: string): string {
  return specifier.split(",").map((part) => part.trim()).filter((part) => !part.startsWith("!="))
    .map((part) => part.replace(/^~=\s*(\d+\.\d+)$/, "^$1").replace(/^~=/, "~").replace(/^==/, "")).join(" ");
}
