/** The page for a task or a board that does not exist, is hidden, or failed to load. */
import { Lock } from "lucide-react";
import { hasStatus } from "@/api";
import { ButtonLink } from "@/ui/Button";
import { Page } from "@/ui/Page";
import { Empty, Failed } from "@/ui/states";
import { useText } from "./strings";

export function MissingTask({ error, retry }: { error?: unknown; retry?: () => unknown }) {
  const t = useText();
  return (
    <Page title={t("tasks")}>
      {error && retry && !hasStatus(error, 404) ? (
        <Failed error={error} retry={retry} />
      ) : (
        <Empty icon={Lock} title={t("missing")} text={t("missingHint")}>
          <ButtonLink to="/">{t("goToStart")}</ButtonLink>
        </Empty>
      )}
    </Page>
  );
}
