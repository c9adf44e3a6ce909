/** The list of commands that opens above the composer while one is typed. */
import { Suggestions } from "@/ui/Suggestions";
import { useText } from "./strings";
import type { CommandPickerState } from "./useCommandPicker";

export default function CommandPicker(picker: CommandPickerState) {
  const t = useText();
  return (
    <Suggestions {...picker} label={t("commands")}>
      {(option) => (
        <>
          <span className="text-sm font-medium">/{option.name}</span>
          <span className="flex-1 truncate font-mono text-xs text-faint">{option.arguments}</span>
          <span className="truncate text-sm text-soft">{option.purpose}</span>
        </>
      )}
    </Suggestions>
  );
}
