/**
 * Checks a one-time link before it is used, and asks before it switches the browser to another
 * account.
 */
import { useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import type { LinkPreview, Me } from "@/api";
import { ssoQuery } from "@/entities/sso/queries";
import { useErrorText } from "@/i18n/errors";
import { Button } from "@/ui/Button";
import { Note } from "@/ui/Note";
import { Loading } from "@/ui/states";
import { hasWayBack, previewLink, reloadAt } from "./actions";
import { SignInFrame } from "./SignInFrame";
import { useText } from "./strings";

interface Props {
  code: string;
  /**
   * Shown once the link is known to be valid, and the person has agreed to any switch of account.
   */
  children: (link: LinkPreview) => ReactNode;
}

export function LinkGate({ code, children }: Props) {
  const [agreed, setAgreed] = useState(false);
  const { data: link, error } = useQuery({
    queryKey: ["link-preview", code],
    queryFn: () => previewLink(code),
  });
  if (error) return <LinkFailed error={error} />;
  if (!link) return <Loading />;
  if (link.replaces && !agreed)
    return <SwitchQuestion link={link} me={link.replaces} onAgree={() => setAgreed(true)} />;
  return children(link);
}

export function LinkFailed({ error }: { error: unknown }) {
  const t = useText();
  const describeError = useErrorText();
  return (
    <SignInFrame title={t("linkFailed")}>
      <Note tone="bad" text={describeError(error)} />
      <Button onClick={() => reloadAt()}>{t("continue")}</Button>
    </SignInFrame>
  );
}

function SwitchQuestion({ link, me, onAgree }: { link: LinkPreview; me: Me; onAgree: () => void }) {
  const t = useText();
  const sso = useQuery(ssoQuery);
  const values = { handle: link.handle ?? "", workspace: link.workspace };
  return (
    <SignInFrame title={t("switchTitle", me)}>
      <p className="wrap-anywhere">{t(`for_${link.purpose}`, values)}</p>
      <p className="wrap-anywhere text-soft">{t("switchConsequence", me)}</p>
      {!sso.isPending && !hasWayBack(me, sso.data) && (
        <Note tone="warn" text={t("noWayBack", me)} />
      )}
      <div className="flex flex-col gap-2 *:h-9">
        <Button variant="primary" autoFocus onClick={() => reloadAt()}>
          {t("stay")}
        </Button>
        <Button onClick={onAgree}>{t("switch")}</Button>
      </div>
    </SignInFrame>
  );
}
