/** The containers beside one session. They share its network, so each answers on its `localhost`. */
import { posix } from "node:path";
import type { RunContext } from "../machine/context.ts";
import type { Session } from "../session/session.ts";
import { quote } from "../shell/quote.ts";
import { Box, type Result, type Shell } from "./box.ts";
import { Images, launchOf } from "./images.ts";
import { type Launch, type Mount, neverGranted, type Port, Refusal, type Spec, unsupported } from "./spec.ts";

const READY_SECONDS = 60;
/** A port that only the image names may never open, as when the line gives it another command. */
const EXPOSED_SECONDS = 20;
/** A container that still listens after this many looks, half a second apart, is a server. */
const SERVER_LOOKS = 4;
const MOST_CONTAINERS = 12;

export interface Container {
  readonly spec: Spec;
  readonly imageId: string;
  readonly launch: Launch;
  readonly box: Box;
  /** The line that started it. */
  readonly line: number;
  readonly exposed: readonly number[];
  look(): Promise<Result>;
}

/** The documented command that is being carried out. */
export interface Caller {
  readonly line: number;
  readonly shell: Shell;
  readonly signal: AbortSignal;
}

export class Containers {
  readonly images: Images;
  readonly all: Container[] = [];
  readonly #hosts = new Set(["host.docker.internal"]);

  constructor(
    private readonly session: Session,
    readonly run: RunContext,
    private readonly forward: (port: Port) => Promise<void>,
  ) {
    this.images = new Images(run);
  }

  named(name: string): Container | undefined {
    return this.all.findLast(({ spec }) => spec.names.includes(name));
  }

  /** Compose leaves a container alone unless it has stopped, or its settings or image have changed. */
  async isUpToDate(spec: Spec): Promise<boolean> {
    const container = this.named(spec.names[0]);
    return container !== undefined && JSON.stringify(container.spec) === JSON.stringify(spec) &&
      container.imageId === (await this.images.get(spec.image)).image.id && (await container.look()).code === undefined;
  }

