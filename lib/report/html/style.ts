export const STYLE = `
:root { color-scheme: light dark; --ink: light-dark(#1f2328, #e6edf3); --soft: light-dark(#59636e, #9aa4af);
  --paper: light-dark(#fff, #0f1318); --line: light-dark(#d8dee4, #313842); --tone: var(--soft); }
.passed { --tone: light-dark(#177233, #4cc463); }
.failed { --tone: light-dark(#c4202b, #ff7b72); }
.unsettled { --tone: light-dark(#8a5c00, #e3b341); }
.skipped { --tone: var(--soft); }
* { box-sizing: border-box; }
body { margin: 0 auto; max-width: 68rem; padding: 2rem 1rem 4rem; background: var(--paper); color: var(--ink);
  font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; color: var(--tone); font-size: 1.7rem; }
h2 { margin: 2.2rem 0 .6rem; font-size: 1.15rem; }
p { margin: .3rem 0; }
a { color: inherit; }
small { color: var(--soft); font-size: 13px; font-weight: normal; }
pre, code, .row { font: 13px/1.55 ui-monospace, Menlo, Consolas, monospace; white-space: pre-wrap; }
pre { margin: .4rem 0; padding: .5rem .7rem; max-height: 28rem; overflow: auto; border: 1px solid var(--line);
  border-radius: 6px; background: var(--paper); }
pre span { color: var(--tone); }
.badge { padding: 0 .5em; border: 1px solid var(--tone); border-radius: 1em; color: var(--tone);
  font: 600 11px/1.7 system-ui, sans-serif; white-space: nowrap; }
.scroll { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; overflow-wrap: normal; }
th, td { padding: .3rem 1rem .3rem 0; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top; }
th { color: var(--soft); font-size: 13px; }
td:not(:last-child) { white-space: nowrap; }
article, .marked { border-left: 3px solid var(--tone); background: color-mix(in srgb, var(--tone) 8%, transparent); }
article { margin: .7rem 0; padding: .5rem .9rem; }
.document { padding: .4rem 0; border: 1px solid var(--line); border-radius: 6px; }
.row { display: grid; grid-template-columns: 3.4rem minmax(0, 1fr); min-height: 1.55em; }
.row::before { content: attr(data-line); padding-right: .9rem; color: var(--soft); text-align: right; }
.document > .row { padding: 0 .6rem 0 3px; color: var(--soft); }
.document > .heading { color: var(--ink); font-weight: bold; }
summary, .idle { display: flex; gap: .6rem; align-items: start; padding: .1rem .6rem .1rem 0; }
summary > div, .idle > div { flex: 1; min-width: 0; }
summary { cursor: pointer; }
summary .badge::after { content: " ▸"; }
[open] > summary .badge::after { content: " ▾"; }
.about { padding: .1rem .8rem .5rem 3.4rem; }
.earlier > summary { display: list-item; color: var(--soft); font-size: 13px; }
#coverage td:first-child { white-space: normal; overflow-wrap: anywhere; }
meter { width: min(8rem, 12vw); }
fieldset { margin: 1.6rem 0 0; border: 1px solid var(--line); border-radius: 6px; }
label { display: inline-block; margin-right: 1rem; cursor: pointer; }
body:has(#only-findings:checked) :is(#checks, #skips, .page:not(:has(.failed, .unsettled))),
body:has(#only-findings:checked) .document > :not(.failed, .unsettled, .heading),
body:has(#only-skips:checked) :is(#checks, #findings, .page:not(:has(details.skipped))),
body:has(#only-skips:checked) .document > :not(details.skipped, .heading) { display: none; }
:target { outline: 2px solid var(--tone); }
`;
