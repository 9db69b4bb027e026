/** One line of `recap doctor`. */
export interface Finding {
  area: string;
  /** A note needs no action, though one might help. */
  status: "ok" | "note" | "problem";
  detail: string;
  cure?: string;
}

export const ok = (area: string, detail: string): Finding => ({ area, status: "ok", detail });
export const note = (area: string, detail: string, cure: string): Finding => ({ area, status: "note", detail, cure });
export const problem = (area: string, detail: string, cure: string): Finding => ({
  area,
  status: "problem",
  detail,
  cure,
});
