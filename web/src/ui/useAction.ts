/**
 * Makes a request, and shows a failure in a toast. It is for controls that have no room for an
 * error.
 */
import { useMutation } from "@tanstack/react-query";
import { useErrorText } from "@/i18n/errors";
import { toast } from "./toast";

export function useAction<Input = void>(action: (input: Input) => Promise<unknown>) {
  const describeError = useErrorText();
  return useMutation({ mutationFn: action, onError: (error) => toast(describeError(error)) });
}
