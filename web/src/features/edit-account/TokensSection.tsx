/** The section of the settings that lists, creates and revokes API tokens. */
import { useSuspenseQuery } from "@tanstack/react-query";
import { KeyRound } from "lucide-react";
import { useState } from "react";
import type { IssuedToken } from "@/api";
import { createToken, revokeToken } from "@/entities/tokens/actions";
import { tokensQuery, useTokenName } from "@/entities/tokens/queries";
import { useFormats } from "@/i18n/formats";
import { Badge } from "@/ui/badges";
import { Boundary } from "@/ui/Boundary";
import { Button } from "@/ui/Button";
import { ConfirmButton } from "@/ui/ConfirmButton";
import { CopyLine } from "@/ui/CopyLine";
import { Dialog } from "@/ui/Dialog";
import { TextField } from "@/ui/fields";
import { Form } from "@/ui/Form";
import { Row, Rows, Section } from "@/ui/Page";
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
  const t = useText();
  const formats = useFormats();
  const tokenName = useTokenName();
  return (
    <Rows>
      {useSuspenseQuery(tokensQuery).data.map(({ id, name, created_at, current }) => (
        <Row
          key={id}
          leading={<KeyRound className="text-faint" />}
          title={tokenName(name)}
          detail={t("created", { time: formats.moment(created_at) })}
        >
          {current ? (
            <Badge tone="accent">{t("thisBrowser")}</Badge>
          ) : (
            <ConfirmButton
              variant="quiet"
              question={t("revokeQuestion", { name: tokenName(name) })}
              consequence={t("revokeConsequence")}
              action={() => revokeToken(id)}
            >
              {t("revoke")}
            </ConfirmButton>
          )}
        </Row>
      ))}
    </Rows>
  );
}

function NewTokenDialog({ onClose }: { onClose: () => void }) {
  const t = useText();
  const [issued, setIssued] = useState<IssuedToken>();
  return (
    <Dialog title={t("newToken")} onClose={onClose}>
      {issued ? (
        <>
          <p className="text-soft">{t("shownOnce")}</p>
          <CopyLine text={issued.token} />
        </>
      ) : (
        <Form
          submit={t("create")}
          action={(field) => createToken(field("name").trim())}
          onDone={setIssued}
          onCancel={onClose}
        >
          <TextField name="name" label={t("tokenName")} required maxLength={80} />
        </Form>
      )}
    </Dialog>
  );
}
