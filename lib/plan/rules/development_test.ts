import { fence, testRule } from "../../../tests/support/plan.ts";

testRule("development", {
  skips: [
    "npm test",
    "cargo install cargo-fuzz\ncargo fuzz run parse\nls",
    "Before you open a pull request:" + fence("tool run"),
    "# tool\n## Sending a patch\n" + fence("tool run"),
    "# tool\n" + fence("tool run") + "## Development setup\n" + fence("make seed"),
    "cargo clippy",
    "make check",
    "pytest -q",
    "git push origin main",
    "# tool\n## Contributing\n" + fence("npm install"),
    "# tool\n## Running the tests\n" + fence("./run.sh"),
  ],
  runs: [
    "tool test",
    "tool run | shellcheck -",
    "git tag -a v1 -m one\ntool notes",
    "# tool\n## Development and production\n" + fence("tool run"),
    "# tool\n## Testing\n" + fence("tool run"),
    "# tool\n## Development server\n" + fence("tool run"),
    "# chores\n" + fence("tool run"),
    "# tool\n## Working on large files\n" + fence("tool run"),
    "# tool\n## Maintaining your database\n" + fence("tool run"),
    "# tool\n## Listing contributors by year\n" + fence("tool run"),
    "# tool\n## Development setup\n" + fence("make seed"),
    "# tool\n## Production\n" + fence("make image") + "## Development\n" + fence("make seed"),
    "npm run demo",
    "git status",
  ],
});
