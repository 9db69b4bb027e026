import { choose, dropdownValue } from "./list.mjs";
import { childrenOf, pick } from "./tree.mjs";

const BLANKS = { TextField: "", TextArea: "", Checkbox: false, FilePicker: [] };

const inputsOf = (form) => childrenOf(form).filter((child) => child.type in BLANKS || child.type === "Dropdown");

export function fieldValue(field) {
  if (field.type === "Dropdown") return dropdownValue(field);
  const { value, native, defaultValue } = field.props;
  return value ?? native?.value ?? defaultValue ?? BLANKS[field.type];
}

export const formValues = (form) => Object.fromEntries(inputsOf(form).map((one) => [one.props.id, fieldValue(one)]));

export const findField = (form, id) => pick(inputsOf(form), id, "field", (field) => [field.props.id]);

export function changeField(field, value) {
  if (field.type === "Dropdown") return choose(field, value);
  field.props.native.value = value;
  field.props.onChange?.(value);
}

export function leaveField(field) {
  field.props.onBlur?.({ type: "blur", target: { id: field.props.id, value: fieldValue(field) } });
}
