/** The section of the settings that lists, creates and revokes API tokens. */
import { useSuspenseQuery } from "@tanstack/react-query";
import { KeyRound } from "lucide-react";
import { useState } from "react";
import type { Token } from "@/api";
import { useConversationLabel } from "@/entities/conversations/names";
import { revokeToken } from "@/entities/tokens/actions";
import { tokensQuery, useTokenName } from "@/entities/tokens/queries";
import { useScopeText } from "@/entities/tokens/strings";
import { useFormats } from "@/i18n/formats";
import { Badge } from "@/ui/badges";
import { Boundary } from "@/ui/Boundary";
import { Button } from "@/ui/Button";
import { ConfirmButton } from "@/ui/ConfirmButton";
import { Row, Rows, Section } from "@/ui/Page";
import { NewTokenDialog } from "./NewTokenDialog";
import { useText } from "./strings";

export function TokensSection() {
  const t = useText();
  const [creating, setCreating] = useState(false);
  return (
    <Section
      title={t("tokens")}
      text={t("tokensHint")}
      action={<Button onClick={() => setCreating(true)}>{t("newToken")}</Button>}
    >
      <Boundary>
        <Tokens />
      </Boundary>
      {creating && <NewTokenDialog onClose={() => setCreating(false)} />}
    </Section>
  );
}

function Tokens() {
  const { data, dataUpdatedAt } = useSuspenseQuery(tokensQuery);
  return (
    <Rows>
      {data.map((token) => (
        <TokenRow key={token.id} token={token} now={dataUpdatedAt} />
      ))}
    </Rows>
  );
}

function TokenRow({ token, now }: { token: Token; now: number }) {
  const t = useText();
  const name = useTokenName()(token.name);
  const { id, current, expires_at } = token;
  return (
    <Row leading={<KeyRound className="text-faint" />} title={name} detail={useDetail(token)}>
      {expires_at && Date.parse(expires_at) <= now && <Badge tone="warn">{t("expired")}</Badge>}
      {current ? (
        <Badge tone="accent">{t("thisBrowser")}</Badge>
      ) : (
        <ConfirmButton
          variant="quiet"
          question={t("revokeQuestion", { name })}
          consequence={t("revokeConsequence")}
          action={() => revokeToken(id)}
        >
          {t("revoke")}
        </ConfirmButton>
      )}
    </Row>
  );
}

/** Says what a token is limited to, and when it was made. */
function useDetail({ scope, conversation_ids, expires_at, created_at }: Token): string {
  const t = useText();
  const formats = useFormats();
  const scopeText = useScopeText();
  const labelOf = useConversationLabel();
  const places = conversation_ids?.map(
    (id) => labelOf({ home_id: id, conversation_id: id }) || t("lostPlace"),
  );
  const parts = [
    scopeText(scope),
    places && t("onlyIn", { places: formats.list(places) }),
    expires_at && t("until", { time: formats.moment(expires_at) }),
    t("created", { time: formats.moment(created_at) }),
  ];
  return parts.filter(Boolean).join(" · ");
}
