import { searchTextOf, selectedRow, visibleRows } from "./list.mjs";
import { assertUnique, childOf, childrenOf } from "./tree.mjs";

const MODIFIERS = ["cmd", "ctrl", "opt", "shift"];

/** One spelling for each shortcut, such as "cmd+shift+c". */
export function spell(shortcut) {
  if (!shortcut) return undefined;
  const { modifiers, key } = shortcut.macOS ?? shortcut;
  const held = modifiers.map((name) => (name === "alt" ? "opt" : name));
  const inOrder = held.sort((a, b) => MODIFIERS.indexOf(a) - MODIFIERS.indexOf(b));
  return [...inOrder, key === "return" ? "enter" : key].join("+");
}

/** The actions of a row or view in order, each submenu followed by what it holds. */
export const actionsOf = (owner) => actionsIn(childOf(owner, "ActionPanel"));

function actionsIn(panel, submenu) {
  const entries = childrenOf(panel).flatMap((child) =>
    child.type === "ActionPanel.Section"
      ? childrenOf(child).map((node) => ({ node, section: child.props.title }))
      : [{ node: child }],
  );
  const shortcuts = entries.map(({ node }) => spell(node.props.shortcut));
  assertUnique(shortcuts, (keys) => {
    const titles = entries.filter((_, index) => shortcuts[index] === keys).map(({ node }) => node.props.title);
    return `The actions ${JSON.stringify(titles)} share the shortcut ${keys}.`;
  });
  return entries.flatMap(({ node, section }, index) => [
    { ...node.props, shortcut: shortcuts[index], section, submenu },
    ...(node.type === "ActionPanel.Submenu" ? actionsIn(node, node.props.title) : []),
  ]);
}

/** Raycast hides the empty view while a list loads with nothing typed. */
export function emptyViewOf(list) {
  const isHidden = visibleRows(list).length > 0 || (list.props.isLoading && !searchTextOf(list));
  return isHidden ? undefined : childOf(list, "List.EmptyView");
}

/** The actions that a key press would reach now. */
export function availableActions(view) {
  if (view?.type !== "List") return actionsOf(view);
  const emptyView = emptyViewOf(view);
  return actionsOf(selectedRow(view) ?? (childOf(emptyView, "ActionPanel") ? emptyView : view));
}
