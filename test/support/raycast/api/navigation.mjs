import { createElement, useState } from "react";
import { unload } from "../worker/lifetime.mjs";
import { state } from "../worker/state.mjs";

/** Views below the top one stay mounted and keep their state. Leaving the root ends the command. */
export function NavigationStack({ root }) {
  const [stack, setStack] = useState([{ element: root, key: 0 }]);
  state.navigation ??= navigate(stack, setStack);
  return createElement(
    "Stack",
    null,
    stack.map(({ element, key }) => createElement("View", { key }, element)),
  );
}

function navigate(stack, show) {
  let pushes = 0;
  return {
    push(element, onPop) {
      show((stack = [...stack, { element, onPop, key: ++pushes }]));
    },
    pop() {
      if (stack.length === 1) unload();
      const { onPop } = stack.at(-1);
      show((stack = stack.slice(0, -1)));
      onPop?.();
    },
  };
}

export const useNavigation = () => state.navigation;
