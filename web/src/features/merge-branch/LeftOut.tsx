/** Names what a worktree holds that no merge delivers. */
import type { Branch } from "@/api";
import { useFormats } from "@/i18n/formats";
import { Note } from "@/ui/Note";
import { useText } from "./strings";

export function LeftOut({ branch: { left_out } }: { branch: Branch }) {
  const t = useText();
  const names = useFormats().list(left_out);
  return left_out.length > 0 && <Note tone="warn" text={t("leftOut", { names })} />;
}
