/** The fields for what a hook does with a delivery, and for which ones it takes. */
import type { Brief, Hook, Signature } from "@/api";
import { textOfFilter, type FilterText } from "@/entities/hooks/filter";
import { BriefFields } from "@/features/edit-brief/fields";
import type { Edit } from "@/ui/edit/useEdit";
import { AreaField, AS_TYPED, CheckField, SelectField, TextField } from "@/ui/fields";
import { useText } from "./strings";

const SIGNATURES = ["github", "gitlab", "standard"] as const;

export interface HookValues extends Brief, FilterText {
  opens_task: boolean;
  signature: Signature | "";
  signing_secret: string;
}

export function valuesOf(
  hook: Pick<Hook, "brief" | "filter" | "opens_task" | "signature">,
): HookValues {
  const { brief, filter, opens_task, signature } = hook;
  const signing = { signature: signature ?? ("" as const), signing_secret: "" };
  return { ...brief, ...textOfFilter(filter), ...signing, opens_task };
}

export function HookBriefFields({ edit }: { edit: Edit<HookValues> }) {
  const t = useText();
  return (
    <BriefFields bind={edit.text} hint={t("briefHint")} example={(part) => t(`${part}Example`)} />
  );
}

export function HookFields({ edit }: { edit: Edit<HookValues> }) {
  const t = useText();
  const { signature } = edit.values;
  return (
    <>
      <div className="*:h-auto">
        <CheckField {...edit.checkbox("opens_task")} label={t("task")} hint={t("taskHint")} />
      </div>
      <SelectField
        {...edit.text("signature")}
        label={t("signature")}
        options={[["", t("unsigned")], ...SIGNATURES.map((each) => [each, t(each)] as const)]}
      />
      {signature && (
        <TextField
          {...edit.text("signing_secret")}
          type="password"
          autoComplete="new-password"
          minLength={8}
          label={t("signingSecret")}
          hint={t(signature === edit.saved.signature ? "keepSecretHint" : "newSecretHint")}
        />
      )}
      <TextField
        {...edit.text("events")}
        {...AS_TYPED}
        label={t("events")}
        hint={t("eventsHint")}
      />
      <AreaField
        {...edit.text("fields")}
        {...AS_TYPED}
        label={t("fields")}
        hint={t("fieldsHint")}
        placeholder="status=firing"
        rows={2}
      />
      <AreaField
        {...edit.text("unless")}
        {...AS_TYPED}
        label={t("unless")}
        placeholder="sender.type=Bot"
        rows={1}
      />
    </>
  );
}
