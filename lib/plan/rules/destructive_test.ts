import { fence, testRule } from "../../../tests/support/plan.ts";

testRule("destructive", {
  skips: [
    "pip uninstall tool",
    "rm -rf ~",
    "tool fill /dev/sda",
    "rm -r ~/.config/tool",
    "There is no undo:" + fence("tool drop"),
    "rm -rf *",
    "sudo rm /usr/local/bin/tool",
    "git reset --hard",
    "sudo reboot",
    "tool self update",
    "find . -name '*.md' -delete",
    "tool list | xargs rm",
    "# tool\n## Uninstall\n" + fence("rm -r ~/.tool"),
  ],
  runs: [
    "rm out.txt",
    "rm -rf build",
    "tool remove item",
    "tool update",
    "tool rm item",
  ],
});
