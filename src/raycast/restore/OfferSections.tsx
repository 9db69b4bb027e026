import { ActionPanel, Color, Icon, List } from "@raycast/api";
import type { ReactElement, ReactNode } from "react";
import type { Offer } from "../../core/restore/offers";
import { SKIP_LABELS } from "../../core/restore/plan";
import type { Host } from "../../core/sessions/running";
import { groupByFolder, shortId } from "../../core/sessions/session";
import { shortPath } from "../../core/system/paths";
import { oneLine } from "../../core/system/text";
import { projectLabel, tag } from "../session/appearance";
import { OpenTickedAction, TickRow } from "./TickRow";
import { useTicks } from "./useTicks";

// Far more than can open at once, and few enough for Raycast's heap.
const MOST_ROWS = 300;
const HOST_LABELS: Partial<Record<Host, string>> = { ide: "IDE" };

/** A set's sessions, ticked and by project, then what will be skipped and why. `children` are more actions. */
export function OfferSections({ offer, children }: { offer: Offer; children?: ReactNode }): ReactElement {
  const { plan, unticked, title } = offer;
  const open = plan.open.slice(0, MOST_ROWS);
  const ticks = useTicks(open, ({ id }) => !unticked.has(id));
  const hostTags = (host?: Host): List.Item.Accessory[] =>
    host ? [tag(HOST_LABELS[host] ?? host, Color.Blue, "It did not run in a terminal, so it is not ticked")] : [];

  return (
    <>
      {[...groupByFolder(open)].map(([folder, sessions], index) => (
        <List.Section
          key={folder}
          title={projectLabel(folder)}
          subtitle={oneLine(index === 0 ? title : shortPath(folder))}
        >
          {sessions.map((session) => (
            <TickRow
              key={session.id}
              session={session}
              ticks={ticks}
              all={open}
              tags={hostTags(unticked.get(session.id))}
            >
              {children}
            </TickRow>
          ))}
        </List.Section>
      ))}
      <List.Section title="Skipped" subtitle={open.length === 0 ? oneLine(title) : undefined}>
        {plan.skipped.slice(0, MOST_ROWS).map(({ sessionId, session, cwd = "", reason }) => (
          <List.Item
            key={sessionId}
            id={sessionId}
            icon={Icon.MinusCircle}
            title={oneLine(session?.title ?? shortId(sessionId))}
            subtitle={projectLabel(session?.projectPath ?? cwd)}
            accessories={[
              tag(SKIP_LABELS[reason], reason === "running" ? Color.Green : Color.Red, "Why it will not be opened"),
            ]}
            actions={
              <ActionPanel>
                <OpenTickedAction ticks={ticks} />
                {children}
              </ActionPanel>
            }
          />
        ))}
      </List.Section>
    </>
  );
}
