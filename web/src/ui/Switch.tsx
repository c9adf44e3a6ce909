/** A setting that is saved as soon as it is pressed. If that fails, it springs back with a toast. */
import { useState } from "react";
import { CheckField } from "./fields";
import { useAction } from "./useAction";

interface Props {
  label: string;
  hint?: string;
  checked: boolean;
  disabled?: boolean;
  action: (on: boolean) => Promise<unknown>;
}

export function Switch({ checked, action, ...field }: Props) {
  const [wanted, setWanted] = useState<boolean>();
  const { mutate } = useAction(action);
  function save(on: boolean) {
    if (wanted !== undefined) return;
    setWanted(on);
    mutate(on, { onSettled: () => setWanted(undefined) });
  }
  return (
    <CheckField
      role="switch"
      checked={wanted ?? checked}
      onChange={({ target }) => save(target.checked)}
      {...field}
    />
  );
}
