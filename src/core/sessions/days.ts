import { differenceInCalendarDays } from "date-fns/differenceInCalendarDays";
import { format } from "date-fns/format";
import type { Session } from "./session";

export interface Day<Item> {
  /** 0 for today. Negative where a clock was wrong. */
  daysAgo: number;
  label: string;
  items: Item[];
}

export function dayLabel(time: number, now = Date.now()): string {
  const daysAgo = differenceInCalendarDays(now, time);
  if (daysAgo === 0) return "Today";
  if (daysAgo === 1) return "Yesterday";
  return format(
    time,
    new Date(time).getFullYear() === new Date(now).getFullYear() ? "EEEE, MMMM d" : "EEEE, MMMM d, y",
  );
}

export const clockTime = (time: number): string => format(time, "HH:mm");

export const dayAndTime = (time: number): string => `${dayLabel(time)}, ${clockTime(time)}`;

/** Groups sessions, which come newest first, by their local day. */
export function groupByDay<Item extends Pick<Session, "lastActive">>(items: Item[], now = Date.now()): Day<Item>[] {
  const days: Day<Item>[] = [];
  let dayStart = Infinity;
  for (const item of items) {
    if (item.lastActive < dayStart) {
      dayStart = new Date(item.lastActive).setHours(0, 0, 0, 0);
      days.push({ daysAgo: differenceInCalendarDays(now, dayStart), label: dayLabel(dayStart, now), items: [] });
    }
    days.at(-1)!.items.push(item);
  }
  return days;
}
