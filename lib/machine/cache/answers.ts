import { join } from "node:path";
import { cacheFolder } from "../../../runtimes/local/folders.ts";

const MOST_CHARACTERS = 4 * 1024 * 1024;

/** What is known without a container. `isLasting` says whether a new answer will hold next time too. */
export type Recall = <Answer>(
  question: string,
  ask: () => Promise<Answer>,
  isLasting?: (answer: Answer) => boolean,
) => Promise<Answer>;

export const ALWAYS_ASK: Recall = (_, ask) => ask();

function folder(): string {
  return join(cacheFolder(Deno.env.toObject()), "answers");
}

/** What a kept snapshot has answered, on the host's disk. It only saves time, so a file that fails is done without. */
export class Answers {
  readonly #known: Map<string, unknown>;
  #hasNews = false;

  /** What was answered under another `scope` is forgotten. */
  constructor(private readonly key: string, private readonly scope: string) {
    try {
      const saved = JSON.parse(Deno.readTextFileSync(join(folder(), `${key}.json`)));
      this.#known = new Map(saved.scope === scope ? saved.answers : []);
    } catch {
      this.#known = new Map();
    }
  }

  readonly recall: Recall = async <Answer>(
    question: string,
    ask: () => Promise<Answer>,
    isLasting = (answer: Answer): boolean => answer !== undefined,
  ) => {
    if (this.#known.has(question)) return this.#known.get(question) as Answer;
    const answer = await ask();
    if (!isLasting(answer)) return answer;
    this.#known.set(question, answer);
    this.#hasNews = true;
    return answer;
  };

  async save(): Promise<void> {
    const text = this.#hasNews && JSON.stringify({ scope: this.scope, answers: [...this.#known] });
    if (!text || text.length > MOST_CHARACTERS) return;
    await Deno.mkdir(folder(), { recursive: true, mode: 0o700 });
    const draft = await Deno.makeTempFile({ dir: folder() });
    await Deno.writeTextFile(draft, text);
    await Deno.rename(draft, join(folder(), `${this.key}.json`));
  }
}

/** Removes the answers of these snapshots, and any from before `oldest`, whose snapshots no run will use. */
export async function dropAnswers(keys: readonly string[], oldest = 0): Promise<void> {
  const files = await Array.fromAsync(Deno.readDir(folder())).catch(() => []);
  await Promise.allSettled(files.map(async ({ name }) => {
    const path = join(folder(), name);
    const isDiscarded = keys.includes(name.replace(/\.json$/, ""));
    if (isDiscarded || (await Deno.stat(path)).mtime!.getTime() < oldest) await Deno.remove(path);
  }));
}
