// Builds a small invented store in a scratch home, and prints its timeline.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { ago, DAY, Home, HOUR, MINUTE } from "../test/support/home.mjs";

const home = new Home();
const shop = home.folder("shop-api");
const git = (...args) =>
  execFileSync("git", ["-C", shop, ...args], { env: { ...home.env, PATH: process.env.PATH }, stdio: "ignore" });

try {
  git("init", "-b", "fix/pool-leak");
  home.write("code/shop-api/pool.js", "export const size = 10;\n");

  home
    .session({ cwd: shop, branch: "fix/pool-leak", at: ago(12 * MINUTE) })
    .exchange("Why does the connection pool leak under load?", "A failed query never releases its client.")
    .prompt("Fix it and add a test")
    .tool("Edit", { file_path: `${shop}/pool.js` })
    .reply("The client is now released in a finally block, and the new test passes.")
    .title("Fix connection pool leak");
  home
    .session({ project: "web app", branch: "dark-mode", model: "claude-sonnet-4-6", at: ago(3 * HOUR) })
    .exchange("Plan the dark mode toggle", "Start with CSS variables.")
    .prompt("Keep the choice in local storage")
    .title("Dark mode toggle");
  home
    .session({ cwd: shop, at: ago(DAY + HOUR) })
    .exchange("The billing webhooks keep retrying", "Retries now back off and stop after five attempts.")
    .rename("billing-retries");

  const style = process.stdout.isTTY ? "--color" : "--plain";
  process.stdout.write(home.output(["--dirty", style], { env: { COLUMNS: String(process.stdout.columns ?? 100) } }));
} finally {
  fs.rmSync(home.path, { recursive: true });
}
