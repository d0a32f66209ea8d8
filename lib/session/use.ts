import type { Session } from "./session.ts";

/** Closes a session after its use, whatever happens. */
export async function withSession<Result>(
  opening: Promise<Session>,
  use: (session: Session) => Promise<Result>,
): Promise<Result> {
  const session = await opening;
  try {
    return await use(session);
  } finally {
    await session.close();
  }
}

/** The session after some preparation. If that fails, it is closed. */
export async function prepared(
  opening: Promise<Session>,
  prepare: (session: Session) => Promise<void>,
): Promise<Session> {
  const session = await opening;
  try {
    await prepare(session);
    return session;
  } catch (error) {
    await session.close();
    throw error;
  }
}

/** As `withSession`, for work that may not need one after all. */
export async function withSessionOnDemand<Result>(
  open: () => Promise<Session>,
  use: (session: () => Promise<Session>) => Promise<Result>,
): Promise<Result> {
  let opening: Promise<Session> | undefined;
  try {
    return await use(() => opening ??= open());
  } finally {
    await opening?.then((session) => session.close(), () => {});
  }
}
