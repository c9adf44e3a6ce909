/** A button that makes a request: busy meanwhile, with a toast if it fails. */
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
