/** The words to look for, and the filters. */
import { useState } from "react";
import { useWhere } from "@/entities/conversations/names";
import { useConversations } from "@/entities/conversations/queries";
import { useMembers } from "@/entities/members/queries";
import { isTouchScreen } from "@/ui/device";
import { SelectField, TextField } from "@/ui/fields";
import { AddressField } from "@/ui/UrlSearchField";
import type { Terms } from "./params";
import { useText } from "./strings";

const PAUSE_MS = 250;

interface Props {
  terms: Terms;
  onChange: (changed: Terms) => void;
}

export function SearchForm({ terms, onChange }: Props) {
  const t = useText();
  const where = useWhere();
  const byLabel = (options: (readonly [string, string])[]) =>
    options.sort(([, a], [, b]) => a.localeCompare(b));
  const homes = useConversations().map(
    ({ id }) => [id, where({ home_id: id, conversation_id: id })] as const,
  );
  const authors = [...useMembers().values()].map(({ id, handle }) => [id, `@${handle}`] as const);
  const bind = (name: keyof Terms) => ({
    value: terms[name] ?? "",
    onChange: ({ target }: { target: { value: string } }) =>
      onChange({ [name]: target.value || undefined }),
  });
  return (
    <div role="search" className="flex flex-col gap-3">
      <AddressField
        label={t("words")}
        words={terms.q}
        pauseMs={PAUSE_MS}
        autoFocus={!terms.q || !isTouchScreen()}
        onChange={(q) => onChange({ q })}
      />
      <div className="grid grid-cols-2 gap-3 lg:grid-cols-4">
        <SelectField
          label={t("in")}
          options={[["", t("anywhere")], ...byLabel(homes)]}
          {...bind("in")}
        />
        <SelectField
          label={t("from")}
          options={[["", t("anyone")], ...byLabel(authors)]}
          {...bind("from")}
        />
        <Day label={t("since")} day={terms.since} onChange={(since) => onChange({ since })} />
        <Day label={t("until")} day={terms.until} onChange={(until) => onChange({ until })} />
      </div>
    </div>
  );
}

/** While it is being typed, a date passes through years such as 0002 that the address refuses. */
function Day(props: { label: string; day?: string; onChange: (day?: string) => void }) {
  const [typed, setTyped] = useState<string>();
  return (
    <TextField
      type="date"
      label={props.label}
      max="2999-12-31"
      value={typed ?? props.day ?? ""}
      onBlur={() => setTyped(undefined)}
      onChange={({ target }) => {
        setTyped(target.value);
        props.onChange(target.value || undefined);
      }}
    />
  );
}
