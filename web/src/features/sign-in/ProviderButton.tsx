/** The button that leaves for the single sign-on provider. */
import { useMutation } from "@tanstack/react-query";
import { KeyRound } from "lucide-react";
import type { LinkPreview } from "@/api";
import { useErrorText } from "@/i18n/errors";
import { Button } from "@/ui/Button";
import { Note } from "@/ui/Note";
import { leaveToSignIn } from "./provider";
import { useText } from "./strings";

interface Props {
  name: string;
  action: () => Promise<void>;
  /** Whether a form for a password follows. */
  orPassword?: boolean;
}

export function ProviderButton({ name, action, orPassword }: Props) {
  const t = useText();
  const describeError = useErrorText();
  const { mutate, isPending, error } = useMutation({ mutationFn: action });
  return (
    <>
      <Button
        variant="primary"
        icon={KeyRound}
        className="min-h-9 pointer-coarse:min-h-11"
        busy={isPending}
        onClick={() => mutate()}
      >
        <span className="truncate">{t("continueWith", { name })}</span>
      </Button>
      {error && <Note tone="bad" text={describeError(error)} />}
      {orPassword && <p className="text-center text-xs text-faint">{t("orPassword")}</p>}
    </>
  );
}

/** Uses an invite or a reset link through the provider, if its workspace has one. */
export function ProviderButtonForLink({ code, link }: { code: string; link: LinkPreview }) {
  const { sso, passwords } = link.methods;
  if (!sso) return null;
  const action = () => leaveToSignIn({ code }, { replacesId: link.replaces?.id });
  return <ProviderButton name={sso} action={action} orPassword={passwords} />;
}
