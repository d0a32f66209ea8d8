import { testReferences } from "../../tests/support/references.ts";

const files = { "src/rules/width.js": "", "src/core/table.js": "", "build.js": "write('src/rules/index.js')" };

testReferences("a path in the prose", { files }, {
  finds: [
    ["See `src/rules/table.js`.", "1 the repository has no src/rules/table.js; perhaps src/core/table.js"],
    ["See `src/rules/height.js`.", "1 the repository has no src/rules/height.js"],
  ],
  leaves: [
    "See `src/rules/width.js` and `core/table.js`.",
    "See `src/rules/index.js`.",
    "Create `src/rules/height.js`.",
    "The app starts in `src/app/main.js`.",
  ],
});
