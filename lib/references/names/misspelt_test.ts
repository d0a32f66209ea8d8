import { fence } from "../../../tests/support/plan.ts";
import { testReferences } from "../../../tests/support/references.ts";

const files = {
  "index.js":
    "export const { baseUrl, run_sync, identifiers, counters, maxWidth, parseTable, retry_backout, on_page_load, on_page_close, on_link_click } = {};",
};
const list = (...names) => names.map((name) => `- \`${name}\`: a hook`).join("\n");

testReferences("a name one slip from the project's", { files }, {
  finds: [
    [fence("app.maxWidht = 2;", "js"), "3 the project's code has no maxWidht; perhaps maxWidth"],
    ["Set `maxWidth`, and then `maxWidh`.", "1 the project's code has no maxWidh; perhaps maxWidth"],
    ["Call `parseTable()`, or `parsetAble()`.", "1 the project's code has no parsetAble; perhaps parseTable"],
    ["Set `retry_backout` or `retry_backoff`.", "1 the project's code has no retry_backoff; perhaps retry_backout"],
    [fence("const answer = 1;\nshow(anwser);", "js"), "4 nothing defines anwser; perhaps answer"],
    [
      fence("tool --counters x\ntool --coutners <n>") + "See `counters`.",
      "4 the project's code has no coutners; perhaps counters",
    ],
    [fence("total(rows, maxWidht=2)", "python"), "3 the project's code has no maxWidht; perhaps maxWidth"],
    [fence("on('on_page_laod');", "js"), "3 the project's code has no on_page_laod; perhaps on_page_load"],
    [fence("on-page-laod: true", "yaml"), "3 the project's code has no on-page-laod; perhaps on-page-load"],
    ["Call `tool.parseRows()`.", "1 the project's code has no parseRows"],
    ["Pass `--identifiers`, as in `tool --identifers`.", "1 the project's code has no identifers; perhaps identifiers"],
    [fence("// maxWidht\napp.maxWidht = 2;", "js"), "4 the project's code has no maxWidht; perhaps maxWidth"],
    ["## maxwidTh\nIt sets `maxWidth`.", "1 the project's code has no maxwidTh; perhaps maxWidth"],
    [
      list("on_page_load", "on_page_close", "on_item_click"),
      "3 the project's code has no on_item_click; perhaps on_link_click",
    ],
  ],
  leaves: [
    "Call `parseTable()`, or `parseTables()`.",
    "Call `other.parseRows()`, and see `tool.config.js`.",
    fence("on-page-load: true\nmax-width: 1", "yaml"),
    fence("tool.counters.forEach(show);\ntool.hasOwnProperty('a');", "js"),
    fence("const tool = make();\ntool.parseRows();", "js"),
    fence("stats = load()\nshow(stats, reply.status, state='start')", "python"),
    "Set `baseUrl` here, and `baseURL` there. Call `run_sync` or `run_async`.",
    "Set `maxWidh`, as the other package calls it.",
    fence("app.maxWidth = app.mayWidth;", "js"),
    fence("const maxWidht = 1;\napp.maxWidth = maxWidht;", "js"),
    fence("app.maxWidth = 'a maxWidht'; // maxWidht", "js"),
    "`maxWidht` was renamed to `maxWidth`.",
    list("on_item_click", "on_item_hover", "on_page_load"),
  ],
});
