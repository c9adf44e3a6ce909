/** A line under a message that says which agents it woke. Pressing it opens "Inspect delivery". */
import { BellOff, Zap } from "lucide-react";
import type { Message, Verdict } from "@/api";
import { useHandles } from "@/entities/members/queries";
import { useInteraction } from "@/entities/messages/interaction";
import { useReasonText, useText } from "./strings";
import { snapshotOf } from "./verdicts";

export function DeliverySnapshot({ message }: { message: Message }) {
  const snapshot = snapshotOf(message);
  if (snapshot.woken.length + snapshot.missed.length === 0) return null;
  return <Line message={message} {...snapshot} />;
}

function Line(props: { message: Message; woken: Verdict[]; missed: Verdict[] }) {
  const { message, woken, missed } = props;
  const t = useText();
  const why = useReasonText();
  const handles = useHandles();
  const { setInteraction } = useInteraction();
  const agents = (verdicts: Verdict[]) => handles(verdicts.map(({ agent_id }) => agent_id));
  const [reason = "", ...otherReasons] = new Set<string>(missed.map((each) => each.reason));
  const explained = otherReasons.length === 0 && useReasonText.has(reason) ? reason : "other";
  const parts = [
    woken.length > 0 && t("sentTo", { agents: agents(woken) }),
    missed.length > 0 && why(explained, { agents: agents(missed) }),
  ];
  const Icon = missed.length > 0 ? BellOff : Zap;
  return (
    <button
      type="button"
      title={t("inspect")}
      onClick={() => setInteraction({ dialog: { kind: "delivery", message } })}
      className="my-0.5 flex max-w-full items-center gap-1 rounded-sm text-start text-xs wrap-anywhere text-faint hover:text-accent pointer-coarse:-my-2.5 pointer-coarse:py-3.25"
    >
      <Icon className="size-3" />
      {parts.filter(Boolean).join(" · ")}
    </button>
  );
}
