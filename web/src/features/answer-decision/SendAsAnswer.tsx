/** Offers to send one's own plain message to the agent that asked, or was just talked to. */
import { useQuery } from "@tanstack/react-query";
import { Reply } from "lucide-react";
import type { Message } from "@/api";
import { sendAsAnswer } from "@/entities/wakes/actions";
import { deliveryQuery } from "@/entities/wakes/queries";
import { ActionButton } from "@/ui/ActionButton";
import { useText } from "./strings";
import { useAsked } from "./useAsked";
import { useJustSaid } from "./useJustSaid";

export function SendAsAnswer({ message }: { message: Message }) {
  const decisions = useAsked(message.conversation_id).filter(({ seq }) => seq < message.seq);
  const asked = [...decisions, ...useJustSaid(message)];
  return asked.length > 0 && <Offers message={message} asked={asked} />;
}

function Offers({ message, asked }: { message: Message; asked: Message[] }) {
  const t = useText();
  const offers = useQuery(deliveryQuery(message)).data?.could_answer ?? [];
  return offers
    .filter((offer) => asked.some(({ id }) => id === offer.id))
    .map(({ id, asks, handle, announcement, task_number }) => (
      <div key={id} className="my-1 flex flex-wrap items-center gap-x-3 gap-y-1">
        <ActionButton icon={Reply} action={() => sendAsAnswer(message.id, id)}>
          {asks ? t("sendAsAnswer") : t("sendTo", { handle })}
        </ActionButton>
        <p className="text-xs text-faint">
          {announcement === "decision_request"
            ? t("stillWaits", { handle, number: task_number ?? "" })
            : t("notReached", { handle })}
        </p>
      </div>
    ));
}
