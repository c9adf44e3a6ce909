/** Shows a step that tells what happened around the model, such as a retry. */
import clsx from "clsx";
import { Info, TriangleAlert } from "lucide-react";
import type { Step } from "@/api";
import { TextWithCode } from "@/ui/TextWithCode";
import { useNoticeText } from "./strings";

const CALM = ["compact_history", "sleep", "wait_for_approval_of_settings"] as const;
const TROUBLES = ["retrying", "model_changed", "mcp_server_failed", "left_running"] as const;

export function NoticeRow({ step: { name, input, output } }: { step: Step }) {
  const t = useNoticeText();
  const calm = CALM.find((each) => each === name);
  const Icon = calm ? Info : TriangleAlert;
  return (
    <div className="flex gap-2 px-2.5 py-1 text-sm text-soft">
      <Icon className={clsx("mt-0.5 shrink-0", calm ? "text-faint" : "text-warn")} />
      <div className="min-w-0 wrap-anywhere">
        <p>
          {t(calm ?? TROUBLES.find((each) => each === name) ?? "warning")}
          {input && <span className="ms-2 font-mono text-xs">{input}</span>}
        </p>
        {output && (
          <p className="text-xs whitespace-pre-line text-faint">
            <TextWithCode text={output} />
          </p>
        )}
      </div>
    </div>
  );
}
