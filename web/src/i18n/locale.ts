/** The reader's language and time zone: their profile's, or this browser's until they sign in. */
import { create } from "zustand";
import { persist } from "zustand/middleware";
import type { Language } from "@/api";

export const LANGUAGE_TAGS: Record<Language, string> = { en: "en", zh: "zh-CN" };
export const LANGUAGE_NAMES: Record<Language, string> = { en: "English", zh: "简体中文" };

interface Locale {
  language: Language;
  timezone: string;
}

export const useLocale = create<Locale>()(
  persist(browserLocale, { name: "ally.locale", partialize: ({ language }) => ({ language }) }),
);

export function setLocale({ language, timezone }: Locale): void {
  useLocale.setState({ language, timezone: isKnown(timezone) ? timezone : browserZone() });
}

function browserLocale(): Locale {
  return { language: navigator.language.startsWith("zh") ? "zh" : "en", timezone: browserZone() };
}

function browserZone(): string {
  return Intl.DateTimeFormat().resolvedOptions().timeZone;
}

/** Whether this browser knows a time zone. The server's list of zones can be newer. */
function isKnown(timeZone: string): boolean {
  try {
    new Intl.DateTimeFormat("en", { timeZone });
    return true;
  } catch {
    return false;
  }
}
