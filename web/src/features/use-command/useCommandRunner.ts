/** Runs a draft as a command if it is one, and holds the answer until it is dismissed. */
import { useMutation } from "@tanstack/react-query";
import { runCommand } from "@/entities/commands/actions";
import { isCommand } from "@/entities/commands/parse";
import { commandsQuery } from "@/entities/commands/queries";
import { useErrorText } from "@/i18n/errors";
import { useLocale } from "@/i18n/locale";
import { preload } from "@/sync/cache";

export function useCommandRunner(conversationId: string, onRun: () => void, otherwise: () => void) {
  const describeError = useErrorText();
  const language = useLocale((locale) => locale.language);
  const { mutate, data, error, isPending, reset } = useMutation({
    mutationFn: async (text: string) =>
      isCommand(text, await preload(commandsQuery(language)))
        ? runCommand(conversationId, text)
        : undefined,
    onSuccess: (answer) => (answer ? onRun() : otherwise()),
  });
  return {
    attempt: mutate,
    busy: isPending,
    answer: data,
    refusal: error && describeError(error),
    dismiss: reset,
  };
}
