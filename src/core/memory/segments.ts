import type { Item } from "../transcript/conversation";
import { slugOf } from "./topics";

/**
 * A conversation's items by topic, in the order in which the topics first came up. A prompt belongs to the topic of
 * the reply after it, an untagged reply continues the topic, and a topic that returns joins its earlier part.
 */
export function itemsByTopic(items: Item[]): Map<string, Item[]> {
  const topics = new Map<string, Item[]>();
  let current: Item[] = [];
  // The turn so far, while it has had no tag.
  let undecided: Item[] | undefined;
  const settle = (): void => {
    for (const item of undecided ?? []) current.push(item);
    undecided = undefined;
  };

  for (const item of items) {
    if (item.kind === "topic") {
      const slug = slugOf(item.slug);
      if (slug === "") continue;
      topics.set(slug, (current = topics.get(slug) ?? []));
      settle();
      continue;
    }
    if (item.kind === "prompt" || item.kind === "skill") {
      if (undecided?.some(({ kind }) => kind === "reply")) settle();
      undecided ??= [];
    }
    (undecided ?? current).push(item);
  }
  settle();
  return topics;
}
