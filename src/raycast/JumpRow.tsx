import { Action, ActionPanel, type Icon, List } from "@raycast/api";
import type { ReactElement } from "react";

interface Props {
  id: string;
  title: string;
  icon: Icon;
  onJump(): void;
}

/** A row that leads to the rows before or after those in the view. */
export function JumpRow({ id, title, icon, onJump }: Props): ReactElement {
  return (
    <List.Item
      id={id}
      title={title}
      icon={icon}
      actions={
        <ActionPanel>
          <Action title="Show Them" icon={icon} onAction={onJump} />
        </ActionPanel>
      }
    />
  );
}
