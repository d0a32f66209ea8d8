import { satisfies } from "@renovatebot/pep440";
import { type Ecosystem, OFFICIAL } from "../ecosystem.ts";
import { installLines } from "./install.ts";
import { language } from "./language.ts";

/** The usual tag first, then those to fall back on for a manifest that rules it out. */
const TAGS = ["3.13", "3.14", "3.12", "3.11", "3.10", "3.9", "3.8"];

/** Poetry writes `^3.9` and `~3.9`, which PEP 440 spells otherwise. */
function allows(requires: string, version: string): boolean {
  return satisfies(version, requires.replace(/\^/, ">=").replace(/~(3\.\d+)(?![\d.])/, "==$1.*"));
}

export const python: Ecosystem = {
  toolchain: "python",
  title: /Python/,
  image: (requires = "") => `${OFFICIAL}/python:${TAGS.find((tag) => allows(requires, `${tag}.99`)) ?? TAGS[0]}`,
  ...installLines,
  installKinds: ["pip-install", "pipx-install", "uv-install"],
  manifests: {
    "pyproject.toml": async () => (await import("./pyproject.ts")).pyprojectToml,
    "setup.cfg": async () => (await import("./setup_cfg.ts")).setupCfg,
    "setup.py": async () => (await import("./setup_py.ts")).setupPy,
  },
  languages: [language],
  toolkit: async () => (await import("./toolkit.ts")).toolkit,
  importableKind: "pip-install",
  debianPackages: /^(?:python3?(?:-(?:pip|venv|dev))?|pipx)$/,
  roles: {
    known: /python(?:[23](?:\.\d+)?)?|py|pip(?:3(?:\.\d+)?|x)?|uvx?|poetry|pdm|hatch|pipenv|virtualenv|pytest|tox|nox/,
    interpreter: /python[\d.]*/,
    launcher: /(?:python[\d.]*|py) -m|uvx|(?:pipx|uv|uv tool|poetry|pdm|pipenv) run/,
    prompt: /python3?|ipython|(?:poetry|pipenv|hatch) shell/,
    packageManager: /pip[3x]?|uv/,
    taskRunner: /hatch|poetry|pdm|uv/,
    contributorsTool:
      /pytest|tox|nox|twine|unittest|mypy|python\S* -m build|(?:python\S* -m )?(?:pip3?|uv) (?:.* )?(?:\.\[\S*(?:dev|test|doc)|\S*(?:(?:dev|test)\w*[-_/]req|req\w*[-_/](?:dev|test)))\S*/,
    maintainsCheckout: /uv sync|poetry install/,
    makesProject: /(?:python\S* -m )?(?:venv|virtualenv)|uv (?:init|venv)/,
    startsApp: /flask run|(?!.*\binstall )(?:.* )?(?:runserver|uvicorn|gunicorn)/,
    installsToolchain: /pyenv/,
  },
};
