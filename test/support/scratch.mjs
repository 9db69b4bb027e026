import fs from "node:fs";
import os from "node:os";
import path from "node:path";

/** A new empty folder. Under test it lies in the scratch home, which is removed afterwards. */
export const scratchFolder = () => fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "s-")));
