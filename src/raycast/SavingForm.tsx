import { Action, ActionPanel, Form, Icon, showToast, useNavigation } from "@raycast/api";
import type { ReactElement, ReactNode } from "react";
import { attempt } from "./feedback";

interface SavingProps<Values> {
  noun: string;
  save(values: Values): unknown;
  children: ReactNode;
}

/** A form that saves one thing and goes back, or says why it cannot. */
export function SavingForm<Values extends Form.Values>({ noun, save, children }: SavingProps<Values>): ReactElement {
  const { pop } = useNavigation();
  const submit = (values: Values): Promise<void> =>
    attempt(`Could not save the ${noun.toLowerCase()}`, async () => {
      await save(values);
      await showToast({ title: `Saved the ${noun.toLowerCase()}` });
      pop();
    });
  return (
    <Form
      navigationTitle={noun}
      actions={
        <ActionPanel>
          <Action.SubmitForm title={`Save ${noun}`} icon={Icon.SaveDocument} onSubmit={submit} />
        </ActionPanel>
      }
    >
      {children}
    </Form>
  );
}
