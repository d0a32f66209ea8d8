import { fence, testRule } from "../../../tests/support/plan.ts";

testRule("interactive", {
  skips: [
    "tool login",
    "tool auth login",
    "vim notes.txt",
    "python3",
    "tool list -X vim",
    "open index.html",
    "openssl req -new -x509",
    "\n" + fence("$ tool lock\nEnter passphrase:", "console"),
    "\n" + fence("$ tool\nhello\n^C", "console"),
  ],
  runs: [
    "tool login --help",
    "$ tool\ntool> add 1 2\n3",
    "$ python3\n>>> 1 + 1\n2",
    "echo key | tool login",
    "python3 -c 'print(1)'",
    "tool open notes",
    "echo 1 | python3",
  ],
});
