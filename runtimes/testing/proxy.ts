import { connect, type Server, type Socket } from "node:net";
import { socketPath } from "../engine/dial.ts";

export interface Proxy extends Disposable {
  /** Everything that clients have sent. */
  readonly heard: () => string;
}

/** Makes a listening server pass its connections on to an engine. Disposing of it is the engine's death. */
export function forward(server: Server, engine: string, event = "connection"): Proxy {
  const sockets = new Set<Socket>();
  let heard = "";
  server.on(event, (client: Socket) => {
    const upstream = connect({ path: socketPath(engine)!, allowHalfOpen: true });
    for (const socket of [client, upstream]) {
      sockets.add(socket.on("error", () => [client, upstream].forEach((end) => end.destroy())));
    }
    client.on("data", (chunk) => heard += chunk.length < 4096 ? chunk : "").pipe(upstream).pipe(client);
  });
  return {
    heard: () => heard,
    [Symbol.dispose]() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
