/** The checklist on a page of its own, for someone who joins a workspace already in use. */
import { Page } from "@/ui/Page";
import Checklist from "./Checklist";
import { useText } from "./strings";

export function StartPage() {
  const t = useText();
  return (
    <Page title={t("start")}>
      <Checklist />
    </Page>
  );
}
