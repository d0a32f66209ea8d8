import { testRule } from "../../../tests/support/plan.ts";

testRule("synopsis", {
  skips: [
    "tool [OPTIONS] FILE",
    "tool [-v] run",
    "tool bump major|minor|patch",
    "tool -s [dark|light]",
    "tool {start|stop}",
    "tool --color[=WHEN]",
    "tool FILES...",
  ],
  runs: [
    "tool '[1, 2]'",
    "tool [a-z]*.txt",
    "[ -f x ] && tool",
    "tool {a,b}.txt",
    "echo [done]",
    "tool list|sort|uniq",
    "tool '.[] | .id'",
  ],
});
