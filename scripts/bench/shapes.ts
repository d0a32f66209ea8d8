/** Projects that are not command-line tools, each beside one plain container that does the same. */
import { check, type Figure, floor, median, repeat, writeRepository } from "./measure.ts";

const fence = (label: string, code: string) => `\n\`\`\`${label}\n${code}\n\`\`\`\n`;
const SNIPPETS = Array.from({ length: 20 }, (_, n) => `import tally\nprint(tally.total([${n}, 1]))`);
const ADDITIONS = [1, 2, 3].map((n) => `def step${n}():\n    return ${n}\n\nprint(step${n}())`);
const SERVE = "python3 -m http.server 8000";
const FETCH = "curl -fsS http://localhost:8000/index.html";

const SHAPES: Readonly<Record<string, { files: Record<string, string>; lines: readonly string[] }>> = {
  "A library with 20 snippets": {
    files: {
      "pyproject.toml": '[project]\nname = "tally"\nversion = "1.0"\n',
      "tally/__init__.py": "total = sum\n",
      "README.md": SNIPPETS.map((code) => fence("python", code)).join("\nThen:\n"),
    },
    lines: SNIPPETS.map((code) => `python3 -c '${code}'`),
  },
  "A tutorial of three pages": {
    files: {
      ".kibble.yml": "examples:\n  chains:\n    - [docs/1.md, docs/2.md, docs/3.md]\n",
      "README.md": "# tally\n",
      ...Object.fromEntries(ADDITIONS.map((code, at) => [
        `docs/${at + 1}.md`,
        `${fence(`python kibble:file=app.py${at > 0 ? " kibble:append" : ""}`, code)}${fence("sh", "python3 app.py")}`,
      ])),
    },
    lines: ADDITIONS.flatMap((code) => [`echo '${code}' >> app.py`, "python3 app.py"]),
  },
  "An app that serves a page": {
    files: { "index.html": "woof\n", "README.md": `${fence("sh", SERVE)}\nThen:\n${fence("sh", FETCH)}` },
    lines: [`${SERVE} &`, `until ${FETCH}; do sleep 0.05; done`],
  },
};

export function* shapeFigures(engine: string, scratch: string): Generator<Figure> {
  for (const [index, [work, { files, lines }]] of Object.entries(SHAPES).entries()) {
    const folder = writeRepository(`${scratch}/${engine}-shape-${index}/tally`, files);
    const pairs = repeat(3, () => ({
      floor: floor(engine, Deno.env.get("KIBBLE_IMAGE_PYTHON")!, folder, lines),
      value: check(["example"], "--runtime", engine, folder).seconds,
    }));
    const least = median(pairs.map((pair) => pair.floor));
    yield { work, value: median(pairs.map(({ value }) => value)), floor: least, target: 1.5 * least + 2, unit: "s" };
  }
}
