import { text } from "node:stream/consumers";

/** Text that a caller pipes in, so that it never passes through a shell. */
export async function readStdin(): Promise<string> {
  return (await text(process.stdin)).replaceAll("\r\n", "\n").trim();
}

export const textOf = async (values: { stdin?: true }, words: string[]): Promise<string> =>
  values.stdin ? readStdin() : words.join(" ");
