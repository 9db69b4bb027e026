import { Action, ActionPanel, Detail } from "@raycast/api";
import { usePromise } from "@raycast/utils";
import type { ReactElement } from "react";
import { makeBriefing } from "../../core/memory/briefing";
import type { Project } from "../../core/memory/project";
import { areTopicsOn, recapCommand } from "../../core/setup/plugin-state";
import { codeBlock } from "../markdown";
import { folders } from "../preferences";
import { projectTitle } from "./notes";

async function briefingOf(project: Project): Promise<string> {
  const tagging = areTopicsOn(folders, project.root) ? {} : undefined;
  return (await makeBriefing(folders, project, { command: recapCommand(folders), tagging })).text;
}

export function BriefingPreview({ project }: { project: Project }): ReactElement {
  const { data: text, isLoading } = usePromise(briefingOf, [project]);
  return (
    <Detail
      navigationTitle={`Briefing for ${projectTitle(project)}`}
      isLoading={isLoading}
      markdown={text === "" ? "The next session here will be told nothing." : text && codeBlock(text)}
      actions={<ActionPanel>{text && <Action.CopyToClipboard title="Copy Briefing" content={text} />}</ActionPanel>}
    />
  );
}
