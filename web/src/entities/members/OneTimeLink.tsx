/** Shows a single-use link to copy, with its purpose and when it expires. */
import type { Link } from "@/api";
import { useFormats } from "@/i18n/formats";
import { CopyLine } from "@/ui/CopyLine";
import { Note } from "@/ui/Note";
import { useText } from "./strings";

export function OneTimeLink({ link, purpose }: { link: Link; purpose: string }) {
  const t = useText();
  const formats = useFormats();
  return (
    <>
      <p className="text-soft">{purpose}</p>
      <CopyLine text={link.url} />
      <p className="text-sm text-faint">
        {t("linkExpiry", { time: formats.moment(link.expires_at) })}
      </p>
      {link.local_only && <Note tone="warn" text={t("localOnly")} />}
    </>
  );
}
