import { fence, testRule } from "../../../tests/support/plan.ts";

testRule("long-running", {
  skips: [
    "tool build --watch",
    "tail -f log.txt",
    "watch tool",
    "while true; do tool; done",
    "# tool\n\ntool restarts your app whenever a file changes.\n\n## Use\n" + fence("tool app.js"),
    "It runs until you stop it:\n" + fence("tool tick"),
  ],
  runs: [
    "tool serve",
    "With `--watch` it runs until you stop it." + fence("tool --watch a\ntool a"),
    "tool --watch &",
    "timeout 2 tail -f log.txt",
    "# tool\n\ntool restarts your app whenever a file changes.\n\n## Use\n" + fence("tool --help"),
    "tail -n 3 log.txt",
  ],
});
