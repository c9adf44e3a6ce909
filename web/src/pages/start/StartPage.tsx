/** The checklist on a page of its own, for someone who joins a workspace already in use. */
import Checklist from "@/features/get-started/Checklist";
import { Page } from "@/ui/Page";
import { useText } from "./strings";

export function StartPage() {
  const t = useText();
  return (
    <Page title={t("start")}>
      <Checklist />
    </Page>
  );
}
