import { quote } from "../../shell/quote.ts";
import { buildAndRun, type Driver } from "../driver.ts";
import { hasMain } from "./language.ts";

/** A program is built as one more binary of the reader's crate, which depends on the library. */
export const driver: Driver = {
  files: {},
  command(request) {
    // rustdoc hides the lines that start with `# `.
    const shown = request.code.replace(/^([ \t]*)#(?: |$)/gm, "$1");
    // On the first line, so that every other keeps its number.
    const code = hasMain(request.code)
      ? shown
      : `fn main() -> Result<(), Box<dyn std::error::Error>> { {${shown}\n}; Ok(()) }`;
    const build = [
      `cd "\${KIBBLE_RUST_CRATE:-${request.folder}}"`,
      `[ -e Cargo.toml ] || cargo init -q --name reader --vcs none`,
      `mkdir -p src/bin && printf '%s\\n' ${quote(code)} > src/bin/snippet.rs`,
      `cargo build -q --color never --target-dir target --bin snippet && cp target/debug/snippet "$program"`,
    ];
    return buildAndRun(request, "cargo", build.join("; "));
  },
  provide({ checkout, project, installed, name, blocks }) {
    // A block of Cargo.toml is the install, and says which features the reader has.
    const entry = new RegExp(
      String.raw`^(?:\[dependencies\.${name}\][^[]*?|${name} *= *\{[^}]*?)features *= *\[([^\]]*)`,
      "m",
    );
    const listed = blocks.map((text) => text.match(entry)?.[1]).find(Boolean)?.match(/(?<=")[\w-]+(?=")/g);
    const features = listed ? ` --features ${listed.join(",")}` : "";
    return [
      `export KIBBLE_RUST_CRATE=${quote(project)}; cd ${quote(project)}`,
      installed ? "" : `cargo init --name reader --vcs none; cargo add --path ${quote(checkout)}${features}`,
      // `cargo add` downloads nothing, and the snippets may have no network.
      `cargo build --target-dir target`,
    ].join("\n");
  },
};
