/** The search page's form: the words to look for, and the filters. */
import { useState } from "react";
import { useConversationLabel } from "@/entities/conversations/names";
import { useConversations } from "@/entities/conversations/queries";
import { useMembers } from "@/entities/members/queries";
import { isTouchScreen } from "@/ui/device";
import { SelectField, TextField } from "@/ui/fields";
import { UrlSearchField } from "@/ui/UrlSearchField";
import type { SearchParams } from "./params";
import { useText } from "./strings";

interface Props {
  params: SearchParams;
  onChange: (changed: SearchParams) => void;
}

export function SearchForm({ params, onChange }: Props) {
  const t = useText();
  const labelOf = useConversationLabel();
  const byLabel = (options: (readonly [string, string])[]) =>
    options.sort(([, a], [, b]) => a.localeCompare(b));
  const homes = useConversations().map(
    ({ id }) => [id, labelOf({ home_id: id, conversation_id: id })] as const,
  );
  const authors = [...useMembers().values()].map(({ id, handle }) => [id, `@${handle}`] as const);
  const bind = (name: keyof SearchParams) => ({
    value: params[name] ?? "",
    onChange: ({ target }: { target: { value: string } }) =>
      onChange({ [name]: target.value || undefined }),
  });
  return (
    <div role="search" className="flex flex-col gap-3">
      <UrlSearchField
        label={t("words")}
        words={params.q}
        autoFocus={!params.q || !isTouchScreen()}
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
        <Day label={t("since")} day={params.since} onChange={(since) => onChange({ since })} />
        <Day label={t("until")} day={params.until} onChange={(until) => onChange({ until })} />
      </div>
    </div>
  );
}

/**
 * A date field. It keeps its own text while typed in, since a date passes through years such as
 * 0002 that the URL refuses.
 */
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
