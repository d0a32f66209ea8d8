import assert from "node:assert/strict";
import { Recorder } from "./recording.ts";

const PAGE = `- textbox "Name" [ref=e1]
- textbox "Password" [ref=e2]
- combobox "Region" [ref=e3]
- link "Edit" [ref=e4]
- link "Edit" [ref=e5]`;
const OPEN = ["browser_navigate", { url: "http://app:80/users" }];
const CHECK = ["check", { text: "Hello user, {{name}}" }];

function recorded(...calls) {
  const recorder = new Recorder();
  for (const [tool, args] of calls) recorder.note(tool, args, PAGE);
  const variables = { base_url: "http://app:80", user_email: "user", user_password: 's3"cret' };
  return recorder.text("journey", variables).trim().split("\n").slice(1);
}

Deno.test("a recording names the very element, and holds variables in place of whole values", () => {
  const fields = [{ type: "textbox", target: "e1", value: "user" }, { type: "combobox", target: "e3", value: "Asia" }];
  assert.deepEqual(
    recorded(
      OPEN,
      ["browser_find", { text: "Name" }],
      ["browser_fill_form", { fields }],
      ["browser_type", { target: "e2", text: "{{user_password}}" }],
      ["browser_type", { target: "e2", text: 's3"cret', submit: true }],
      ["browser_click", { target: "e5" }],
      ["browser_handle_dialog", { accept: true }],
      CHECK,
    ),
    [
      "- Open {{base_url}}/users",
      '- Fill "Name" with "{{user_email}}"',
      '- Choose "Asia" in "Region"',
      '- Fill "Password" with "{{user_password}}"',
      '- Fill "Password" with "{{user_password}}"',
      "- Press Enter",
      '- Click the 2nd "Edit" link',
      "- Accept the dialog",
      '- See "Hello {{user_email}}, \\{{name}}"',
    ],
  );
});

Deno.test("a recording that checks nothing, or would replay another way, is refused with the reason", () => {
  assert.throws(() => recorded(OPEN), /stated no check/);
  assert.throws(() => recorded(["check", { text: "Error", absent: true }]), /do not read back/);
  for (
    const call of [
      ["browser_hover", { target: "e4" }],
      ["browser_click", { target: "e4", doubleClick: true }],
      ["browser_click", { target: "#save" }],
      ["browser_select_option", { target: "e3", values: ["a", "b"] }],
    ]
  ) assert.throws(() => recorded(OPEN, call, CHECK), new RegExp(`cannot say its call of ${call[0]}`));
});
