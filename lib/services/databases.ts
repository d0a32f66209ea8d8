/** Database servers from Debian's packages, which run in the session itself. */
import type { Database } from "../plan/services.ts";
import type { Session } from "../session/session.ts";

const SECONDS = 90;

/** The reader's own account can use the server without a password. */
const ONCE_STARTED: Partial<Record<Database["name"], string>> = {
  postgresql: `sed -i -E 's/(peer|md5|scram-sha-256)$/trust/' /etc/postgresql/*/*/pg_hba.conf
    /etc/init.d/postgresql reload
    until psql -U postgres -c ''; do sleep 0.2; done
    createuser -U postgres --superuser "$(id -un)" && createdb`,
};

/** One that could not be installed is passed over, and the lines that miss it say so. */
export async function controlDatabases(
  session: Session,
  databases: readonly Database[],
  verb: "start" | "stop",
): Promise<void> {
  for (const { name } of databases) {
    const next = verb === "start" && ONCE_STARTED[name] || ":";
    await session.ask(`{ setsid -w /etc/init.d/${name} ${verb} && { ${next}; }; } > /dev/null 2>&1`, SECONDS);
  }
}
