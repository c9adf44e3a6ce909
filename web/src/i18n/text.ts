/** Defines typed tables of phrases. Each phrase holds both languages, so neither can lack a key. */
import i18next from "i18next";
import { useLocale } from "./locale";

export interface Phrase {
  en: string | { one: string; other: string };
  zh: string;
}

type Blanks<Text> = Text extends `${string}{{${infer Name}}}${infer Rest}`
  ? Name | Blanks<Rest>
  : Text extends { other: string }
    ? "count" | Blanks<Text["other"]>
    : never;

type Values<P extends Phrase> = [Blanks<P["en"]>] extends [never]
  ? [values?: object]
  : [values: Record<Blanks<P["en"]>, string | number>];

type Translate<Phrases extends Record<string, Phrase>> = <Key extends keyof Phrases & string>(
  key: Key,
  ...values: Values<Phrases[Key]>
) => string;

// React escapes what it shows, so a value is inserted as it is.
void i18next.init({ resources: {}, initAsync: false, interpolation: { escapeValue: false } });

/**
 * Registers a table of phrases under a unique namespace, and returns the hook that gives its `t`.
 */
export function defineText<const Phrases extends Record<string, Phrase>>(
  namespace: string,
  phrases: Phrases,
) {
  for (const [key, { en, zh }] of Object.entries(phrases)) {
    const english =
      typeof en === "string"
        ? { [key]: en }
        : { [`${key}_one`]: en.one, [`${key}_other`]: en.other };
    i18next.addResources("en", namespace, english);
    i18next.addResources("zh", namespace, { [key]: zh });
  }

  function useText(): Translate<Phrases> {
    const lng = useLocale((locale) => locale.language);
    return (key, ...[values]) => {
      const count = (values as { count?: number } | undefined)?.count;
      return i18next.t(key, { lng, ns: namespace, count, replace: values });
    };
  }

  /**
   * Whether a code from the server has a phrase here. A tab left open can meet a newer server's
   * codes.
   */
  const has = (key: string): key is keyof Phrases & string => Object.hasOwn(phrases, key);
  return Object.assign(useText, { has, phrases });
}
