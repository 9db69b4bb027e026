import { Action, ActionPanel, Alert, confirmAlert, Icon, Keyboard } from "@raycast/api";
import type { ReactElement } from "react";
import type { Offer } from "../../core/restore/offers";
import { deleteWorkingSet, renameWorkingSet } from "../../core/restore/working-sets";
import { attempt } from "../feedback";
import { folders } from "../preferences";
import { NameForm } from "./NameForm";
import { runningSessions, SaveSet } from "./SaveSet";

const { Common } = Keyboard.Shortcut;

interface Props {
  offer?: Offer;
  onChange(): void;
}

/** What can be done to a set as a whole. */
export function SetActions({ offer, onChange }: Props): ReactElement {
  const remove = (verb: string, message: string, action: () => void): Promise<void> =>
    attempt(`Could not ${verb.toLowerCase()} the set`, async () => {
      const primaryAction = { title: verb, style: Alert.ActionStyle.Destructive };
      if (!(await confirmAlert({ title: `${verb} "${offer?.title}"?`, message, primaryAction }))) return;
      action();
      onChange();
    });

  async function rename(newName: string): Promise<boolean> {
    renameWorkingSet(folders, offer!.title, newName);
    onChange();
    return true;
  }

  return (
    <ActionPanel.Section title="Sets">
      <Action.Push
        title="Save Running as Working Set"
        icon={Icon.SaveDocument}
        shortcut={Common.Save}
        target={<SaveSet kind="running" sessions={runningSessions} onSaved={onChange} />}
      />
      {offer?.plan.source === "saved" && (
        <>
          <Action.Push
            title="Rename Working Set"
            icon={Icon.Pencil}
            shortcut={Common.Edit}
            target={
              <NameForm
                title="Rename Working Set"
                description="Its sessions stay the same."
                name={offer.title}
                onSubmit={rename}
              />
            }
          />
          <Action
            title="Delete Working Set"
            icon={Icon.Trash}
            style={Action.Style.Destructive}
            shortcut={Common.Remove}
            onAction={() =>
              remove("Delete", "Its sessions are not deleted.", () => deleteWorkingSet(folders, offer.title))
            }
          />
        </>
      )}
      {offer?.dismiss && (
        <Action
          title="Dismiss Set"
          icon={Icon.XMarkCircle}
          shortcut={Common.Remove}
          onAction={() => remove("Dismiss", "Its sessions stay in the Recap list.", offer.dismiss!)}
        />
      )}
    </ActionPanel.Section>
  );
}
