import type { Folders } from "../../core/claude/folders";
import type { Hit } from "../../core/search/searcher";
import { inGuillemets, type Snippet, SOURCE_NAMES, withMarks } from "../../core/search/snippet";
import { readRunning } from "../../core/sessions/running";
import { sessionBlock, textWidth } from "./session-block";
import { fit, type Style, type StyleChoices, styleFor } from "./style";

export async function renderHits(hits: Hit[], { configDirs }: Folders, choices: StyleChoices): Promise<string> {
  const context = { style: styleFor(choices), flags: [], running: await readRunning(configDirs) };
  return hits
    .map(({ session, snippet }) =>
      sessionBlock(session, context, { quote: [snippetLine(snippet, context.style)] }).join("\n"),
    )
    .join("\n\n");
}

function snippetLine(snippet: Snippet, style: Style): string {
  const { bold, yellow, isColorSupported } = style.colors;
  const label = `${SOURCE_NAMES[snippet.source]}: `;
  const room = textWidth(style) - label.length;
  // In a narrow terminal the words before the match give way to it.
  const start = snippet.marks[0]?.[0] ?? 0;
  const marked = withMarks(snippet, isColorSupported ? (match) => `\0${match}\0` : inGuillemets);
  const line = fit(start > room / 2 ? `…${marked.slice(start)}` : marked, room);
  return label + line.replace(/\0([^\0]*)\0?/g, (_, match: string) => bold(yellow(match)));
}
