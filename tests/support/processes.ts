import { existsSync, readdirSync, readFileSync } from "node:fs";

export const canSeeProcesses = existsSync("/proc/self/stat");

function read(pid, name) {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "utf8");
  } catch {
    return "";
  }
}

/** Every process that `pid` started, directly or not. */
export function descendants(pid) {
  const threads = existsSync(`/proc/${pid}/task`) ? readdirSync(`/proc/${pid}/task`) : [];
  const children = threads.flatMap((thread) =>
    read(pid, `task/${thread}/children`).split(" ").filter(Boolean),
  );
  return children.flatMap((child) => [Number(child), ...descendants(child)]);
}

/** Empty once the process has ended. */
export const commandLine = (pid) => read(pid, "cmdline").replaceAll("\0", " ");
