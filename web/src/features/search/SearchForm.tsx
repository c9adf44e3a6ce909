/** The words to look for, and the filters. */
import { useEffect, useEffectEvent, useState } from "react";
import { useWhere } from "@/features/conversations/naming";
import { useConversations } from "@/features/conversations/queries";
import { useMembers } from "@/features/members/queries";
import { isTouchScreen } from "@/ui/device";
import { SearchField, SelectField, TextField } from "@/ui/fields";
import { useText } from "./strings";
import type { Terms } from "./terms";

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
      <Words terms={terms} onChange={onChange} />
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

/** Searches after a pause in typing, but never for what an input method has yet to convert. */
function Words({ terms: { q = "" }, onChange }: Props) {
  const t = useText();
  const [typed, setTyped] = useState<string>();
  const [composing, setComposing] = useState(false);
  // Once the address has caught up, it is the only truth, so that Back changes the field too.
  if (typed === q && !composing) setTyped(undefined);
  const search = useEffectEvent((words: string) => onChange({ q: words || undefined }));
  useEffect(() => {
    if (typed === undefined || composing) return;
    const timer = setTimeout(() => search(typed), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed, composing]);
  return (
    <SearchField
      label={t("words")}
      value={typed ?? q}
      maxLength={200}
      autoFocus={!q || !isTouchScreen()}
      onChange={(event) => setTyped(event.target.value)}
      onCompositionStart={() => setComposing(true)}
      onCompositionEnd={() => setComposing(false)}
    />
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
