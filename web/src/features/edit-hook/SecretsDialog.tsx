/** Shows a hook's new URL or signing secret, this once. */
import type { RevealedHook } from "@/api";
import { Button } from "@/ui/Button";
import { CopyLine } from "@/ui/CopyLine";
import { Dialog } from "@/ui/Dialog";
import { useText } from "./strings";

export function SecretsDialog({ hook, onClose }: { hook: RevealedHook; onClose: () => void }) {
  const t = useText();
  const secrets = [
    [t("url"), hook.url],
    [t("signingSecret"), hook.signing_secret],
  ] as const;
  return (
    <Dialog title={t("copyNow")} onClose={onClose}>
      <p className="text-soft">{t("shownOnce")}</p>
      {secrets.map(
        ([label, secret]) =>
          secret && (
            <div key={label} role="group" aria-label={label} className="flex flex-col gap-1.5">
              <p className="text-sm font-medium">{label}</p>
              <CopyLine text={secret} />
            </div>
          ),
      )}
      <Button variant="primary" className="self-end" onClick={onClose}>
        {t("done")}
      </Button>
    </Dialog>
  );
}
