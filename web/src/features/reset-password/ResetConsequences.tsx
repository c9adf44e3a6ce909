/** Lists what a password reset ends, for the admin who makes it and the person who uses it. */
import { TextWithCode } from "@/ui/TextWithCode";
import { useText } from "./strings";

const ENDED = ["browsers", "tokens", "machines", "bridges"] as const;

export function ResetConsequences({ lead, sso }: { lead: string; sso?: string | null }) {
  const t = useText();
  return (
    <div className="flex flex-col gap-1.5 wrap-anywhere">
      <p>{lead}</p>
      <ul className="list-disc ps-5 text-sm text-soft">
        {ENDED.map((each) => (
          <li key={each}>
            <TextWithCode text={t(each)} />
          </li>
        ))}
        {sso && <li>{t("account", { name: sso })}</li>}
      </ul>
    </div>
  );
}
