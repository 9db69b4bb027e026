import { LocalStorage, showToast } from "@raycast/api";
import { activeRecorders } from "../../core/restore/record-files";
import { openCommand } from "../feedback";
import { folders } from "../preferences";

const TOLD = "toldThatNothingRecords";

/** Says, once ever, that a restore would be more exact with something recording in the background. */
export async function mentionRecordingOnce(): Promise<void> {
  if (activeRecorders(folders).length > 0 || (await LocalStorage.getItem(TOLD))) return;
  await LocalStorage.setItem(TOLD, true);
  await showToast({
    title: "Nothing records your open sessions in the background",
    message: "The Running Sessions menu does, so that a restart loses none.",
    primaryAction: {
      title: "Turn On Running Sessions",
      onAction: () => openCommand("running-sessions"),
    },
  });
}
