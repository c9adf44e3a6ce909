/** Lists the channels that a chat service mirrors, and the messages that failed to reach it. */
import { useSuspenseQuery } from "@tanstack/react-query";
import { discardFailure, retryFailure, unbind } from "@/entities/bridges/actions";
import { bindingsQuery, failuresQuery, type Service } from "@/entities/bridges/queries";
import { useConversations } from "@/entities/conversations/queries";
import { useFormats } from "@/i18n/formats";
import { ActionButton } from "@/ui/ActionButton";
import { Badge } from "@/ui/badges";
import { ConfirmButton } from "@/ui/ConfirmButton";
import { Row, Rows, Section } from "@/ui/Page";
import { useText } from "./strings";

export function Bindings({ service }: { service: Service }) {
  const t = useText();
  const channels = useConversations();
  return (
    <Section title={t("groups")} text={t(`${service}Bind`)}>
      <Rows>
        {useSuspenseQuery(bindingsQuery(service)).data.map(({ id, channel_id, group_name }) => {
          const channel = channels.find((each) => each.id === channel_id);
          return (
            channel && (
              <Row key={id} title={`#${channel.name}`} detail={group_name}>
                <ConfirmButton
                  variant="quiet"
                  question={t("unbindQuestion", { channel: channel.name })}
                  consequence={t("unbindConsequence")}
                  action={() => unbind(service, id)}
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

export function Failures({ service }: { service: Service }) {
  const t = useText();
  const formats = useFormats();
  const failures = useSuspenseQuery(failuresQuery(service)).data;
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
            <ActionButton action={() => retryFailure(service, id)}>{t("retry")}</ActionButton>
            <ActionButton variant="quiet" action={() => discardFailure(service, id)}>
              {t("discard")}
            </ActionButton>
          </Row>
        ))}
      </Rows>
    </Section>
  );
}
