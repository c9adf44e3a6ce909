/** Makes an API token, with its scope, conversations and expiry, and shows it once. */
import { useState } from "react";
import type { IssuedToken, TokenScope } from "@/api";
import { useConversationLabel } from "@/entities/conversations/names";
import { useConversations } from "@/entities/conversations/queries";
import { createToken } from "@/entities/tokens/actions";
import { useScopeText } from "@/entities/tokens/strings";
import { CopyLine } from "@/ui/CopyLine";
import { Dialog } from "@/ui/Dialog";
import { CheckField, SelectField, TextField } from "@/ui/fields";
import { Form, type FieldReader } from "@/ui/Form";
import { useText } from "./strings";

const SCOPES = ["full", "send", "read"] as const;
const DAYS = [1, 7, 30, 90, 365];
const DAY_MS = 86_400_000;

interface Props {
  onClose: () => void;
}

export function NewTokenDialog({ onClose }: Props) {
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
        <TokenForm onDone={setIssued} onClose={onClose} />
      )}
    </Dialog>
  );
}

function TokenForm({ onDone, onClose }: Props & { onDone: (issued: IssuedToken) => void }) {
  const t = useText();
  const scopeText = useScopeText();
  const [scope, setScope] = useState<TokenScope>("full");
  const [placeIds, setPlaceIds] = useState<string[] | null>(null);
  const create = (field: FieldReader) =>
    createToken({
      name: field("name").trim(),
      scope,
      conversation_ids: placeIds,
      expires_at: field("days") ? inDays(Number(field("days"))) : null,
    });
  return (
    <Form submit={t("create")} action={create} onDone={onDone} onCancel={onClose}>
      <TextField
        name="name"
        label={t("tokenName")}
        hint={scope === "send" ? t("tokenNameHint") : undefined}
        required
        maxLength={80}
      />
      <SelectField
        label={t("scope")}
        hint={t(`scope_${scope}`)}
        value={scope}
        onChange={({ target }) => setScope(target.value as TokenScope)}
        options={SCOPES.map((each) => [each, scopeText(each)])}
      />
      <SelectField
        name="days"
        label={t("expiry")}
        options={[
          ["", t("never")],
          ...DAYS.map((count) => [`${count}`, t("inDays", { count })] as const),
        ]}
      />
      <CheckField
        label={t("limited")}
        hint={t("limitedHint")}
        checked={placeIds !== null}
        onChange={({ target }) => setPlaceIds(target.checked ? [] : null)}
      />
      {placeIds && <Places chosen={placeIds} onChange={setPlaceIds} />}
    </Form>
  );
}

function Places({ chosen, onChange }: { chosen: string[]; onChange: (ids: string[]) => void }) {
  const labelOf = useConversationLabel();
  return (
    <div className="flex flex-col gap-1 ps-6.5">
      {useConversations().map(({ id }, index) => (
        <CheckField
          key={id}
          label={labelOf({ home_id: id, conversation_id: id })}
          checked={chosen.includes(id)}
          // The browser then asks for one, if none is ticked.
          required={index === 0 && chosen.length === 0}
          onChange={({ target }) =>
            onChange(target.checked ? [...chosen, id] : chosen.filter((each) => each !== id))
          }
        />
      ))}
    </div>
  );
}

function inDays(days: number): string {
  return new Date(Date.now() + days * DAY_MS).toISOString();
}
