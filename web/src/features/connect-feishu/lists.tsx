/** Lists the Feishu groups that mirror channels, and the messages that failed to reach Feishu. */
import { useSuspenseQuery } from "@tanstack/react-query";
import { useConversations } from "@/entities/conversations/queries";
import { discardFailure, retryFailure, unbind } from "@/entities/feishu/actions";
import { bindingsQuery, failuresQuery } from "@/entities/feishu/queries";
import { useFormats } from "@/i18n/formats";
import { ActionButton } from "@/ui/ActionButton";
import { Badge } from "@/ui/badges";
import { ConfirmButton } from "@/ui/ConfirmButton";
import { Row, Rows, Section } from "@/ui/Page";
import { useText } from "./strings";

export function Bindings() {
  const t = useText();
  const channels = useConversations();
  return (
    <Section title={t("groups")} text={t("howToBind")}>
      <Rows>
        {useSuspenseQuery(bindingsQuery).data.map(({ id, channel_id, group_name }) => {
          const channel = channels.find((each) => each.id === channel_id);
          return (
            channel && (
              <Row key={id} title={`#${channel.name}`} detail={group_name}>
                <ConfirmButton
                  variant="quiet"
                  question={t("unbindQuestion", { channel: channel.name })}
                  consequence={t("unbindConsequence")}
                  action={() => unbind(id)}
                >
                  {t("unbind")}
                </ConfirmButton>
              </Row>
            )
          );
        })}
      </Rows>
    </Section>
  );
}

export function Failures() {
  const t = useText();
  const formats = useFormats();
  const failures = useSuspenseQuery(failuresQuery).data;
  return (
    <Section title={t("failures")} text={failures.length ? undefined : t("noFailures")}>
      <Rows>
        {failures.map(({ id, excerpt, failure, reason, failed_at }) => (
          <Row
            key={id}
            title={<span className="line-clamp-2">{excerpt}</span>}
            detail={`${formats.moment(failed_at)} · ${failure === "unconfirmed" ? t("mayDouble") : reason}`}
          >
            <Badge tone={failure === "unconfirmed" ? "warn" : "bad"}>{t(failure)}</Badge>
            <ActionButton action={() => retryFailure(id)}>{t("retry")}</ActionButton>
            <ActionButton variant="quiet" action={() => discardFailure(id)}>
              {t("discard")}
            </ActionButton>
          </Row>
        ))}
      </Rows>
    </Section>
  );
}
