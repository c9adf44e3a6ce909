/** Makes a request for a control that has no room to say why it failed. A toast does. */
import { useMutation } from "@tanstack/react-query";
import { useErrorText } from "@/i18n/errors";
import { toast } from "./toast";

export function useAction<Input = void>(action: (input: Input) => Promise<unknown>) {
  const describeError = useErrorText();
  return useMutation({ mutationFn: action, onError: (error) => toast(describeError(error)) });
}
