import { testReferences } from "../../tests/support/references.ts";

const files = {
  "src/index.js": "",
  ".gitignore": "local.*",
  "src/rules/width.js": "",
  "src/core/table.js": "",
  "build.js": "write('src/rules/index.js')",
};

testReferences("a path in the prose", { files }, {
  finds: [
    ["See `src/rules/table.js`.", "1 the repository has no src/rules/table.js; perhaps src/core/table.js"],
    ["# tool\n## Contributing\nSee `src/rules/height.js`.", "3 the repository has no src/rules/height.js"],
  ],
  leaves: [
    "See `src/rules/width.js` and `core/table.js`.",
    "See `src/rules/index.js`.",
    "Put it in `src/rules/height.js`.",
    "# tool\n## Contributing\nSee `src/local.json`.",
    "Create `src/rules/height.js`.",
    "The app starts in `src/app/main.js`.",
  ],
});
