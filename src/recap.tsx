import type { LaunchProps } from "@raycast/api";
import type { ReactElement } from "react";
import { SessionList } from "./raycast/list/SessionList";

export default function Recap({ fallbackText }: LaunchProps): ReactElement {
  return <SessionList initialQuery={fallbackText} />;
}
