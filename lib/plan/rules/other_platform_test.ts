import { fence, testRule } from "../../../tests/support/plan.ts";

testRule("other-platform", {
  skips: [
    "sudo pacman -S tool",
    "sudo apt install tool",
    "tool | pbcopy",
    "tool.exe run",
    "set TOOL=1",
    "tool run # Windows",
    "\n" + fence("tool run", "powershell"),
    "## macOS\n" + fence("tool run"),
    "## macOS (Homebrew)\n" + fence("tool run"),
    "## Windows installation\n" + fence("tool run"),
    "## Arch Linux\n" + fence("tool run"),
    "On Windows, run:\n" + fence("tool run"),
    "\n" + fence("PS> tool run", "console"),
  ],
  runs: [
    "docker run acme/tool",
    "## Linux and macOS\n" + fence("tool run"),
    "On macOS or Linux:\n" + fence("tool run"),
    "## Sliding windows\n" + fence("tool run"),
    "It also converts Windows line ends:\n" + fence("tool run"),
    "# tool for macOS\n## Usage\n" + fence("tool run"),
    "## Managing Windows\n" + fence("tool run"),
    "Start it (on Windows use py):\n" + fence("python3 -m tool"),
    "python3 -m tool  # on Windows use py",
    "tool brew coffee",
    "sed -i 's/a/b/' x",
  ],
});
