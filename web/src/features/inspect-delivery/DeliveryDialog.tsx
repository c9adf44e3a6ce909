/** The "Inspect delivery" dialog: how a message was routed, and the outcome for each agent. */
import { useSuspenseQuery } from "@tanstack/react-query";
import type { Message } from "@/api";
import { MessageSnippet } from "@/entities/messages/MessageSnippet";
import { deliveryQuery } from "@/entities/wakes/queries";
import { Boundary } from "@/ui/Boundary";
import { Dialog } from "@/ui/Dialog";
import { AgentDeliveries } from "./AgentDeliveries";
import { useContextText, useModeText, useText } from "./strings";

export function DeliveryDialog({ message, onClose }: { message: Message; onClose: () => void }) {
  const t = useText();
  return (
    <Dialog title={t("title")} onClose={onClose}>
      <MessageSnippet message={message} />
      <Boundary>
        <DeliveryDetails message={message} />
      </Boundary>
    </Dialog>
  );
}

function DeliveryDetails({ message }: { message: Message }) {
  const t = useText();
  const [modeText, contextText] = [useModeText(), useContextText()];
  const delivery = useSuspenseQuery(deliveryQuery(message)).data;
  const [mode, context]: [string, string] = [delivery.routing_mode, delivery.context];
  return (
    <>
      <dl className="grid grid-cols-[auto_1fr] gap-x-4 gap-y-1 text-sm [&>dt]:text-faint">
        <dt>{t("mode")}</dt>
        <dd title={mode}>{useModeText.has(mode) ? modeText(mode) : mode}</dd>
        <dt>{t("context")}</dt>
        <dd>{useContextText.has(context) ? contextText(context) : context}</dd>
      </dl>
      <AgentDeliveries agents={delivery.agents} message={message} />
      {delivery.agents.length === 0 && <p className="text-sm text-faint">{t("noAgents")}</p>}
    </>
  );
}
