/** The checklist on a page of its own, for someone who joins a workspace already in use. */
import Checklist from "@/features/get-started/Checklist";
import { useText } from "@/features/get-started/strings";
import { Page } from "@/ui/Page";

export function StartPage() {
  const t = useText();
  return (
    <Page title={t("start")}>
      <Checklist />
    </Page>
  );
}
