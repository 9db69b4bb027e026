import { listOf } from "./random.mjs";

const EVERYDAY = `the a to is of and it in that I for this we not with on now so test file you be can but will should
  error then when fix add run from change code one all use need new build check call type value list read write
  branch commit server client cache request schema retry handler module deploy timeout parser`.split(/\s+/);
// No j, q, x, y or z: planted words hold one of those, so they never arise by chance.
const ONSETS = "b c d f g h l m n p r s t v w st tr pr n r s t".split(" ");
const RHYMES = "a e i o u a e i o en er in on".split(" ");
const FLOURISHES = [" — café", " → naïve", " ✓", " 完了", " «größer»", ' "as is"'];
const COINED_WORDS = 100_000;
const SOURCE_LINES = 150_000;
const NOISE_BYTES = 4_000_000;

/** Made-up prose, source code and base64. */
export class Text {
  constructor(random) {
    this.random = random;
    const syllable = () => random.oneOf(ONSETS) + random.oneOf(RHYMES);
    const coined = listOf(COINED_WORDS, () => listOf(random.between(2, 4), syllable).join(""));
    this.vocabulary = [...new Set([...EVERYDAY, ...coined])];
    // Bulk is cut from these two, since composing a gigabyte word by word would take minutes.
    this.allSource = listOf(SOURCE_LINES, () => this.#sourceLine()).join("\n");
    this.allNoise = random.bytes(NOISE_BYTES).toString("base64");
  }

  /** The logarithm of the rank is uniform, which is Zipf's law. */
  word() {
    return this.vocabulary[Math.floor(Math.exp(Math.log(this.vocabulary.length) * this.random.fraction())) - 1];
  }

  phrase(words = this.random.between(3, 6)) {
    let text = capitalized(this.word());
    while (--words > 0) text += ` ${this.word()}`;
    return text;
  }

  prose(length) {
    const { random } = this;
    let text = "";
    while (text.length < length) {
      text += this.phrase(random.between(4, 16));
      if (random.happens(0.12)) text += ` (\`lib/${this.word()}.ts\`)`;
      if (random.happens(0.08)) text += random.oneOf(FLOURISHES);
      text += random.happens(0.3) ? ".\n\n" : ". ";
    }
    return text.trimEnd();
  }

  source(length) {
    return this.#cut(this.allSource, length);
  }

  base64(length) {
    return this.#cut(this.allNoise, length);
  }

  #cut(whole, length) {
    const start = this.random.between(0, Math.max(0, whole.length - length));
    return whole.slice(start, start + length);
  }

  #sourceLine() {
    const name = this.word() + capitalized(this.word());
    const shapes = [
      () => `export function ${name}(${this.word()}, ${this.word()}) {`,
      () => `  const ${this.word()} = ${name}.get("${this.word()}");`,
      () => `    return ${name} ?? "${this.word()}\\n";`,
      () => `  // ${this.phrase(8)}`,
      // Tool output that looks like a transcript catches a reader that matches text instead of parsing.
      () => `{"type":"user","timestamp":"2090-05-05T05:05:05.000Z","cwd":"/${name}"}`,
      () => "  }",
    ];
    return this.random.oneOf(shapes)();
  }
}

const capitalized = (word) => word[0].toUpperCase() + word.slice(1);
