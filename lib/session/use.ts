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
