import { deepEqual } from "node:assert/strict";
import { fence, planReadme } from "../../../tests/support/plan.ts";

const SERVE = fence("tool serve");
const HOME = "http://localhost:8000";

async function linesOf(readme, files) {
  const [{ steps }] = (await planReadme(readme, { files })).documents;
  return steps.flatMap(({ lines }) => lines).map(({ command, visits }) =>
    [visits ?? [], command.text].flat().join(" ")
  );
}

Deno.test("an address is fetched where the page says that the app answers", async () => {
  for (
    const [readme, visits] of [
      [`${SERVE}Open ${HOME}.`, [`told ${HOME}`]],
      [`${SERVE}Open ${HOME} for the app, or ${HOME}/admin to manage it.`, [`told ${HOME}`, `mentioned ${HOME}/admin`]],
      [`${SERVE}The app is now running at [${HOME}](${HOME}).`, [`mentioned ${HOME}`]],
      [`${SERVE}Routes:\n\n1. <${HOME}/ping>\n1. <${HOME}/docs>`, [`mentioned ${HOME}/ping`, `mentioned ${HOME}/docs`]],
      [fence(`tool serve\n# Go to ${HOME}`), [`told ${HOME}`]],
      [fence(`$ tool serve\n * Running on ${HOME}/`), [`mentioned ${HOME}/`]],
      [`${SERVE}The default is ${HOME}.`, []],
      [`${SERVE}To test logins, set the callback to ${HOME}/done.`, []],
      [`${SERVE}Try a POST to ${HOME}/items.`, []],
      [`It will be running at ${HOME}.${SERVE}`, []],
      [`${fence("listen 80;", "nginx")}It expects the app to be running at ${HOME}.${SERVE}`, []],
      [fence(`# Open ${HOME} later\ntool serve`), []],
    ]
  ) deepEqual(await linesOf(readme), ["tool serve", ...visits], readme);
});

Deno.test("a mentioned address does not part a block from its output", async () => {
  const [{ steps }] = (await planReadme(`${SERVE}It is served at ${HOME}, and prints:${fence("ready", "")}`)).documents;
  deepEqual(steps.map(({ lines }) => lines[0].outputBlock?.lines), [["ready"], undefined]);
});

Deno.test("a sample file is copied when only the prose says to", async () => {
  const files = { ".env.example": "", "db.ini-sample": "", "kept.env": "" };
  for (
    const [prose, copies] of [
      ["Copy `.env.example` to `.env`.", ["cp .env.example .env"]],
      ["Rename *.env.example* to *.env* and *db.ini-sample* to *db.ini*.", [
        "cp .env.example .env",
        "cp db.ini-sample db.ini",
      ]],
      [`Copy .env.example to .env:${fence("mv .env.example .env")}`, ["mv .env.example .env"]],
      ["Copy `.env.sample` to `.env`.", []],
      ["Copy `.env.example` to `kept.env`.", []],
      ["Compare `.env.example` to `.env`.", []],
    ]
  ) deepEqual(await linesOf(prose + SERVE, files), [...copies, "tool serve"], prose);
});

Deno.test("bullets are steps only after a clone", async () => {
  const bullets = "- `mkdir data`\n- `tool serve`\n- optional: `tool seed`\n";
  const clone = "- `git clone https://github.com/acme/tool`\n- `cd tool`\n";
  deepEqual(await linesOf(`## Installation\n${clone}${bullets}`), ["mkdir data", "tool serve"]);
  deepEqual(await linesOf(`## Installation\n${bullets}`), []);
});

Deno.test("a clone is entered when only the prose says to", async () => {
  const page = (text) => `## Clone${fence("git clone https://github.com/acme/other.git")}## Run\n${text}`;
  const entriesIn = async (text) => (await linesOf(page(text))).filter((line) => line.startsWith("cd "));
  deepEqual(await entriesIn(`Navigate into the other directory:${SERVE}`), ["cd other"]);
  deepEqual(await entriesIn(`Go to the \`other\` folder:${fence("cd other/src")}`), ["cd other/src"]);
  deepEqual(await entriesIn(`Go to the data folder:${SERVE}`), []);
});
