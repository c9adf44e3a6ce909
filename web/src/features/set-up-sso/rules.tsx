/** An admin's choices once there is a provider: whom it admits, passwords, and removing it. */
import type { SsoSettings } from "@/api";
import { useHandles } from "@/entities/members/queries";
import { changeSso, removeSso } from "@/entities/sso/actions";
import { ConfirmButton } from "@/ui/ConfirmButton";
import { AreaField, AS_TYPED, TextField } from "@/ui/fields";
import { Form, type FieldReader } from "@/ui/Form";
import { Note } from "@/ui/Note";
import { Card, Section } from "@/ui/Page";
import { Switch } from "@/ui/Switch";
import { toast } from "@/ui/toast";
import { useText } from "./strings";

export function Admission({ settings }: { settings: SsoSettings }) {
  const t = useText();
  return (
    <Section title={t("admission")} text={t("admissionText")}>
      <Card>
        <Form
          variant="plain"
          submit={t("saveRules")}
          action={saveRules}
          onDone={() => toast(t("saved"))}
        >
          <div className="grid gap-4 sm:grid-cols-2">
            <AreaField
              name="domains"
              {...AS_TYPED}
              label={t("domains")}
              hint={t("domainsHint")}
              defaultValue={settings.domains.join("\n")}
              rows={2}
            />
            <AreaField
              name="groups"
              {...AS_TYPED}
              label={t("groups")}
              hint={t("groupsHint")}
              defaultValue={settings.groups.join("\n")}
              rows={2}
            />
            <TextField
              name="groups_claim"
              label={t("groupsClaim")}
              defaultValue={settings.groups_claim}
              {...AS_TYPED}
              required
            />
          </div>
          <Note tone="neutral" text={t("leaving")} />
        </Form>
      </Card>
    </Section>
  );
}

/** A group's name can hold spaces and commas, as one from LDAP does. */
function saveRules(field: FieldReader) {
  return changeSso({
    domains: field("domains")
      .split(/[\s,;，；]+/)
      .filter(Boolean),
    groups: field("groups")
      .split("\n")
      .filter((line) => line.trim()),
    groups_claim: field("groups_claim"),
  });
}

export function Passwords({ on, unlinkedIds }: { on: boolean; unlinkedIds: string[] }) {
  const t = useText();
  const handles = useHandles();
  return (
    <Section title={t("passwords")}>
      <Card>
        <Switch
          label={t("allowPasswords")}
          hint={t("allowPasswordsHint")}
          checked={on}
          action={(passwords) => changeSso({ passwords })}
        />
        {unlinkedIds.length > 0 && (
          <Note tone="warn" text={t("unlinked", { handles: handles(unlinkedIds, 20) })} />
        )}
      </Card>
    </Section>
  );
}

export function RemoveProvider() {
  const t = useText();
  return (
    <ConfirmButton
      question={t("removeQuestion")}
      consequence={t("removeConsequence")}
      action={removeSso}
    >
      {t("remove")}
    </ConfirmButton>
  );
}
