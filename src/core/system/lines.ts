import { closeSync, constants, openSync, readSync } from "node:fs";
import { isPauseDue, pause } from "./pacing";

const CHUNK_BYTES = 512 * 1024;
const NEWLINE = 10;

/** A longer line is handed over cut to its first chunk. */
export const MAX_LINE_BYTES = 128 * 1024 * 1024;

/** A view into a reused buffer: valid only during the callback that receives it. */
export interface Line {
  bytes: Buffer;
  start: number;
  end: number;
  /** Where the line begins in the file. */
  offset: number;
  /** False for a last line with no newline, which may still be being written. */
  complete: boolean;
}

export interface Span {
  offset: number;
  length: number;
}

export interface Range {
  from: number;
  to: number;
  signal?: AbortSignal;
}

const spareChunks: Buffer[] = [];

// Without O_NONBLOCK, a FIFO in place of the file would hang the open.
const openForReading = (file: string): number => openSync(file, constants.O_RDONLY | constants.O_NONBLOCK);

function readInto(bytes: Buffer, fd: number, offset: number, to: number): Buffer {
  return bytes.subarray(0, readSync(fd, bytes, 0, Math.min(bytes.length, to - offset), offset));
}

export function readSpan(file: string, { offset, length }: Span): Buffer {
  const fd = openForReading(file);
  try {
    return readInto(Buffer.allocUnsafe(length), fd, offset, offset + length);
  } finally {
    closeSync(fd);
  }
}

/** Hands over a range of a file as runs of whole lines, in bounded memory and without holding the event loop. */
export async function scanBlocks(
  file: string,
  { from, to, signal }: Range,
  onBlock: (bytes: Buffer, offset: number) => boolean | void,
): Promise<void> {
  const fd = openForReading(file);
  const chunk = spareChunks.pop() ?? Buffer.allocUnsafeSlow(CHUNK_BYTES);
  try {
    for (let offset = from; offset < to;) {
      let block = readInto(chunk, fd, offset, to);
      if (block.length === 0) return;
      let length = block.lastIndexOf(NEWLINE) + 1;
      if (length > 0) block = block.subarray(0, length);
      else {
        length = (await endOfLine(fd, chunk, { from: offset, to, signal })) - offset;
        block = readInto(length > MAX_LINE_BYTES ? chunk : Buffer.allocUnsafe(length), fd, offset, to);
      }
      if (length === 0 || onBlock(block, offset) === false) return;
      offset += length;
      if (isPauseDue()) await pause(signal);
    }
  } finally {
    spareChunks.push(chunk);
    closeSync(fd);
  }
}

export function scanLines(file: string, range: Range, onLine: (line: Line) => void): Promise<void> {
  return scanBlocks(file, range, (bytes, offset) => {
    for (let start = 0; start < bytes.length;) {
      const newline = bytes.indexOf(NEWLINE, start);
      const end = newline < 0 ? bytes.length : newline;
      onLine({ bytes, start, end, offset: offset + start, complete: newline >= 0 });
      start = end + 1;
    }
  });
}

/** Where the line after the one that holds `offset` begins. */
export async function nextLineStart(file: string, offset: number): Promise<number> {
  const fd = openForReading(file);
  try {
    return await endOfLine(fd, Buffer.allocUnsafe(CHUNK_BYTES / 8), { from: offset, to: Infinity });
  } finally {
    closeSync(fd);
  }
}

async function endOfLine(fd: number, chunk: Buffer, { from, to, signal }: Range): Promise<number> {
  for (let offset = from; ;) {
    const block = readInto(chunk, fd, offset, to);
    const newline = block.indexOf(NEWLINE);
    if (newline >= 0 || block.length === 0) return offset + newline + 1;
    offset += block.length;
    if (isPauseDue()) await pause(signal);
  }
}
