/** Loaded into a measured process, to print its peak resident memory in KiB as it ends. */
addEventListener("unload", () => {
  console.error(`peak ${Deno.readTextFileSync("/proc/self/status").match(/^VmHWM:\s*(\d+)/m)![1]}`);
});
