/**
 * A search field whose text is kept in the URL. Text that an input method is still composing is not
 * searched.
 */
import { useEffect, useEffectEvent, useState } from "react";
import { SearchField } from "./fields";

/**
 * How long typing must pause before the search starts. Safari throws if the URL changes more than
 * 100 times in ten seconds, as it would under a held key.
 */
const PAUSE_MS = 200;

interface Props {
  label: string;
  words?: string;
  autoFocus?: boolean;
  onChange: (words?: string) => void;
}

export function UrlSearchField({ words = "", onChange, ...field }: Props) {
  const [typed, setTyped] = useState<string>();
  const [composing, setComposing] = useState(false);
  // Once the URL has caught up, it is the only truth, so that Back changes the field too.
  if (typed === words && !composing) setTyped(undefined);

  const search = useEffectEvent((text: string) => onChange(text || undefined));
  useEffect(() => {
    if (typed === undefined || composing) return;
    const timer = setTimeout(() => search(typed), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed, composing]);

  return (
    <SearchField
      {...field}
      value={typed ?? words}
      maxLength={200}
      onChange={(event) => setTyped(event.target.value)}
      onCompositionStart={() => setComposing(true)}
      onCompositionEnd={() => setComposing(false)}
    />
  );
}
