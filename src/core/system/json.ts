import { readFileSync } from "node:fs";

/** Reads a text file without the byte order mark that some editors add. */
export const readText = (file: string): string => new TextDecoder().decode(readFileSync(file));

export const readJson = (file: string): unknown => JSON.parse(readText(file));
