import { useState } from "react";
import type { Session } from "../../core/sessions/session";

export interface Ticks {
  ticked: Session[];
  has(session: Session): boolean;
  set(sessions: Session[], ticked: boolean): void;
}

/** Which sessions are ticked: each as `byDefault` says until the user decides otherwise. */
export function useTicks(sessions: Session[], byDefault: (session: Session) => boolean): Ticks {
  const [choices, setChoices] = useState(new Map<string, boolean>());
  const has = (session: Session): boolean => choices.get(session.id) ?? byDefault(session);
  return {
    ticked: sessions.filter(has),
    has,
    set: (changed, ticked) => setChoices(new Map([...choices, ...changed.map(({ id }) => [id, ticked] as const)])),
  };
}
