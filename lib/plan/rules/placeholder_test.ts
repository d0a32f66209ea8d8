import { fence, testRule } from "../../../tests/support/plan.ts";

testRule("placeholder", {
  skips: [
    "tool --key <api-key>",
    "tool <file> out.txt",
    "tool path/to/file",
    "export KEY=YOUR_API_KEY",
    "tool --token xxxxxxxx",
    "tool -E .git …",
    "tool -r age1bob...",
    "tool https://host.tld/file.md",
    "tool FILE",
    "tool -H 'Authorization: Bearer <YOUR TOKEN>'",
    "tool get {name}",
    "Replace `demo` with the name of your project:\n" + fence("tool new demo"),
  ],
  runs: [
    "sort < in > out",
    "tool spin Loading...",
    "$ tool fill 'Dear <name>' {name}\nDear you",
    "tool '<b>bold</b>'",
    "tool ./... | tool",
    "tool '{a}'",
    "mktemp /tmp/a.XXXXXX",
    "echo 'Loading...'",
    "tool -X GET",
    "cat <<EOF\n<name>\nEOF",
    "tool 'select * from t'",
    "diff <(tool a) <(tool b)",
  ],
});
