import fs from "node:fs";

function statusFields(pid) {
  try {
    const stat = fs.readFileSync(`/proc/${pid}/stat`, "utf8");
    return stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  } catch {
    return [];
  }
}

/** In a container an orphan can stay a zombie for good, and a zombie still answers signal 0. */
export function isAlive(pid) {
  const [state = "X"] = statusFields(pid);
  return state !== "X" && state !== "Z";
}

/** The pid of the first process in the same terminal, which is what tmux knows a pane by. */
export const sessionLeaderOf = (pid) => Number(statusFields(pid)[3]);

export const workingFolderOf = (pid) => fs.readlinkSync(`/proc/${pid}/cwd`);
