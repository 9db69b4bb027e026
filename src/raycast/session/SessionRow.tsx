import { List } from "@raycast/api";
import { memo, type ReactElement } from "react";
import { shortPath } from "../../core/system/paths";
import { oneLine } from "../../core/system/text";
import { accessoriesOf, projectIcon, projectLabel, type SessionState } from "./appearance";
import { type ListCommands, SessionActions } from "./SessionActions";
import { SessionDetail } from "./SessionDetail";

interface Props extends SessionState {
  list: ListCommands;
  isShowingDetail: boolean;
}

export const SessionRow = memo(function SessionRow({ list, isShowingDetail, ...state }: Props): ReactElement {
  const { id, title, projectPath } = state.session;
  return (
    <List.Item
      id={id}
      icon={projectIcon(projectPath)}
      title={oneLine(title)}
      subtitle={
        isShowingDetail ? undefined : { value: projectLabel(projectPath), tooltip: oneLine(shortPath(projectPath)) }
      }
      accessories={isShowingDetail ? undefined : accessoriesOf(state)}
      detail={isShowingDetail ? <SessionDetail {...state} /> : undefined}
      actions={<SessionActions {...state} list={list} />}
    />
  );
});
