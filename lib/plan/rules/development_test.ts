import { fence, testRule } from "../../../tests/support/plan.ts";

testRule("development", {
  skips: [
    "npm test",
    "cargo clippy",
    "make check",
    "pytest -q",
    "git push origin main",
    "# tool\n## Contributing\n" + fence("npm install"),
    "# tool\n## Running the tests\n" + fence("./run.sh"),
  ],
  runs: [
    "tool test",
    "# tool\n## Testing\n" + fence("tool run"),
    "# tool\n## Development server\n" + fence("tool run"),
    "npm run demo",
    "git status",
  ],
});
