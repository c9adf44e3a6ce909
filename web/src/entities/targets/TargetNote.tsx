import clsx from "clsx";
import type { Target } from "@/api";
import { useHandles } from "@/entities/members/queries";
import { useText } from "./strings";

/** Says who set an active task or a thread's focus, and why. */
export function TargetNote({ target, className }: { target: Target; className: string }) {
  const setBy = useText()("setBy", { who: useHandles()([target.set_by_id]) });
  const note = [setBy, target.reason].filter(Boolean).join(" · ");
  return (
    <span title={note} className={clsx("text-xs text-faint", className)}>
      {note}
    </span>
  );
}
