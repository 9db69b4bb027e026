import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { onTestFinished } from "vitest";
import { scratchFolder } from "../../support/scratch.mjs";

/** Starts a server that prints its address on descriptor 3. It is ended with the test, and its clients follow. */
async function serve(program, args, env) {
  const server = spawn(program, args, { env, stdio: ["ignore", "ignore", "ignore", "pipe"] });
  const ended = once(server, "exit");
  onTestFinished(async () => {
    server.kill();
    await ended;
  });
  const [address] = await once(server.stdio[3], "data");
  return String(address).trim();
}

/** A screen and a session bus of the test's own. The bus can start GNOME Terminal's server and nothing else. */
export async function privateDesktop(base) {
  const folder = scratchFolder();
  const display = await serve("Xvfb", ["-displayfd", "3", "-nolisten", "tcp", "-screen", "0", "1024x768x24"], base);
  const env = { ...base, DISPLAY: `:${display}`, XDG_RUNTIME_DIR: folder, LANG: "C.UTF-8", NO_AT_BRIDGE: "1" };

  const service = "/usr/share/dbus-1/services/org.gnome.Terminal.service";
  if (fs.existsSync(service)) fs.copyFileSync(service, path.join(folder, path.basename(service)));
  const config = path.join(folder, "bus.conf");
  fs.writeFileSync(
    config,
    `<busconfig><type>session</type><listen>unix:dir=${folder}</listen><servicedir>${folder}</servicedir>
    <policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>`,
  );
  env.DBUS_SESSION_BUS_ADDRESS = await serve("dbus-daemon", [`--config-file=${config}`, "--print-address=3"], env);

  const visibleWindows = (windowClass) =>
    execFileSync("xdotool", ["search", "--onlyvisible", "--class", windowClass], { env, encoding: "utf8" })
      .trim()
      .split("\n");
  return { env, visibleWindows };
}
