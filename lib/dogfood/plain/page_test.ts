import assert from "node:assert/strict";
import { elementsFor, shows } from "./page.ts";

/** One page, as each browser gives it. */
const PAGES = {
  playwright: String.raw`### Open tabs
- 0: (current) [Tab title](http://app/)
### Page
- Page Title: Tab title
### Snapshot
- paragraph [ref=e1]:
  - text: Hi
  - strong [ref=e2]: Ada
  - text: ", it's [new] \"here\""
- 'button "It''s: on" [ref=e3]'
- link [ref=e4] [cursor=pointer]:
  - /url: /hidden
  - img "Logo" [ref=e5]
- textbox "Note" [ref=e6]: typed
- combobox "Region" [ref=e7]:
  - option "Europe"
### Events
- New console entries: console.log`,
  "agent-browser": String.raw`- paragraph
  - StaticText "Hi Ada, it's [new] \"here\""
- button "It's: on" [disabled, ref=e3]
- link "Logo" [ref=e4]
  - image "Logo"
- textbox "Note" [ref=e6]: typed
  - StaticText "typed"
- combobox "Region" [expanded=false, ref=e7]: Asia
  - option "Europe" [ref=e8]`,
  stagehand: `[0-1] RootWebArea: Tab title
  [0-2] scrollable, html
    [0-10] StaticText: Hi
    [0-11] StaticText: Ada
    [0-12] StaticText: , it's [new] "here"
    [0-3] button: It's: on
    [0-4] link: Logo
    [0-6] textbox: Note
      [0-13] StaticText: typed
    [0-7] select: Region
      [0-8] option: Europe [selected]`,
};

for (const [browser, page] of Object.entries(PAGES)) {
  Deno.test(`plain steps: find elements by name in a snapshot of ${browser}`, () => {
    const found = (verb, target, isExact = true) =>
      elementsFor({ verb, target }, page, isExact).map(({ ref }) => ref.at(-1)).join();
    assert.deepEqual(
      [found("click", "it's: on"), found("click", "Logo"), found("fill", "Note"), found("choose", "Region")],
      ["3", "4", "6", "7"],
    );
    assert.deepEqual([found("click", "Log", false), found("click", "Log"), found("click", "Note")], ["4", "", ""]);
  });

  Deno.test(`plain steps: see only what the page says in a snapshot of ${browser}`, () => {
    assert.ok(shows(page, `Hi Ada, it's [new] "here"`));
    const unseen = ["typed", "Europe", "Tab title", "hidden", "console", "ref=", "button", "StaticText", "HiAda"];
    assert.deepEqual(unseen.filter((text) => shows(page, text)), []);
  });
}
