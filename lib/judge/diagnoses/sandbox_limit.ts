import { type Diagnosis, lineMatching, skipped } from "../case.ts";

const LIMIT =
  /No space left on device|\bENOSPC\b|Disk quota exceeded|Cannot allocate memory|heap out of memory|^MemoryError|fork: (?:retry: )?Resource temporarily|: Operation not permitted|\bEPERM: |Read-only file system|permission denied on key|\/(?:proc|sys)\/\S+: Permission denied|not been booted with systemd|Failed to connect to bus|\/dev\/(?:fuse|kvm|net\/tun|snd|video)|(?:run|running) (?:\w+ ){0,2}as root is not|(?:must not|cannot|do not|don't) (?:be )?run (?:\w+ ){0,2}as root/i;

export const sandboxLimit: Diagnosis = ({ evidence, complaint }) => {
  if (evidence.outOfMemory) return skipped("sandbox-limit", "it ran out of the sandbox's memory");
  const said = lineMatching(complaint, LIMIT);
  return said ? skipped("sandbox-limit", `the sandbox does not allow it: ${said}`) : undefined;
};
