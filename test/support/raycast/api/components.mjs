// Each component renders one node, which the files in worker/ read as Raycast would.
import { createElement, useId, useImperativeHandle, useState } from "react";
import { strict } from "./strict.mjs";

/** Props that hold elements are rendered as children. */
function node(type, { children, actions, detail, metadata, searchBarAccessory, alternate, ...props }) {
  return createElement(type, props, searchBarAccessory, detail, metadata, actions, alternate, children);
}

export const plain = (type) => (props) => node(type, props);

export const family = (name, Component, members) => strict(name, Object.assign(Component, members));

/** `native` holds what Raycast keeps for as long as the component is mounted, such as the text that was typed. */
const stateful = (type) =>
  function Stateful({ ref, ...props }) {
    const [native] = useState({});
    useImperativeHandle(ref, () => ({ focus() {}, reset: () => delete native.value }), [native]);
    return node(type, { ...props, native });
  };

function ListItem(props) {
  const generatedId = useId();
  return node("List.Item", { ...props, id: props.id ?? generatedId });
}

const Metadata = family("Metadata", plain("Metadata"), {
  Label: plain("Metadata.Label"),
  Link: plain("Metadata.Link"),
  Separator: plain("Metadata.Separator"),
  TagList: family("Metadata.TagList", plain("Metadata.TagList"), { Item: plain("Metadata.TagList.Item") }),
});

const Dropdown = family("Dropdown", stateful("Dropdown"), {
  Item: plain("Dropdown.Item"),
  Section: plain("Dropdown.Section"),
});

export const List = family("List", stateful("List"), {
  Section: plain("List.Section"),
  Item: family("List.Item", ListItem, { Detail: family("List.Item.Detail", plain("List.Item.Detail"), { Metadata }) }),
  EmptyView: plain("List.EmptyView"),
  Dropdown,
});

export const Detail = family("Detail", plain("Detail"), { Metadata });

export const Form = family("Form", plain("Form"), {
  TextField: stateful("TextField"),
  TextArea: stateful("TextArea"),
  Checkbox: stateful("Checkbox"),
  FilePicker: stateful("FilePicker"),
  Description: plain("Description"),
  Separator: plain("Separator"),
  Dropdown,
});

export const MenuBarExtra = family("MenuBarExtra", plain("MenuBarExtra"), {
  Item: plain("MenuBarExtra.Item"),
  Section: plain("MenuBarExtra.Section"),
  Submenu: plain("MenuBarExtra.Submenu"),
});

export const ActionPanel = family("ActionPanel", plain("ActionPanel"), {
  Section: plain("ActionPanel.Section"),
  Submenu: plain("ActionPanel.Submenu"),
});
