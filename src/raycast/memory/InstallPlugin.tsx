import { Action, ActionPanel, environment, Form, Icon, showToast, Toast, useNavigation } from "@raycast/api";
import { join } from "node:path";
import type { ReactElement } from "react";
import {
  conflictsWithClaudeRecap,
  type Installation,
  installPlugin,
  uninstallPlugin,
  WHAT_HOOKS_DO,
  WHAT_TOPICS_DO,
  WHY_TOPICS_ARE_OFF,
} from "../../core/setup/plugin";
import { chosenTopics } from "../../core/setup/plugin-state";
import { attempt } from "../feedback";
import { folders, preferences } from "../preferences";

interface Values {
  project: string[];
  topics: boolean;
}

export function InstallPlugin(): ReactElement {
  const { pop } = useNavigation();
  const submit =
    (verb: string, work: (installation: Installation, values: Values) => Promise<Toast.Options>) =>
    (values: Values): Promise<void> =>
      attempt(`Could not ${verb} the plugin`, async () => {
        await showToast({ style: Toast.Style.Animated, title: `Asking claude to ${verb} the plugin` });
        await showToast(await work({ folders, project: values.project[0] }, values));
        pop();
      });

  const install = submit("install", async (installation, { topics }) => {
    const conflicts = conflictsWithClaudeRecap(installation);
    const variables = { RECAP_HOME: preferences.recapHome, MEMORY_HOME: preferences.memoryHome };
    await installPlugin(
      installation,
      join(environment.assetsPath, "claude-plugin"),
      topics && conflicts ? undefined : topics,
      variables,
    );
    return { title: "Installed: new sessions have it", message: conflicts ? WHY_TOPICS_ARE_OFF : undefined };
  });
  const uninstall = submit("uninstall", async (installation) => {
    await uninstallPlugin(installation);
    return { title: "Uninstalled", message: "Your memory stays." };
  });

  return (
    <Form
      navigationTitle="Claude Code Plugin"
      actions={
        <ActionPanel>
          <Action.SubmitForm title="Install or Upgrade" icon={Icon.Plug} onSubmit={install} />
          <Action.SubmitForm title="Uninstall" icon={Icon.Trash} onSubmit={uninstall} />
        </ActionPanel>
      }
    >
      <Form.Description title="Its Hooks" text={WHAT_HOOKS_DO.join("\n")} />
      <Form.Checkbox
        id="topics"
        title="Topics"
        label="Remember decisions by topic"
        defaultValue={chosenTopics(folders)}
      />
      <Form.Description text={WHAT_TOPICS_DO} />
      <Form.FilePicker
        id="project"
        title="Only For"
        info="Leave this empty for all your projects."
        allowMultipleSelection={false}
        canChooseDirectories
        canChooseFiles={false}
      />
    </Form>
  );
}
