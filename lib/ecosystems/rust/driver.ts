import { quote } from "../../shell/quote.ts";
import { buildAndRun, type Driver } from "../driver.ts";

/** A program is built as one more binary of the reader's crate, which depends on the library. */
export const driver: Driver = {
  files: {},
  command(request) {
    // rustdoc hides the lines that start with `# `.
    const code = request.code.replace(/^([ \t]*)#(?: |$)/gm, "$1");
    const build = [
      `cd "\${KIBBLE_RUST_CRATE:-${request.folder}}"`,
      `[ -e Cargo.toml ] || cargo init -q --name reader --vcs none`,
      `mkdir -p src/bin && printf '%s\\n' ${quote(code)} > src/bin/snippet.rs`,
      `cargo build -q --color never --target-dir target --bin snippet && cp target/debug/snippet "$program"`,
    ];
    return buildAndRun(request, "cargo", build.join("; "));
  },
  provide({ checkout, project, installed }) {
    return [
      `export KIBBLE_RUST_CRATE=${quote(project)}; cd ${quote(project)}`,
      installed ? "" : `cargo init --name reader --vcs none; cargo add --path ${quote(checkout)}`,
      // `cargo add` downloads nothing, and the snippets may have no network.
      `cargo build --target-dir target`,
    ].join("\n");
  },
};
