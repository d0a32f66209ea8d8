import { testRule } from "../../../tests/support/plan.ts";

testRule("credentials", {
  skips: [
    "aws s3 ls",
    "kubectl get pods | tool",
    "tool -i ~/.ssh/id_ed25519",
  ],
  runs: [
    "tool credentials",
    "ssh-keygen -f ~/.ssh/id_test -N ''",
    "tool --key key.txt",
  ],
});
