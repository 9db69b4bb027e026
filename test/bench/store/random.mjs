import { createCipheriv, createHash } from "node:crypto";

const ZEROS = Buffer.alloc(1 << 16);

/** Seeded randomness. The key stream of a cipher is fast, well mixed and the same on every machine. */
export class Random {
  #cipher;
  #block = Buffer.alloc(0);
  #offset = 0;

  constructor(seed) {
    const key = createHash("sha256").update(String(seed)).digest();
    this.#cipher = createCipheriv("aes-256-ctr", key, Buffer.alloc(16));
  }

  bytes(count) {
    return this.#cipher.update(Buffer.alloc(count));
  }

  /** At least 0 and less than 1. */
  fraction() {
    if (this.#offset === this.#block.length) [this.#block, this.#offset] = [this.#cipher.update(ZEROS), 0];
    this.#offset += 4;
    return this.#block.readUInt32LE(this.#offset - 4) / 2 ** 32;
  }

  between(least, most) {
    return least + Math.floor(this.fraction() * (most - least + 1));
  }

  happens(probability) {
    return this.fraction() < probability;
  }

  oneOf(items) {
    return items[this.between(0, items.length - 1)];
  }

  /** A log-normal whole number: mostly near the median, with a long tail. */
  around(median, spread, most = Infinity) {
    const gaussian = Math.sqrt(-2 * Math.log1p(-this.fraction())) * Math.sin(2 * Math.PI * this.fraction());
    return Math.min(most, Math.ceil(median * Math.exp(spread * gaussian)));
  }

  uuid() {
    return this.bytes(15)
      .toString("hex")
      .replace(/(.{8})(.{4})(.{3})(.{3})/, "$1-$2-4$3-8$4-");
  }
}

export const listOf = (length, make) => Array.from({ length }, (_, index) => make(index));
