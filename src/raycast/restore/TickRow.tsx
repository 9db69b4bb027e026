import { Action, ActionPanel, Color, Icon, List } from "@raycast/api";
import type { ReactElement, ReactNode } from "react";
import { MAX_TABS } from "../../core/restore/plan";
import { type Session, whereItStopped } from "../../core/sessions/session";
import { clip, oneLine, plural } from "../../core/system/text";
import { attempt, showFailure } from "../feedback";
import { chooseLauncher } from "../preferences";
import { accessoriesOf } from "../session/appearance";
import { launchSessions, mayLaunch } from "./launch";
import type { Ticks } from "./useTicks";

interface Props {
  session: Session;
  ticks: Ticks;
  /** What Tick All ticks. */
  all: Session[];
  /** Whether Enter ticks the row, where the work is choosing; otherwise it opens the ticked ones. */
  enterTicks?: boolean;
  subtitle?: string;
  tags?: List.Item.Accessory[];
  children?: ReactNode;
}

export function openTicked({ ticked }: Ticks): Promise<void> {
  return attempt("Could not restore the sessions", async () => {
    if (ticked.length === 0) return showFailure("Nothing is ticked", "Tick the sessions to open first.");
    if (ticked.length > MAX_TABS)
      return showFailure(`At most ${MAX_TABS} tabs open at once`, `Untick ${ticked.length - MAX_TABS}.`);
    const launcher = await chooseLauncher();
    if (await mayLaunch(launcher)) await launchSessions(ticked, launcher);
  });
}

export function OpenTickedAction({ ticks }: { ticks: Ticks }): ReactElement {
  return (
    <Action
      title={`Open ${plural(ticks.ticked.length, "Ticked Session")}`}
      icon={Icon.Terminal}
      onAction={() => openTicked(ticks)}
    />
  );
}

export function TickRow({ session, ticks, all, enterTicks, subtitle, tags = [], children }: Props): ReactElement {
  const isTicked = ticks.has(session);
  const stopped = oneLine(whereItStopped(session));
  const toggle = (
    <Action
      title={isTicked ? "Untick" : "Tick"}
      icon={Icon.CheckCircle}
      onAction={() => ticks.set([session], !isTicked)}
    />
  );
  return (
    <List.Item
      id={session.id}
      icon={isTicked ? { source: Icon.CheckCircle, tintColor: Color.Green } : Icon.Circle}
      title={oneLine(session.title)}
      subtitle={{ value: subtitle ?? clip(stopped, 80), tooltip: stopped }}
      accessories={[...tags, ...accessoriesOf({ session }, { withDay: true })]}
      actions={
        <ActionPanel>
          {enterTicks && toggle}
          <OpenTickedAction ticks={ticks} />
          {!enterTicks && toggle}
          <Action
            title="Tick All"
            icon={Icon.CheckList}
            shortcut={{ modifiers: ["cmd", "shift"], key: "a" }}
            onAction={() => ticks.set(all, true)}
          />
          <Action
            title="Untick All"
            icon={Icon.Circle}
            shortcut={{ modifiers: ["cmd", "shift"], key: "u" }}
            onAction={() => ticks.set(ticks.ticked, false)}
          />
          {children}
        </ActionPanel>
      }
    />
  );
}
