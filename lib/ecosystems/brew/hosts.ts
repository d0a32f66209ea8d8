const REQUEST_SECONDS = 30;
const MOST_REDIRECTS = 3;

/** A host gave no usable answer, which says nothing about the formula. */
export class Unreachable extends Error {
  override name = "Unreachable";
}

/** Reads the files under one address. A file that is not there is undefined; any other trouble is Unreachable. */
export interface Host {
  has(path: string): Promise<boolean>;
  json(path: string): Promise<unknown>;
}

/** Paths come from untrusted documents, so no request ever leaves `base`'s origin, by a redirect either. */
export function hostAt(base: string, signal?: AbortSignal): Host {
  const read = new Map<string, Promise<unknown>>();
  const shown = URL.parse(base)?.host || base;

  async function get(path: string): Promise<Response | undefined> {
    let url = new URL(`${base.replace(/\/+$/, "")}/${path}`);
    const timeout = AbortSignal.timeout(REQUEST_SECONDS * 1000);
    for (let redirects = 0;; redirects++) {
      const response = await fetch(url, { redirect: "manual", signal: AbortSignal.any([timeout, signal ?? timeout]) });
      if (response.ok) return response;
      await response.body?.cancel();
      if (response.status === 404) return undefined;
      const location = response.headers.get("location");
      const next = location === null ? undefined : new URL(location, url);
      if (next?.origin !== url.origin || redirects === MOST_REDIRECTS) throw new Error(`HTTP ${response.status}`);
      url = next;
    }
  }

  function unreachable(cause: unknown): never {
    signal?.throwIfAborted();
    const why = cause instanceof Error && /^HTTP \d+$/.test(cause.message) ? ` (${cause.message})` : "";
    throw new Unreachable(`${shown} gave no usable answer${why}`, { cause });
  }

  return {
    has: (path) =>
      get(path).then(async (response) => {
        await response?.body?.cancel();
        return response !== undefined;
      }).catch(unreachable),
    json(path) {
      if (!read.has(path)) read.set(path, get(path).then((response) => response?.json()).catch(unreachable));
      return read.get(path) as Promise<unknown>;
    },
  };
}
