/** A button that makes a request. It is busy until the answer, and shows a toast if that fails. */
import { Button, type ButtonProps } from "./Button";
import { useAction } from "./useAction";

export function ActionButton({
  action,
  ...props
}: ButtonProps & { action: () => Promise<unknown> }) {
  const { mutate, isPending } = useAction(action);
  return (
    <Button busy={isPending} onClick={() => mutate()} title={props["aria-label"]} {...props} />
  );
}
