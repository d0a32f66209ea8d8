/** The text of the files that `kibble init` writes. */
import type { CheckOptions } from "../machine/options.ts";
import type { Repository } from "../repo/repository.ts";
import { VERSION } from "../version.ts";
import { DEFAULT_BASELINE } from "./flags/report.ts";

export function configText(source: CheckOptions["source"], hasBaseline: boolean): string {
  const baseline = `
# Today's findings, which do not fail a run. After fixing one, run kibble --write-baseline.
baseline: ${DEFAULT_BASELINE}
`;
  return `version: 1

# checkout builds the working tree; published installs the release.
source: ${source}
${hasBaseline ? baseline : ""}
# To settle a line that kibble judges differently from you:
# examples:
#   steps:
#     - match: tool sync
#       skip: needs a paid account
`;
}

/** `todo` is what the maintainer still has to do. */
export function workflowFor(
  { identity, files }: Repository,
  network: CheckOptions["network"],
): { path: string; text: string; todo: string } {
  const flags = network === "open" ? "" : ` --network ${network}`;
  if (files.has(".gitlab-ci.yml") || identity.urls[0]?.includes("gitlab")) {
    const path = files.has(".gitlab-ci.yml") ? ".gitlab/kibble.yml" : ".gitlab-ci.yml";
    const include = path === ".gitlab-ci.yml" ? "" : ` Add "include: ${path}" to .gitlab-ci.yml.`;
    return { path, text: gitlab(flags), todo: `Give the job in ${path} an image that has git and kibble.${include}` };
  }
  const path = ".github/workflows/kibble.yml";
  return {
    path,
    text: github(flags),
    todo: `In ${path}, replace OWNER with the account that holds your copy of kibble.`,
  };
}

function github(flags: string): string {
  return `name: kibble
on: [pull_request, workflow_dispatch]
permissions:
  contents: read
jobs:
  docs:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: OWNER/kibble@v${VERSION}
        with:
          # Only what the pull request broke fails it.
          base: \${{ github.base_ref }}
${flags && `          args:${flags}\n`}`;
}

function gitlab(flags: string): string {
  return `kibble:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  services: ["docker:dind"]
  variables:
    GIT_DEPTH: "0"
    DOCKER_HOST: tcp://docker:2376
    DOCKER_TLS_CERTDIR: /certs
    DOCKER_TLS_VERIFY: "1"
    DOCKER_CERT_PATH: /certs/client
  script:
    # Only what the merge request broke fails it.
    - kibble --base "$CI_MERGE_REQUEST_DIFF_BASE_SHA"${flags} --report junit=kibble.xml
  artifacts:
    when: always
    reports:
      junit: kibble.xml
`;
}
