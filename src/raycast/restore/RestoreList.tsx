import { Action, ActionPanel, Icon, List } from "@raycast/api";
import type { ReactElement } from "react";
import type { Offer } from "../../core/restore/offers";
import { oneLine, plural } from "../../core/system/text";
import { OfferSections } from "./OfferSections";
import { SetActions } from "./SetActions";
import { useOffers } from "./useOffers";

const PLACEHOLDER = "Filter by title";
const KEEP_ORDER = { keepSectionOrder: true };

export function RestoreList(): ReactElement {
  const { offers, isLoading, reload } = useOffers();
  const [newest, ...earlier] = offers?.recorded ?? [];
  const rowsOf = (sets: Offer[] = [], icon: Icon): ReactElement[] =>
    sets.map((offer, index) => <SetRow key={`${index} ${offer.title}`} offer={offer} icon={icon} onChange={reload} />);

  return (
    <List isLoading={isLoading} filtering={KEEP_ORDER} searchBarPlaceholder={PLACEHOLDER}>
      {!isLoading && (
        <List.EmptyView
          icon={Icon.ArrowCounterClockwise}
          title="Nothing to Restore"
          description="Sessions that go away together, at a restart or with their terminal, appear here."
          actions={
            <ActionPanel>
              <SetActions onChange={reload} />
            </ActionPanel>
          }
        />
      )}
      {newest && (
        <OfferSections key={newest.title} offer={newest}>
          <SetActions offer={newest} onChange={reload} />
        </OfferSections>
      )}
      <List.Section title="Earlier Sets">{rowsOf(earlier, Icon.Clock)}</List.Section>
      <List.Section title="Working Sets">{rowsOf(offers?.saved, Icon.Bookmark)}</List.Section>
    </List>
  );
}

function SetRow({ offer, icon, onChange }: { offer: Offer; icon: Icon; onChange(): void }): ReactElement {
  const { open, skipped } = offer.plan;
  const sessions = (
    <List navigationTitle={oneLine(offer.title)} filtering={KEEP_ORDER} searchBarPlaceholder={PLACEHOLDER}>
      <OfferSections offer={offer} />
    </List>
  );
  return (
    <List.Item
      icon={icon}
      title={oneLine(offer.title)}
      accessories={[{ text: `${open.length} of ${plural(open.length + skipped.length, "session")} to open` }]}
      actions={
        <ActionPanel>
          <Action.Push title="Show Sessions" icon={Icon.List} target={sessions} />
          <SetActions offer={offer} onChange={onChange} />
        </ActionPanel>
      }
    />
  );
}
