/** The chat commands. */
import { queryOptions, useQuery } from "@tanstack/react-query";
import { api, items, type Language } from "@/api";
import { useLocale } from "@/i18n/locale";
import { commandName } from "./parse";

/** The server describes them in the profile's language. */
export function commandsQuery(language: Language) {
  return queryOptions({
    queryKey: ["commands", language],
    queryFn: () => items(api.GET("/commands")),
  });
}

/** They load when a draft first looks like one. */
export function useCommands(text: string) {
  const language = useLocale((locale) => locale.language);
  return useQuery({ ...commandsQuery(language), enabled: commandName(text) !== undefined });
}
