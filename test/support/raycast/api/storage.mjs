import fs from "node:fs";
import path from "node:path";
import { workerData } from "node:worker_threads";
import { strict } from "./strict.mjs";

/** A folder of the host's own, under the command's home. */
export function raycastFolder(name) {
  const folder = path.join(workerData.home, ".raycast", name);
  fs.mkdirSync(folder, { recursive: true });
  return folder;
}

/** A map that outlives the launch. Every change reads the file first, since another command may have written it. */
class StoredMap {
  #file;
  #entries;

  constructor(name) {
    this.#file = path.join(raycastFolder("storage"), `${encodeURIComponent(name)}.json`);
  }

  get entries() {
    return (this.#entries ??= new Map(
      fs.existsSync(this.#file) ? JSON.parse(fs.readFileSync(this.#file, "utf8")) : [],
    ));
  }

  get = (key) => this.entries.get(key);
  set = (key, value) => void this.change((entries) => entries.set(key, value));

  change(edit) {
    this.#entries = undefined;
    const result = edit(this.entries);
    fs.writeFileSync(`${this.#file}.${process.pid}`, JSON.stringify([...this.entries]));
    fs.renameSync(`${this.#file}.${process.pid}`, this.#file);
    return result;
  }
}

/** The values of dropdowns with `storeValue`. */
export const remembered = new StoredMap(`remembered-${workerData.name}`);

const local = new StoredMap("local");

export const LocalStorage = strict("LocalStorage", {
  getItem: async (key) => local.get(key),
  setItem: async (key, value) => local.set(key, value),
  removeItem: async (key) => void local.change((entries) => entries.delete(key)),
  allItems: async () => Object.fromEntries(local.entries),
  clear: async () => local.change((entries) => entries.clear()),
});

const caches = new Map();

export class Cache {
  #stored;
  #capacity;
  #subscribers = new Set();

  constructor({ namespace = "", capacity = 10 * 2 ** 20 } = {}) {
    if (!caches.has(namespace)) caches.set(namespace, new StoredMap(`cache-${namespace}`));
    this.#stored = caches.get(namespace);
    this.#capacity = capacity;
  }

  get isEmpty() {
    return this.#stored.entries.size === 0;
  }

  get = (key) => this.#stored.get(key);
  has = (key) => this.#stored.entries.has(key);

  /** Past the capacity, the entries that were written longest ago go. */
  set(key, data) {
    if (typeof data !== "string") throw new TypeError(`Cache holds strings, and "${key}" is ${typeof data}.`);
    this.#stored.change((entries) => {
      entries.delete(key);
      entries.set(key, data);
      let size = 0;
      for (const [name, text] of [...entries].reverse()) {
        if ((size += Buffer.byteLength(text)) > this.#capacity) entries.delete(name);
      }
    });
    this.#notify(key, data);
  }

  remove(key) {
    const removed = this.#stored.change((entries) => entries.delete(key));
    this.#notify(key);
    return removed;
  }

  clear({ notifySubscribers = true } = {}) {
    this.#stored.change((entries) => entries.clear());
    if (notifySubscribers) this.#notify();
  }

  // @raycast/utils passes this on without its object.
  subscribe = (subscriber) => {
    this.#subscribers.add(subscriber);
    return () => this.#subscribers.delete(subscriber);
  };

  #notify(key, data) {
    for (const subscriber of this.#subscribers) subscriber(key, data);
  }
}