  async start(spec: Spec, caller: Caller, stdin?: string): Promise<Container> {
    spec.mounts.forEach((mount) => this.#checkMount(mount, spec));
    if (this.all.length >= MOST_CONTAINERS) neverGranted(`more than ${MOST_CONTAINERS} containers`);
    const image = await this.images.get(spec.image);
    const launch = launchOf(image, spec);
    // A page often shows several ways to start the same thing, and the reader stops one before trying the next.
    const holdsPort = (other: Container) =>
      other.line !== caller.line &&
      other.spec.ports.some(({ published }) => spec.ports.some((port) => port.published === published));
    for (const other of this.all.filter((other) => other.spec.names[0] === spec.names[0] || holdsPort(other))) {
      await this.remove(other);
    }
    const listening = await listeningPorts(caller.shell);
    const held = spec.ports.find(({ published }) => listening.includes(published))?.published;
    if (held) throw new Refusal("sandbox-limit", `port ${held} is taken`, held);
    const taken = spec.ports.find(({ target }) => listening.includes(target));
    if (taken) {
      throw new Refusal("sandbox-limit", `kibble's containers share one network, where port ${taken.target} is taken`);
    }
    const box = await Box.open(this.run, { from: image.image, network: false, beside: this.session.shareNetwork() });
    try {
      await this.addHosts(spec.names, caller.shell);
      await this.#writeHosts(box.shell);
      for (const mount of spec.mounts.filter(isPath)) await copyIn(mount, box, caller.shell);
      for (const port of spec.ports.filter(isRenumbered)) await this.forward(port);
      await box.shell(`touch ${box.sandbox.folders.scratch}/started`);
      const exposed = image.exposed.filter((port) => !listening.includes(port));
      const look = await box.start(launch, stdin);
      const container = { spec, imageId: image.image.id, launch, box, line: caller.line, exposed, look };
      this.all.push(container);
      return container;
    } catch (error) {
      await box.sandbox.remove();
      throw error;
    }
  }

  /** Each container is told, since Podman gives each a hosts file of its own. */
  async addHosts(names: readonly string[], shell: Shell): Promise<void> {
    for (const name of names) if (/^[\w.-]+$/.test(name)) this.#hosts.add(name);
    await Promise.all([shell, ...this.all.map(({ box }) => box.shell)].map((shell) => this.#writeHosts(shell)));
  }

  async #writeHosts(shell: Shell): Promise<void> {
    await shell(`echo 127.0.0.1 ${[...this.#hosts].join(" ")} >> /etc/hosts`);
  }

  #checkMount(mount: Mount, spec: Spec): void {
    const { work, home } = this.session.folders;
    if (isPath(mount)) {
      const isReaders = [work, home, "/tmp"].some((folder) => `${mount.source}/`.startsWith(`${folder}/`));
      if (!isReaders) neverGranted(`the host's ${mount.source}`);
    } else if (
      this.all.some((other) =>
        other.spec.image !== spec.image && other.spec.mounts.some(({ source }) => source === mount.source)
      )
    ) {
      unsupported(`sharing the volume ${mount.source} between containers`);
    }
  }

  /** Waits as a reader would, until it is healthy or its port answers. A result with a code means that it has ended. */
  async ready(
    { spec, launch, box, exposed, look }: Container,
    { shell, signal }: Caller,
  ): Promise<Result & { isReady: boolean }> {
    const ports = spec.ports.length > 0 ? spec.ports.map(({ target }) => target) : exposed;
    const end = performance.now() + 1000 * (spec.health || spec.ports.length > 0 ? READY_SECONDS : EXPOSED_SECONDS);
    while (true) {
      const result = await look();
      if (result.code !== undefined || performance.now() > end) return { ...result, isReady: false };
      const isHealthy = !spec.health ||
        (await box.execute({ ...launch, entrypoint: [], command: spec.health }, signal)).code === 0;
      const listening = await listeningPorts(shell);
      if (isHealthy && (ports.length === 0 || ports.some((port) => listening.includes(port)))) {
        return { ...result, isReady: true };
      }
      signal.throwIfAborted();
    }
  }

  /** Waits for its end, and brings back what it wrote in its mounts. A server is left running instead. */
  async finish(container: Container, caller: Caller): Promise<Result> {
    const { spec, box, exposed, look } = container;
    if (spec.ports.length > 0) {
      const started = await this.ready(container, caller);
      if ((await look()).code === undefined) return started;
    }
    let result = await look();
    for (let looks = 0; result.code === undefined; result = await look()) {
      caller.signal.throwIfAborted();
      const listening = exposed.length > 0 ? await listeningPorts(caller.shell) : [];
      looks = exposed.some((port) => listening.includes(port)) ? looks + 1 : 0;
      if (looks === SERVER_LOOKS) return result;
    }
    for (const mount of spec.mounts.filter(isPath)) await copyBack(mount, box, caller.shell);
    await this.remove(container);
    return result;
  }

  async remove(container: Container): Promise<void> {
    this.all.splice(this.all.indexOf(container), 1);
    for (const port of container.spec.ports.filter(isRenumbered)) await this.forward({ ...port, target: 0 });
    // Removal goes on in the background, and its ports must be free for the next line.
    if (container.spec.ports.length + container.exposed.length > 0) {
      await container.box.shell("kill -9 -1").catch(() => {});
    }
    await container.box.sandbox.remove();
  }
}

function isPath({ source }: Mount): boolean {
  return source.startsWith("/");
}

function isRenumbered({ published, target }: Port): boolean {
  return published !== target;
}

async function listeningPorts(shell: Shell): Promise<number[]> {
  const table = await shell("cat /proc/net/tcp /proc/net/tcp6");
  return [...table.matchAll(/:([\dA-F]{4}) \S+ 0A /g)].map(([, port]) => parseInt(port, 16));
}

/** Nothing is mounted, since the engine would take the path for one of the host's. */
async function copyIn({ source, target }: Mount, box: Box, shell: Shell): Promise<void> {
  const isFile = await shell(`[ -f ${quote(source)} ] && echo file || mkdir -p ${quote(source)}`);
  if (!isFile) return await box.receive(shell, `-C ${quote(source)} .`, target);
  const [name, folder] = [quote(`./${posix.basename(source)}`), `${box.sandbox.folders.scratch}/mounted`];
  await box.receive(shell, `-hC ${quote(posix.dirname(source))} ${name}`, folder);
  await box.shell(`mkdir -p ${quote(posix.dirname(target))}; mv ${folder}/${name} ${quote(target)}`);
}

async function copyBack({ source, target }: Mount, box: Box, shell: Shell): Promise<void> {
  const tar = await box.shell(
    `cd ${quote(target)} && find . -type f -newer ${box.sandbox.folders.scratch}/started | tar -cf - -T - | base64`,
  );
  if (tar) await shell(`printf %s ${quote(tar)} | base64 -d | tar -xf - -C ${quote(source)}`);
}
