/** Loads the list of chat commands. */
import { queryOptions, useQuery } from "@tanstack/react-query";
import { api, items, type Language } from "@/api";
import { useLocale } from "@/i18n/locale";
import { commandName } from "./parse";

/**
 * Loads the commands. `language` is in the key because the server describes them in the profile's.
 */
export function commandsQuery(language: Language) {
  return queryOptions({
    queryKey: ["commands", language],
    queryFn: () => items(api.GET("/commands")),
  });
}

/** Returns the commands. They load only once `text` looks like one. */
export function useCommands(text: string) {
  const language = useLocale((locale) => locale.language);
  return useQuery({ ...commandsQuery(language), enabled: commandName(text) !== undefined });
}
