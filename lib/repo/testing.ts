// Real folders and git repositories for the tests of this folder.
import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import type { Problem } from "../problem.ts";
import { openTargets } from "./open.ts";
import type { Repository } from "./repository.ts";

export class Scratch {
  readonly root: string = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "kibble-repo-" }));

  constructor(files: Record<string, string> = {}) {
    this.write(files);
  }

  at(path: string): string {
    return join(this.root, path);
  }

  write(files: Record<string, string>): void {
    for (const [path, text] of Object.entries(files)) {
      Deno.mkdirSync(dirname(this.at(path)), { recursive: true });
      Deno.writeTextFileSync(this.at(path), text);
    }
  }

  git(...args: string[]): void {
    const settings = ["user.name=Test", "user.email=test@example.com", "protocol.file.allow=always"];
    const { success, stderr } = new Deno.Command("git", {
      args: [...settings.flatMap((setting) => ["-c", setting]), ...args],
      cwd: this.root,
      env: { GIT_CONFIG_GLOBAL: "/dev/null" },
    }).outputSync();
    assert.ok(success, new TextDecoder().decode(stderr));
  }

  /** Commits everything in a folder, making it a repository if it is not one. */
  commit(folder = "."): this {
    this.git("-C", folder, "init", "--initial-branch=main");
    this.git("-C", folder, "add", "--all");
    this.git("-C", folder, "commit", "--allow-empty", "--message=Change");
    return this;
  }

  async open(path = "."): Promise<Repository> {
    const [target] = await openTargets([this.at(path)]);
    if ("problem" in target) throw target.problem;
    return target.repository;
  }

  async problem(path = "."): Promise<Problem> {
    const [target] = await openTargets([this.at(path)]);
    assert.ok("problem" in target, `${path} opened`);
    return target.problem;
  }

  [Symbol.dispose](): void {
    Deno.removeSync(this.root, { recursive: true });
  }
}
