import { Action, ActionPanel, Form, Icon, useNavigation } from "@raycast/api";
import { FormValidation, useForm } from "@raycast/utils";
import type { ReactElement } from "react";
import { attempt } from "../feedback";

interface Props {
  title: string;
  description: string;
  name?: string;
  /** Returns false to stay on the form. */
  onSubmit(name: string): Promise<boolean>;
}

/** Asks for the name of a working set. */
export function NameForm({ title, description, name = "", onSubmit }: Props): ReactElement {
  const { pop } = useNavigation();
  const { handleSubmit, itemProps } = useForm<{ name: string }>({
    initialValues: { name },
    validation: { name: FormValidation.Required },
    onSubmit: (values) => attempt("Could not save the working set", async () => (await onSubmit(values.name)) && pop()),
  });
  return (
    <Form
      navigationTitle={title}
      actions={
        <ActionPanel>
          <Action.SubmitForm title={title} icon={Icon.SaveDocument} onSubmit={handleSubmit} />
        </ActionPanel>
      }
    >
      <Form.Description text={description} />
      <Form.TextField title="Name" placeholder="Release week" {...itemProps.name} />
    </Form>
  );
}
